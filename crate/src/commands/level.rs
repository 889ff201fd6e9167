//! How severe a problem is.

use crate::lint::Severity;

reports! {
    /// An error is a mistake in the text, or something that RabbitMQ would refuse.
    #[derive(Copy, PartialEq, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "lowercase")]
    pub enum Level {
        Error,
        Fault,
        Risk,
        Advice,
    }
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Error, Self::Fault, Self::Risk, Self::Advice];

    pub fn code(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Fault => Severity::Fault.code(),
            Self::Risk => Severity::Risk.code(),
            Self::Advice => Severity::Advice.code(),
        }
    }
}

impl From<Severity> for Level {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Fault => Self::Fault,
            Severity::Risk => Self::Risk,
            Severity::Advice => Self::Advice,
        }
    }
}
