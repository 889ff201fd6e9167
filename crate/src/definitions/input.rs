//! The one reader for whatever people drop, paste, open or pipe in. It gives a scenario without secrets, or refuses
//! the text in words that never quote it.

use super::import::import_as;
use super::line_kind::LineKind;
use super::{Content, ImportError, Imported, MAX_FILE_BYTES, without_secrets};
use crate::broker::Version;
use crate::scenario::Kind;

pub enum Input {
    Scenario { text: String, had_secrets: bool },
    Definitions(Imported),
}

impl Input {
    pub fn read(text: String) -> Result<Self, ImportError> {
        Self::read_as(text, None)
    }

    /// A `version` replaces the one that the text names.
    pub fn read_as(text: String, version: Option<Version>) -> Result<Self, ImportError> {
        if text.len() > MAX_FILE_BYTES {
            return Err(ImportError::too_large());
        }
        if Content::of(&text) != Content::Scenario {
            return import_as(&text, version, |_, _| {}).map(Self::Definitions);
        }
        let text = if let Some(version) = version { set_version_line(&text, version) } else { text };
        let clean = without_secrets(&text);
        Ok(Self::Scenario { had_secrets: clean.is_some(), text: clean.unwrap_or(text) })
    }

    pub fn into_scenario(self) -> String {
        match self {
            Self::Scenario { text, .. } => text,
            Self::Definitions(imported) => imported.scenario,
        }
    }
}

/// Unlike [`Document::on_version`](crate::scenario::Document::on_version), this keeps every statement's line number,
/// since reports cite the user's file. So a new line goes last, or just before a lesson's script.
fn set_version_line(text: &str, version: Version) -> String {
    let statement = format!("{} {version}\n", Kind::Rabbitmq.keyword());
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let rest = match LineKind::of(line) {
            LineKind::Statement(Kind::Rabbitmq) => Some(start + line.len()),
            LineKind::Statement(Kind::Lesson | Kind::Incident | Kind::Myth) => Some(start),
            _ => None,
        };
        if let Some(rest) = rest {
            return [&text[..start], &statement, &text[rest..]].concat();
        }
        start += line.len();
    }
    [text, if text.ends_with('\n') { "" } else { "\n" }, &statement].concat()
}
