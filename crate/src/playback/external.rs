//! What the node of a real connection shows.

use super::readings::loss;
use super::{Reading, Trouble, words};
use crate::simulation::ExternalClient;

/// A client is a producer or a consumer, so the counts of the other kind are all zero.
pub fn reading(ExternalClient { publishing, subscribing, left_at, .. }: &ExternalClient) -> Reading {
    let losses = [
        loss(words::returned, publishing.returned),
        loss(words::refused, publishing.refused),
        loss(words::failed, subscribing.rejected + subscribing.requeued),
    ];
    Reading {
        counts: [publishing.published + subscribing.acked, 0],
        trouble: left_at.map(|_| Trouble::Disconnected),
        losses: losses.into_iter().flatten().collect(),
        ..Reading::default()
    }
}
