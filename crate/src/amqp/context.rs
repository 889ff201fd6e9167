//! What all connections share.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::memory::MemoryAlarm;
use crate::broker::{ClientId, NotSimulated};
use crate::live::LiveBroker;
use crate::text::Phrase;

/// No two connections ever have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub(super) u64);

pub struct Shared {
    /// Without one, any password is accepted.
    pub password: Option<String>,
    pub memory: MemoryAlarm,
    /// The open connections, by the broker's id for each.
    pub connections: FxHashMap<ClientId, ConnectionId>,
    pub open_channels: usize,
    /// The bytes of the bodies that have begun to arrive.
    pub unfinished_bytes: usize,
    /// What the person at the terminal should know.
    pub reports: VecDeque<Phrase>,
    /// What has been reported as not simulated, which is said once.
    pub not_simulated: Vec<NotSimulated>,
}

pub struct Context<'a> {
    pub live: &'a mut LiveBroker,
    pub shared: &'a mut Shared,
}
