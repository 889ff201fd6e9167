//! One message's life, read from the broker's events by playing the run again.

mod builder;
mod copies;
mod describe;
mod events;
mod hops;
mod present;
mod requests;
mod routings;
mod state;
mod step;
mod tracker;
mod tree;
mod why_not;
mod words;

pub(super) use describe::{address_gone, who, why_deleted};
pub use step::{End, Journey, Leg, Step, StepKind};
pub use tracker::JourneyTracker;
