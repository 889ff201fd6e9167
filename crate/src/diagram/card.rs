//! A node's card: how big it is, and where its parts go. The SVG and the canvas both draw from this.

use super::{Node, text};
use crate::layout::{Point, Rect, Size, point, size};
use crate::scenario::NodeKind;

pub const NAME_FONT: f64 = 18.0;
pub const SMALL_FONT: f64 = 12.5;
pub const CHIP_GAP: f64 = 4.0;
pub const CHIP_HEIGHT: f64 = 18.0;
/// Tags widen a card to this much, and then go on in another row.
const TAG_ROW: f64 = 236.0;
const SLOT_GAP: f64 = 3.0;
const SLOT_PITCH: f64 = 16.0;
/// A consumer's card widens to show a prefetch of up to this many.
const MOST_SLOTS: u64 = 10;
/// The room that a consumer keeps beside its slots for its count.
const CONSUMER_COUNT: f64 = 84.0;

/// The margin between a card's side and its text.
pub fn padding(kind: NodeKind) -> f64 {
    match kind {
        NodeKind::Producer | NodeKind::Queue => 14.0,
        NodeKind::Exchange | NodeKind::Consumer => 24.0,
    }
}

pub fn chip_width(chip: &crate::text::Phrase) -> f64 {
    (text::phrase_width(chip, SMALL_FONT - 1.0) + 12.0).ceil()
}

impl Node {
    pub fn size(&self) -> Size {
        let Size { width, height } = self.size_without_tags();
        let rows = self.tag_places(width).last().map_or(0.0, |last| last.bottom + 6.0);
        size(width, height + rows)
    }

    /// Where each tag goes, from the point where the middle of the card meets the top of the tags.
    pub fn tag_places(&self, card_width: f64) -> Vec<Rect> {
        let room = card_width - 2.0 * padding(self.key.kind);
        let (mut places, mut next) = (Vec::<Rect>::new(), Point::default());
        for tag in &self.tags {
            let width = chip_width(&tag.words);
            if next.x > 0.0 && next.x + width > room + 1.0 {
                next = point(0.0, next.y + CHIP_HEIGHT + CHIP_GAP);
            }
            places.push(Rect {
                left: next.x,
                top: next.y,
                right: next.x + width,
                bottom: next.y + CHIP_HEIGHT,
            });
            next.x += width + CHIP_GAP;
        }
        for row in places.chunk_by_mut(|one, other| one.top == other.top) {
            let width = if self.key.kind == NodeKind::Exchange { row[row.len() - 1].right } else { room };
            row.iter_mut().for_each(|place| *place = place.moved(point(-width / 2.0, 0.0)));
        }
        places
    }

    pub fn size_without_tags(&self) -> Size {
        let tags = self.tags.iter().map(|tag| chip_width(&tag.words));
        let tags = tags.clone().fold(tags.map(|width| width + CHIP_GAP).sum::<f64>().min(TAG_ROW), f64::max);
        let chips: f64 = self.limits.iter().map(|chip| chip_width(chip) + CHIP_GAP).sum();
        let heading = text::phrase_width(&self.caption, SMALL_FONT) + chips + CHIP_GAP;
        let content =
            heading.max(text::width(&self.name, NAME_FONT)).max(tags) + 2.0 * padding(self.key.kind);
        let (width, height) = match self.key.kind {
            NodeKind::Exchange => (content.max(120.0), 64.0),
            _ if self.is_missing => (content.max(120.0), 64.0),
            NodeKind::Producer => ((content + 8.0).max(124.0), 80.0),
            NodeKind::Queue => (content.max(188.0), 108.0),
            NodeKind::Consumer => {
                let slots =
                    self.capacity.map_or(6, |prefetch| prefetch.clamp(3, MOST_SLOTS)) as f64 * SLOT_PITCH;
                (content.max(slots + CONSUMER_COUNT + 2.0 * padding(self.key.kind)), 84.0)
            }
        };
        size((width / 2.0).ceil() * 2.0, height)
    }

    /// The row of message slots on a queue's or a consumer's card.
    pub fn slots(&self, card: Rect) -> Slots {
        let inside = card.grown(-padding(self.key.kind));
        let is_queue = self.key.kind == NodeKind::Queue;
        let room = inside.size().width + SLOT_GAP - if is_queue { 0.0 } else { CONSUMER_COUNT };
        let fitting = (room / SLOT_PITCH) as u64;
        let count = self.capacity.map_or(fitting, |capacity| capacity.min(fitting));
        if is_queue {
            // The head of the queue is on the right, where messages leave.
            let pitch = (room / count.max(1) as f64).min(2.0 * SLOT_PITCH);
            let slot = size(pitch - SLOT_GAP, 22.0);
            Slots {
                first: point(inside.right - slot.width / 2.0, card.top + 66.0),
                pitch: -pitch,
                slot,
                count,
            }
        } else {
            let slot = size(SLOT_PITCH - SLOT_GAP, 16.0);
            Slots {
                first: point(inside.left + slot.width / 2.0, card.top + 64.0),
                pitch: SLOT_PITCH,
                slot,
                count,
            }
        }
    }
}

pub struct Slots {
    first: Point,
    pitch: f64,
    slot: Size,
    pub count: u64,
}

impl Slots {
    pub fn iter(&self) -> impl Iterator<Item = Rect> {
        (0..self.count)
            .map(|index| Rect::around(self.first + point(self.pitch * index as f64, 0.0), self.slot))
    }
}
