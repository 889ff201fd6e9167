//! The crate's integration tests, as one binary so that they link once.

#[cfg(feature = "serve")]
mod amqp_properties;
#[cfg(feature = "serve")]
mod amqp_sessions;
#[cfg(feature = "serve")]
mod amqp_support;
mod broker_channels;
mod broker_edits;
mod broker_events;
mod broker_freeing;
mod broker_limits;
mod broker_logs;
mod broker_properties;
mod broker_support;
mod broker_versions;
#[cfg(feature = "cli")]
mod capacity;
mod cli;
mod cli_check;
mod cli_inputs;
mod conformance;
mod definitions;
mod diff;
mod diff_properties;
mod explain_growth;
mod explain_journeys;
mod explain_misses;
mod explain_properties;
mod exports;
mod federated_queues;
mod history;
mod lint;
mod lint_properties;
mod live;
#[cfg(feature = "serve")]
mod live_http;
mod live_scenarios;
mod live_support;
mod message_content;
mod not_simulated;
mod patterns;
mod picture;
mod producer_confirms;
mod programs;
mod request_reply;
mod request_reply_properties;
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
mod simulation_instances;
mod simulation_limits;
mod simulation_properties;
mod simulation_reconcile;
mod simulation_route_cache;
mod simulation_runs;
mod simulation_stories;
mod simulation_theory;
mod simulation_times;
mod support;
mod svg;
mod sweep;
mod teaching;
mod teaching_near_fixes;
mod terminology;
mod upgrade;
