//! The document that people edit, save and share.
//!
//! The text is the only truth. Each line is read into a [`Statement`], checked against the table of
//! [`Field`]s for its [`Kind`], and lowered into the typed [`Scenario`]. An [`Edit`] rewrites lines.

mod accept;
mod arguments;
pub mod assist;
mod capacity;
mod diagnostic;
mod distribution;
mod document;
mod edit;
mod expectation;
mod form_input;
pub mod limits;
pub mod link;
mod lower;
mod model;
mod named_option;
mod near_miss;
mod node;
mod not_simulated;
mod order;
mod property;
mod references;
mod schema;
mod script;
mod setting;
mod syntax;
pub mod units;
pub mod words;

pub use crate::broker::{DEFAULT_VHOST, REPLY_TO as DIRECT_REPLY_TO};
pub use accept::AcceptedFindings;
pub use diagnostic::Diagnostic;
pub use distribution::Distribution;
pub use document::Document;
pub use edit::{Edit, Edited, LinkKind, Target};
pub use expectation::{Claim, Comparison, Expectation, Metric};
pub(crate) use lower::{local_uri, upstream_set};
pub use model::*;
pub use named_option::NamedOption;
pub use near_miss::near_miss;
pub use node::{NodeKey, NodeKind};
pub(crate) use order::{bindings_in_order, in_order};
pub use property::Property;
pub use schema::{
    AckMode, AnswerKind, Arity, BodyEncoding, FailBy, Field, FieldName, Keyword, Kind, OnFail, Place, Shape,
    Spread, Timing, Truth, WantedEnd,
};
pub use script::{Script, ScriptLine};
pub use syntax::{EntryName, Literal, Statement, is_hidden};
