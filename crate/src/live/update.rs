//! What the server sends a page.

use std::hash::{Hash, Hasher};
use std::io;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::simulation::Simulation;
use crate::time::Micros;

/// How far a page has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, BorshSerialize, BorshDeserialize)]
pub struct Cursor {
    /// Differs after a reset, and from one server process to the next.
    pub run: u64,
    pub segment: u64,
    pub offset: u32,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Update {
    Records(Records),
    /// The page is new, follows another run, or has fallen too far behind. It starts again from here.
    Start {
        scenario: String,
        snapshot: Vec<u8>,
        records: Records,
    },
    /// The page needs a snapshot, and the broker holds too many messages for one.
    TooLarge {
        held: u64,
    },
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Records {
    pub(super) bytes: Vec<u8>,
    pub next: Cursor,
    /// The run's time after them.
    pub horizon: Micros,
    /// The [`digest`] of the server's run at that time.
    pub(super) digest: u64,
    /// Whether the server has more already.
    pub has_more: bool,
}

impl Update {
    pub fn to_bytes(&self) -> Vec<u8> {
        borsh::to_vec(self).unwrap_or_default()
    }

    pub fn from_bytes(bytes: &[u8]) -> io::Result<Self> {
        borsh::from_slice(bytes)
    }
}

/// Lets a page check that it has reached the server's state. It is the same natively and in wasm.
pub(super) fn digest(simulation: &Simulation) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    for counters in
        simulation.broker().places().map(|(_, counters)| counters).chain([simulation.broker().counters()])
    {
        for count in [counters.copies, counters.ready, counters.unacked, counters.acked, counters.delivered] {
            count.to_le_bytes().iter().for_each(|byte| byte.hash(&mut hasher));
        }
    }
    hasher.finish()
}
