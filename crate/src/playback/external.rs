//! What the node of a real connection shows.

use super::readings::loss;
use super::{Reading, Trouble, words};
use crate::scenario::NodeKind;
use crate::simulation::ExternalClient;

/// A client is a producer or a consumer, so the counts of the other kind are all zero.
pub fn reading(ExternalClient { key, publishing, subscribing, left_at, .. }: &ExternalClient) -> Reading {
    let losses = [
        loss(words::returned, publishing.returned),
        loss(words::refused, publishing.refused),
        loss(words::failed, subscribing.rejected + subscribing.requeued),
    ];
    Reading {
        counts: [publishing.published + subscribing.acked, 0],
        // A producer that has sent its messages and left is no trouble.
        trouble: left_at.filter(|_| key.kind == NodeKind::Consumer).map(|_| Trouble::Disconnected),
        losses: losses.into_iter().flatten().collect(),
        ..Reading::default()
    }
}
