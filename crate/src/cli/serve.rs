//! `warren serve`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::context::{Context, error_in};
use super::{CommandResult, Output, Status, text, words};
use crate::broker::Version;
use crate::commands::{Gaps, Source};
use crate::scenario::{Edit, FieldName, Kind, Literal, Scenario, Statement};
use crate::serve::{self, Options};
use crate::text::Phrase;

pub fn serve(context: &Context) -> CommandResult {
    let source = source(context)?;
    let declared = source.declare().map_err(|error| error_in(&source, &error))?;
    let missing = context.values("vhost").filter(|vhost| declared.broker().vhost_id(vhost).is_none());
    let (text, scenario) = with_vhosts(&source, missing.collect())?;
    serve::run(Options {
        gaps: text::gap_lines(&Gaps::of(&source, context.language), context.language),
        text,
        scenario,
        host: context.option("host").map(str::to_owned),
        password: context.option("password").map(str::to_owned),
        port: context.number("port"),
        page_port: context.number("page-port"),
        memory_bytes: u64::from(context.number::<u32>("memory")) << 20,
        manual_clock: context.flag("manual-clock"),
        has_plugins: !context.flag("no-plugins"),
        language: context.language,
    })?;
    Ok(Output::new(Status::Passed, String::new()))
}

/// The server is the latest RabbitMQ unless the file or the flag names another, even for a scenario.
fn source(context: &Context) -> Result<Source, Phrase> {
    let version = context.option("rabbitmq").and_then(Version::from_name).unwrap_or(Version::LATEST);
    let (name, text) = match context.option("file").map(|path| context.source(path)).transpose()? {
        Some(source) if source.is_definitions() || names_version(&source) => return Ok(source),
        Some(source) => (source.name, source.text),
        None => (String::new(), format!("{} {version}\n", Kind::Rabbitmq.keyword())),
    };
    Source::read_as(&name, text, Some(version)).map_err(|error| words::in_file(&name, error.phrase()))
}

fn with_vhosts(source: &Source, vhosts: BTreeSet<&str>) -> Result<(String, Rc<Scenario>), Phrase> {
    if vhosts.is_empty() {
        return Ok((source.text.clone(), source.scenario.clone()));
    }
    let add = |vhost| Edit::Add(Statement::new(Kind::Vhost).with(FieldName::Name, Literal::text(vhost)));
    let edited = source.document().edit(&Edit::Together(vhosts.into_iter().map(add).collect()));
    let (text, scenario) =
        edited.map_err(|fault| words::in_file("--vhost", fault.problem))?.document.into_parts();
    Ok((text, Rc::new(scenario)))
}

fn names_version(source: &Source) -> bool {
    source.document().statements().any(|(_, statement)| statement.kind == Kind::Rabbitmq)
}
