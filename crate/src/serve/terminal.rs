//! Prints from a thread of its own, so that a full pipe or a paused terminal holds up no client.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};

use super::words;
use crate::text::{Language, Phrase, escape_controls};

const WAITING_LINES: usize = 1_000;

static LEFT_OUT: AtomicU64 = AtomicU64::new(0);

static LINES: LazyLock<SyncSender<(Language, String)>> = LazyLock::new(|| {
    let (sender, lines) = sync_channel::<(Language, String)>(WAITING_LINES);
    std::thread::spawn(move || {
        // The server goes on when nobody reads its output.
        let write = |line: &str| _ = writeln!(io::stdout(), "{line}");
        for (language, line) in lines {
            write(&line);
            if let count @ 1.. = LEFT_OUT.swap(0, Ordering::Relaxed) {
                write(&words::lines_left_out(count).say(language));
            }
        }
    });
    sender
});

pub fn say(language: Language, phrase: Phrase) {
    print(language, &phrase.say(language));
}

pub fn print(language: Language, line: &str) {
    if LINES.try_send((language, escape_controls(line))).is_err() {
        LEFT_OUT.fetch_add(1, Ordering::Relaxed);
    }
}
