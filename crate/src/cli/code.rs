//! `warren code`.

use super::context::{Context, error_in};
use super::{CommandResult, Output, Status, text};
use crate::commands::find_client;
use crate::export::program::CodeLanguage;

pub fn code(context: &Context) -> CommandResult {
    let source = context.source(context.value("file"))?;
    let scenario = source.checked().map_err(|error| error_in(&source, &error))?;
    let client =
        find_client(scenario, context.value("client"), context.option("kind"), context.option("vhost"))?;
    let language = CodeLanguage::from_name(context.value("to")).unwrap_or_default();
    let program = language.program(scenario, client, context.language).expect("every client has a program");
    Ok(Output::new(Status::Passed, if context.wants_json() { text::json(&program) } else { program.text }))
}
