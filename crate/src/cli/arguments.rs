//! The commands and their options.

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser};
use clap::{Arg, ArgAction, Command, value_parser};

use super::check::FORMATS;
use crate::broker::Version;
use crate::export::Format;
use crate::export::program::CodeLanguage;

const SCENARIO: &str = "scenario";

const AFTER_HELP: &str = "\
A FILE is a scenario (.warren), a link to one, or a RabbitMQ definitions.json. With -, it is read from standard input.

Exit codes:
  0  All is well
  1  The answer is no: RabbitMQ would refuse something, a fault, a key that misses, an unmet expectation, a difference
  2  The command could not run: wrong arguments, or a file that cannot be read whole
  3  Nothing failed, but Warren did not check everything
  4  The answer depends on something that Warren does not simulate";

pub fn command() -> Command {
    let subcommands = [check(), route(), run(), sweep(), diff(), upgrade(), convert(), code(), serve()];
    Command::new("warren")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Checks, runs, compares and converts RabbitMQ topologies, and serves AMQP to your own app")
        .after_help(AFTER_HELP)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(flag("json", "Answer in JSON").global(true))
        .arg(
            option("lang", "LANGUAGE", "The language of the answer")
                .value_parser(["en", "zh"])
                .default_value("en")
                .global(true),
        )
        .arg(
            option("rabbitmq", "VERSION", "Behave as this RabbitMQ, whichever the file names")
                .value_parser(Version::NAMES)
                .global(true),
        )
        .subcommands(subcommands.map(|subcommand| subcommand.after_help(AFTER_HELP)))
}

fn check() -> Command {
    Command::new("check")
        .about("Find mistakes, what the broker would refuse, and where messages would be lost")
        .arg(file().num_args(1..).default_value("-"))
        .arg(flag("strict", "Fail on risks too, and on anything that is not simulated"))
        .arg(option("since", "OLD_FILE", "Report only the problems that this earlier version does not have"))
        .arg(option(
            "baseline",
            "BASELINE",
            "Accept the problems listed here. --format baseline writes such a file",
        ))
        .arg(
            option("format", "FORMAT", "The form of the report").value_parser(FORMATS).conflicts_with("json"),
        )
}

fn route() -> Command {
    Command::new("route")
        .about("Show which queues a message reaches, and why")
        .arg(file().required(true))
        .arg(
            value("exchange", "EXCHANGE", "Where it is published; \"\" is the default exchange")
                .required(true),
        )
        .arg(value("key", "KEY", "Its routing key").default_value(""))
        .arg(
            option("header", "NAME=VALUE", "A header. 3 and true keep their type unless in double quotes")
                .short('H')
                .action(ArgAction::Append),
        )
        .arg(
            option("queue", "QUEUE", "Explain this queue, and fail unless it is reached")
                .short('q')
                .action(ArgAction::Append),
        )
        .arg(option("vhost", "VHOST", "By default /, or else the only one that has the exchange"))
}

fn run() -> Command {
    Command::new("run")
        .about("Play a scenario, and fail on an unmet `expect` line")
        .arg(file().default_value("-"))
        .arg(option(
            "for",
            "DURATION",
            "How long to count, as in 90s. By default up to the last `expect`, or else 1min",
        ))
}

fn sweep() -> Command {
    let examples = "As in worker.prefetch=1..50, worker.instances=40..60:2 or app.rate=10/s,50/s";
    Command::new("sweep")
        .about("Play a scenario for each value of an option, and chart throughput and p99 latency")
        .arg(file().required(true))
        .arg(value("option", "NAME.OPTION=VALUES", examples).required(true))
        .arg(option("for", "DURATION", "How long each run is").default_value("1min"))
        .arg(option("queue", "QUEUE", "Measure this queue alone"))
}

fn diff() -> Command {
    Command::new("diff")
        .about("Compare two topologies, and show the keys that reach different queues")
        .arg(value("before", "BEFORE", "A FILE").required(true))
        .arg(value("after", "AFTER", "A FILE").required(true))
}

fn upgrade() -> Command {
    Command::new("upgrade")
        .about("Run a topology on its version of RabbitMQ and on a later one, and list what differs")
        .arg(file().default_value("-"))
        .arg(
            option("to", "VERSION", "The version to upgrade to")
                .value_parser(Version::NAMES)
                .default_value(Version::LATEST.name()),
        )
        .arg(flag("strict", "Fail on differences that depend on your apps too"))
        .arg(
            option(
                "format",
                "FORMAT",
                "The form of the report. scenario writes the topology with every fix made",
            )
            .value_parser(super::upgrade::FORMATS)
            .conflicts_with("json"),
        )
}

fn convert() -> Command {
    let formats = PossibleValuesParser::new(
        [SCENARIO, super::convert::SVG].into_iter().chain(Format::ALL.map(Format::name)),
    );
    Command::new("convert")
        .about("Write a topology in another format. Notes go to standard error")
        .arg(file().default_value("-"))
        .arg(
            option("to", "FORMAT", "By default a scenario becomes definitions, and definitions a scenario")
                .value_parser(formats),
        )
        .arg(flag("traffic", "Add producers and consumers, with keys drawn from the bindings"))
        .arg(option("width", "PIXELS", "For svg: the width of the picture, from 300 to 4000. By default 700"))
        .arg(option("for", "DURATION", "For svg: animate this much of the run, as in 10s"))
        .arg(option("at", "TIME", "For svg: the time in the run to show, or to animate from"))
}

fn serve() -> Command {
    let port = |name, help| option(name, "PORT", help).value_parser(value_parser!(u16));
    Command::new("serve")
        .about("Be a RabbitMQ for your own app to connect to, and show where its messages go")
        .arg(file().help("A scenario or a definitions file to start with"))
        .arg(port("port", "The port for AMQP 0-9-1. With 0, a free one is chosen").default_value("5672"))
        .arg(port("page-port", "The port for the page. With 0, none is served").default_value("15672"))
        .arg(option("host", "ADDRESS", "Listen here, and not on loopback alone").requires("password"))
        .arg(
            option("password", "PASSWORD", "Accept only this password, from any user")
                .value_parser(NonEmptyStringValueParser::new()),
        )
        .arg(option("vhost", "VHOST", "Add this virtual host").action(ArgAction::Append))
        .arg(
            option("memory", "MEGABYTES", "Block publishers while messages take more than this")
                .value_parser(value_parser!(u32).range(1..))
                .default_value("512"),
        )
        .arg(flag(
            "no-plugins",
            "Refuse clients the exchange types of optional plugins, such as x-delayed-message",
        ))
        .arg(flag("manual-clock", "Let time pass only when it is skipped"))
}

fn code() -> Command {
    Command::new("code")
        .about("Write a runnable program for one producer or consumer")
        .arg(file().required(true))
        .arg(value("client", "CLIENT", "The producer's or the consumer's name").required(true))
        .arg(
            option("to", "LANGUAGE", "The programming language")
                .value_parser(CodeLanguage::ALL.map(CodeLanguage::name))
                .default_value(CodeLanguage::default().name()),
        )
        .arg(
            option("kind", "KIND", "Which one, if the name is both's").value_parser(["producer", "consumer"]),
        )
        .arg(option("vhost", "VHOST", "Which one, if several vhosts have the name"))
}

fn file() -> Arg {
    value("file", "FILE", "A scenario or a definitions file")
}

fn value(name: &'static str, shown: &'static str, help: &'static str) -> Arg {
    Arg::new(name).value_name(shown).help(help)
}

fn option(name: &'static str, shown: &'static str, help: &'static str) -> Arg {
    value(name, shown, help).long(name)
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}
