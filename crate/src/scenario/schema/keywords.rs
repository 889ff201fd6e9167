//! The fields whose value is one of a few words that Warren itself acts on, as enums.

pub trait Keyword: Sized {
    /// Letter case does not count.
    fn parse(word: &str) -> Option<Self>;
}

macro_rules! keywords {
    ($($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
        pub enum $name { $($(#[$variant_meta])* $variant),* }

        impl $name {
            pub const WORDS: &[&str] = &[$($word),*];

            pub const fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl Keyword for $name {
            fn parse(word: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|keyword| keyword.word().eq_ignore_ascii_case(word))
            }
        }
    )*};
}

keywords! {
    AckMode {
        Manual = "manual",
        Auto = "auto",
        /// The consumer holds every delivery until it is settled by hand.
        Never = "never",
    }

    /// What a consumer does with a message that it fails to process.
    OnFail {
        Reject = "reject",
        Requeue = "requeue",
        Crash = "crash",
        /// The consumer neither acks nor nacks.
        Hold = "hold",
    }

    /// The AMQP method by which a consumer turns a message down.
    FailBy {
        Reject = "reject",
        Nack = "nack",
    }

    /// How a `body` is written.
    BodyEncoding {
        Text = "text",
        Hex = "hex",
        Base64 = "base64",
    }

    /// How the gaps between a producer's messages vary.
    Timing {
        Steady = "steady",
        Poisson = "poisson",
    }

    /// How a consumer's work times vary around their mean.
    Spread {
        Fixed = "fixed",
        Exponential = "exponential",
        LongTail = "long-tail",
    }

    /// What a `predict` line asks the reader for.
    AnswerKind {
        Number = "number",
        Queues = "queues",
    }

    /// Whether a myth's title is true.
    Truth {
        True = "true",
        False = "false",
        Partly = "partly",
    }

    /// How an `each` line wants its messages to end.
    WantedEnd {
        Done = "done",
        Waiting = "waiting",
    }
}
