//! Warren's page: one stage, and the shells around it.

pub mod app;
pub mod events;
pub mod explain;
pub mod icons;
pub mod jobs;
pub mod language;
pub mod media;
pub mod panic;
pub mod player;
pub mod stage;
pub mod story;
pub mod version_switch;
pub mod widget;

/// Smaller and quicker than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
