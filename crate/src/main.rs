//! `warren`, the binary: it gives [`warren::cli`] the process's arguments and files, and prints what comes back.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::process::ExitCode;

use warren::cli::{self, STANDARD_INPUT, Status};
use warren::definitions::MAX_FILE_BYTES;

fn main() -> ExitCode {
    let output = cli::execute(std::env::args_os().skip(1), &read);
    // There is nowhere to report a failure to write to standard error.
    let _ = io::stderr().write_all(output.stderr.as_bytes());
    let mut stdout = io::stdout();
    let status = match stdout.write_all(output.stdout.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "warren: {error}");
            Status::CouldNotRun
        }
        _ => output.status,
    };
    ExitCode::from(status as u8)
}

fn read(path: &str) -> io::Result<Vec<u8>> {
    let (most, mut bytes) = (MAX_FILE_BYTES as u64, Vec::new());
    let source: Box<dyn Read> = if path == STANDARD_INPUT {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        if file.metadata()?.len() > most {
            return Err(ErrorKind::FileTooLarge.into());
        }
        Box::new(file)
    };
    source.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}
