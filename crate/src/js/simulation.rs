use wasm_bindgen::prelude::*;

use super::errors::located_error;
use super::{input, to_js};
use crate::scenario::Document;
use crate::simulation;
use crate::time::{MILLISECOND, Micros};

/// A scenario being played, in virtual time.
#[wasm_bindgen]
pub struct Simulation {
    pub(super) simulation: simulation::Simulation,
    pub(super) document: Document,
    pub(super) history: Option<simulation::History>,
    /// Time zero is played by the first advance.
    pub(super) has_advanced: bool,
    /// Summed before rounding, so that many short advances end where one long one does.
    milliseconds: f64,
}

#[wasm_bindgen]
impl Simulation {
    /// Throws an `Error` with `line`, `column` and `hint` for the first mistake in `text`.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "string")] text: JsValue) -> Result<Self, JsValue> {
        let text = input::text("A scenario", &text)?;
        let document = Document::parse(crate::definitions::without_secrets(&text).unwrap_or(text));
        let simulation = simulation::Simulation::checked(&document).map_err(|found| located_error(&found))?;
        Ok(Self { simulation, document, history: None, has_advanced: false, milliseconds: 0.0 })
    }

    /// Plays the next `ms` milliseconds, their last instant included. Throws if the run passes a limit.
    pub fn advance(&mut self, ms: f64) -> Result<(), JsError> {
        if !(ms.is_finite() && ms >= 0.0) {
            return Err(JsError::new("advance takes a finite number of milliseconds, zero or more"));
        }
        self.milliseconds += ms;
        self.has_advanced = true;
        self.simulation.advance_to((self.milliseconds * MILLISECOND as f64).round() as Micros);
        self.simulation.stop_reason().map_or(Ok(()), |reason| Err(JsError::new(&reason.phrase().to_string())))
    }

    #[wasm_bindgen(unchecked_return_type = "Stats")]
    pub fn stats(&self) -> Result<JsValue, JsError> {
        to_js(&self.simulation.stats())
    }
}
