//! Warren's page: one stage, and the shells around it.

pub mod app;
pub mod diagram;
pub mod explain;
pub mod icons;
pub mod jobs;
pub mod language;
pub mod later;
pub mod layout;
pub mod markup;
pub mod player;
pub mod stage;
pub mod widget;
