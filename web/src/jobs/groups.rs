//! Keeps the lists of a report to a size that the page can show.

use warren::text::{Language, Phrase};

use super::{Group, Row, words};

/// In one group, and names in one row. The command line lists them all.
const MOST_SHOWN: usize = 300;

pub fn shown(subjects: &[String], language: Language) -> Vec<String> {
    let more = subjects.len().checked_sub(MOST_SHOWN + 1).map(|more| words::and_more(more + 1).say(language));
    subjects.iter().take(MOST_SHOWN).cloned().chain(more).collect()
}

pub fn group(
    title: &Phrase,
    tone: &str,
    count: usize,
    mut rows: Vec<Row>,
    language: Language,
) -> Option<Group> {
    if rows.len() > MOST_SHOWN {
        let more = words::and_more(rows.len() - MOST_SHOWN).say(language);
        rows.truncate(MOST_SHOWN);
        rows.push(Row { code: Vec::new(), sentences: vec![more] });
    }
    (count > 0).then(|| Group {
        title: title.say(language),
        tone: tone.to_owned(),
        count: count as u32,
        rows,
    })
}
