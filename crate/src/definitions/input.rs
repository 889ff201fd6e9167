//! The one reader for whatever people drop, paste, open or pipe in. It gives a scenario without secrets, or refuses
//! the text in words that never quote it.

use super::{Content, ImportError, Imported, MAX_FILE_BYTES, import, without_secrets};

pub enum Input {
    Scenario { text: String, had_secrets: bool },
    Definitions(Imported),
}

impl Input {
    pub fn read(text: String) -> Result<Self, ImportError> {
        if text.len() > MAX_FILE_BYTES {
            return Err(ImportError::too_large());
        }
        if Content::of(&text) != Content::Scenario {
            return import(&text).map(Self::Definitions);
        }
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
