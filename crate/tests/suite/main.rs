//! The crate's integration tests, as one binary so that they link once.

#[cfg(feature = "serde")]
mod broker_edits;
#[cfg(feature = "serde")]
mod broker_events;
mod broker_freeing;
#[cfg(feature = "serde")]
mod broker_limits;
#[cfg(feature = "serde")]
mod broker_logs;
#[cfg(feature = "serde")]
mod broker_properties;
#[cfg(feature = "serde")]
mod broker_support;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "serde")]
mod conformance;
mod definitions;
mod diff;
mod explain_growth;
mod explain_journeys;
mod explain_misses;
mod explain_properties;
mod exports;
mod history;
mod lint;
mod scenario_assist;
mod scenario_edit;
mod scenario_link;
mod scenario_properties;
mod scenario_references;
mod scenario_rules;
mod scenario_text;
mod scenarios;
mod secrets;
mod simulation_edits;
mod simulation_limits;
mod simulation_properties;
mod simulation_reconcile;
mod simulation_runs;
mod simulation_stories;
mod support;
mod teaching;
mod teaching_near_fixes;
mod terminology;
