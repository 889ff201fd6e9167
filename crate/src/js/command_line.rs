//! The command line for `npx`. npm/cli.js gives it the arguments and the files, and prints what comes back.

use std::io::{self, ErrorKind};

use js_sys::{Array, Error, Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::cli;
use crate::definitions::MAX_FILE_BYTES;

/// `read_file` takes a path and the most bytes to read, and returns `undefined` for a larger file.
/// The result is the exit code, the standard output and the standard error.
#[wasm_bindgen(js_name = runCommandLine, skip_typescript)]
pub fn run_command_line(arguments: Vec<String>, read_file: &Function) -> Array {
    let read = |path: &str| {
        let bytes = read_file
            .call2(&JsValue::UNDEFINED, &path.into(), &MAX_FILE_BYTES.into())
            .map_err(|error| io::Error::other(String::from(error.unchecked_into::<Error>().message())))?;
        Ok(bytes.dyn_into::<Uint8Array>().map_err(|_| ErrorKind::FileTooLarge)?.to_vec())
    };
    let output = cli::execute(arguments, &read);
    Array::of3(&(output.status as u8).into(), &output.stdout.into(), &output.stderr.into())
}
