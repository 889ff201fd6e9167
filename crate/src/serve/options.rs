//! What the command line asks of the server.

use std::rc::Rc;

use crate::scenario::Scenario;
use crate::text::Language;

#[derive(Clone)]
pub struct Options {
    /// The scenario that the server starts with, as text. It always names its version of RabbitMQ.
    pub text: String,
    pub scenario: Rc<Scenario>,
    /// Lines that say what the file has and Warren does not simulate.
    pub gaps: Vec<String>,
    /// Where both ports listen, if not on loopback. It comes only with a password.
    pub host: Option<String>,
    pub password: Option<String>,
    pub port: u16,
    /// Zero means no page.
    pub page_port: u16,
    /// Publishers are blocked while messages take more than this.
    pub memory_bytes: u64,
    pub manual_clock: bool,
    /// Whether clients can declare the exchange types of optional plugins.
    pub has_plugins: bool,
    pub language: Language,
}
