//! The memory that quick_route.js shares with a broker.

use crate::broker::limits;

pub const ROOM: usize = 2 * limits::NAME_BYTES;

/// What the script writes and reads.
pub struct Buffers {
    pub text: Box<[u8; ROOM]>,
    /// How often a queue's index has been reused, how many queues were reached, and then their indexes.
    pub found: Vec<u32>,
}

impl Default for Buffers {
    fn default() -> Self {
        Self { text: Box::new([0; ROOM]), found: Vec::new() }
    }
}
