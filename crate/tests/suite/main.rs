//! The crate's integration tests, as one binary so that they link once.

#[cfg(feature = "serde")]
mod conformance;
mod scenario_edit;
mod scenario_link;
mod scenario_properties;
mod scenario_text;
mod support;
