//! The command line as a function: arguments and a way to read files go in, and output and an exit code come out.
//! See docs/cli.md.

mod arguments;
mod check;
mod code;
mod context;
mod convert;
mod diff;
mod markdown;
mod route;
mod run;
mod sarif;
#[cfg_attr(any(not(feature = "serve"), target_family = "wasm"), path = "no_serve.rs")]
mod serve;
mod sweep;
mod text;
mod upgrade;
mod words;

use std::ffi::OsString;
use std::io;

use crate::text::Phrase;
use context::Context;

/// The path that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// Gives the bytes at a path, or of [`STANDARD_INPUT`]. It may refuse a large file with [`io::ErrorKind::FileTooLarge`].
pub type ReadFile<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub status: Status,
    pub stdout: String,
    pub stderr: String,
}

/// Each is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed = 0,
    /// The answer is no: a refusal, a fault, a miss, an unmet expectation or a difference.
    Failed = 1,
    CouldNotRun = 2,
    /// Nothing failed in what was looked at, but that was not everything.
    NotChecked = 3,
    /// The answer depends on something that Warren does not simulate.
    NotSimulated = 4,
}

/// A command's output, or why it could not run.
type CommandResult = Result<Output, Phrase>;

/// Runs `warren` with `arguments`, which do not include the program's name. `serve` alone does its own I/O, and returns
/// when it is interrupted.
pub fn execute(arguments: impl IntoIterator<Item = impl Into<OsString>>, read_file: ReadFile) -> Output {
    let arguments = std::iter::once("warren".into()).chain(arguments.into_iter().map(Into::<OsString>::into));
    let matches = match arguments::command().try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Output::could_not_run(error.to_string()),
        Err(help) => return Output::new(Status::Passed, help.to_string()),
    };
    let (name, arguments) = matches.subcommand().expect("clap requires a subcommand");
    let context = Context::new(arguments, read_file);
    let result = match name {
        "check" => check::check(&context),
        "route" => route::route(&context),
        "run" => run::run(&context),
        "sweep" => sweep::sweep(&context),
        "diff" => diff::diff(&context),
        "upgrade" => upgrade::upgrade(&context),
        "code" => code::code(&context),
        "convert" => convert::convert(&context),
        "serve" => serve::serve(&context),
        _ => unreachable!("clap accepts no other subcommand"),
    };
    result.unwrap_or_else(|problem| context.failure(&problem))
}

impl Output {
    fn new(status: Status, stdout: String) -> Self {
        Self { status, stdout, stderr: String::new() }
    }

    fn could_not_run(stderr: String) -> Self {
        Self { status: Status::CouldNotRun, stdout: String::new(), stderr }
    }
}

impl Status {
    /// A failure is a sure answer even where something else was not checked.
    fn of(has_failed: bool, is_whole: bool) -> Self {
        match (has_failed, is_whole) {
            (true, _) => Self::Failed,
            (false, true) => Self::Passed,
            (false, false) => Self::NotChecked,
        }
    }
}
