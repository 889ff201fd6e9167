//! `warren`, the command line. See docs/cli.md.

mod arguments;
mod check;
mod convert;
mod diff;
mod input;
mod route;
mod run;
mod words;

use std::io::Write;
use std::process::ExitCode;

use warren::text::{Language, Phrase};

/// What a command found, for people and for programs.
struct Answer {
    /// False gives exit code 1.
    passed: bool,
    lines: Vec<String>,
    json: serde_json::Value,
}

/// Why a command could not do its work. It gives exit code 2.
type Outcome = Result<Answer, Phrase>;

fn main() -> ExitCode {
    let matches = arguments::command().get_matches();
    let Some((name, arguments)) = matches.subcommand() else { return ExitCode::from(2) };
    let language = Language::from_tag(arguments::text(arguments, "lang"));
    let outcome = match name {
        "check" => check::check(arguments, language),
        "route" => route::route(arguments, language),
        "run" => run::run(arguments, language),
        "diff" => diff::diff(arguments, language),
        _ => convert::convert(arguments, language),
    };
    let code = outcome.as_ref().map_or(2, |answer| u8::from(!answer.passed));
    let text = match (outcome, arguments.get_flag("json")) {
        (Ok(answer), true) => format!("{:#}\n", answer.json),
        (Err(problem), true) => format!("{:#}\n", serde_json::json!({ "error": problem.say(language) })),
        (Ok(answer), false) => answer.lines.into_iter().map(|line| line + "\n").collect(),
        (Err(problem), false) => {
            eprintln!("warren: {}", harmless(&problem.say(language)));
            String::new()
        }
    };
    match std::io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            eprintln!("warren: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::from(code),
    }
}

/// A name could otherwise forge a line of the report, or steer the terminal.
fn harmless(line: &str) -> String {
    line.chars()
        .map(|letter| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}

impl Answer {
    fn report(passed: bool, lines: &[String], json: serde_json::Value) -> Self {
        Self { passed, lines: lines.iter().map(|line| harmless(line)).collect(), json }
    }
}
