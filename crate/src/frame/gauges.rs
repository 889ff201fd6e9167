//! Draws what nodes hold: the messages waiting in a queue, and those that a consumer has been given.

use crate::layout::{Rect, point};
use crate::scenario::NodeKind;

use super::painter::{Ink, Painter};
use crate::diagram::Node;
use crate::drawing::Slots;
use crate::playback::{Held, Moment};

/// A slot that is lower than this has no letter.
const LETTER_HEIGHT: f64 = 14.0;

#[derive(Clone, Copy)]
pub struct Style {
    /// From a distance, a row of slots is one bar.
    pub is_distant: bool,
    /// Whether each message carries its key's letter.
    pub lettered: bool,
    /// A slot drains in this many steps.
    pub levels: f64,
}

pub fn paint(painter: &mut impl Painter, moment: &Moment, node: &Node, slots: Slots, style: Style) {
    if slots.count == 0 {
        return;
    }
    let held = moment.held(node, slots.count as usize + 1);
    let Some(first) = held.first() else { return };
    if style.is_distant {
        let bar = slots.iter().take(held.len()).reduce(Rect::union).unwrap_or_default();
        return painter.set_ink(Ink(first.colour), 1.0).rect(bar);
    }
    // With more messages than slots, the last slot says so.
    let overflows = held.len() as u64 > slots.count && slots.count > 1;
    let filled = if overflows { &held[..held.len() - 2] } else { &held[..] };
    // A layer at a time, since each change of colour costs more than a slot.
    for layer in [Layer::Spent, Layer::Left, Layer::Sign] {
        slots.iter().zip(filled).for_each(|(slot, message)| fill(painter, layer, slot, message, style));
    }
    if let Some(slot) = slots.iter().nth(filled.len()).filter(|_| overflows) {
        more(painter, slot);
    }
    let row = slots.iter().reduce(Rect::union).unwrap_or_default();
    if node.is_stream {
        readers(painter, row, &moment.readers(node));
    }
    if let Some(capacity) =
        node.capacity.filter(|&most| most > slots.count && node.key.kind == NodeKind::Queue)
    {
        limit(painter, row, moment.reading(node).counts[0] as f64 / capacity as f64);
    }
}

#[derive(Clone, Copy)]
enum Layer {
    Spent,
    Left,
    Sign,
}

/// A slot drains as the message's time to live, or the work left on it, runs down.
fn fill(painter: &mut impl Painter, layer: Layer, slot: Rect, message: &Held, style: Style) {
    let left = (message.left * style.levels).ceil() / style.levels;
    let (ink, level) = (Ink(message.colour), slot.bottom - slot.size().height * left);
    let is_roomy = slot.size().height >= LETTER_HEIGHT;
    match layer {
        Layer::Spent if left < 1.0 => painter.set_ink(ink, 0.28).rect(slot),
        Layer::Left => painter.set_ink(ink, 1.0).rect(Rect { top: level, ..slot }),
        Layer::Sign if message.dead => painter
            .set_ink(Ink::SURFACE, 1.0)
            .diamond(slot.centre(), 0.35 * slot.size().width.min(slot.size().height)),
        Layer::Sign if style.lettered && is_roomy => {
            let on = if left > 0.7 { Ink::SURFACE } else { Ink::TEXT };
            painter.set_ink(on, 1.0).letter(message.colour, slot.centre());
        }
        _ => (),
    }
}

/// An ellipsis.
fn more(painter: &mut impl Painter, slot: Rect) {
    for offset in [-0.33, 0.0, 0.33].map(|share| share * slot.size().width) {
        painter.set_ink(Ink::TEXT, 1.0).rect(Rect::at(slot.centre() + point(offset, 0.0)).grown(1.1));
    }
}

/// A line under a queue's slots shows how near its limit it is, when the slots alone cannot.
fn limit(painter: &mut impl Painter, row: Rect, share: f64) {
    let track = track(painter, row);
    let ink = if share < 1.0 { Ink::QUEUE } else { Ink::DANGER };
    painter.set_ink(ink, 1.0).rect(Rect { left: row.right - row.size().width * share.min(1.0), ..track });
}

/// The line under a stream's slots is its whole log, oldest on the right, with a mark for each reader.
fn readers(painter: &mut impl Painter, row: Rect, shares: &[f64]) {
    let track = track(painter, row);
    for share in shares {
        painter
            .set_ink(Ink::TEXT, 1.0)
            .diamond(point(row.right - row.size().width * share, track.centre().y), 5.0);
    }
}

fn track(painter: &mut impl Painter, row: Rect) -> Rect {
    let track = Rect { top: row.bottom + 2.0, bottom: row.bottom + 5.0, ..row };
    painter.set_ink(Ink::QUEUE, 0.2).rect(track);
    track
}
