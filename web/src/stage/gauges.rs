//! Draws what nodes hold: the messages waiting in a queue, and those that a consumer has been given.

use warren::layout::{Rect, point};
use warren::scenario::NodeKind;

use super::brush::{Brush, Ink};
use super::picture::Picture;
use crate::player::{Held, Moment};

/// `seen` is the part of the picture in view. From a distant view a row of slots is one bar.
pub fn paint(brush: &mut Brush, moment: &Moment, picture: &Picture, seen: Rect, lettered: bool) {
    for (node, &card) in picture.diagram.nodes.iter().zip(&picture.layout.nodes) {
        if node.is_missing
            || !card.overlaps(seen)
            || !matches!(node.key.kind, NodeKind::Queue | NodeKind::Consumer)
        {
            continue;
        }
        let slots = node.slots(card);
        let held = moment.held(node, slots.count as usize + 1);
        let Some(first) = held.first() else { continue };
        if picture.level_of_detail.is_distant {
            let bar = slots.iter().take(held.len()).reduce(Rect::union).unwrap_or_default();
            brush.dip(Ink(first.colour), 1.0).rect(bar);
            continue;
        }
        // With more messages than slots, the last slot says so.
        let overflows = held.len() as u64 > slots.count && slots.count > 1;
        let filled = if overflows { &held[..held.len() - 2] } else { &held[..] };
        // A layer at a time, since each change of colour costs more than a slot.
        for layer in [Layer::Spent, Layer::Left, Layer::Sign] {
            slots.iter().zip(filled).for_each(|(slot, message)| fill(brush, layer, slot, message, lettered));
        }
        if let Some(slot) = slots.iter().nth(filled.len()).filter(|_| overflows) {
            more(brush, slot);
        }
        let row = slots.iter().reduce(Rect::union).unwrap_or_default();
        if node.is_stream {
            readers(brush, row, &moment.readers(node));
        }
        if let Some(capacity) =
            node.capacity.filter(|&most| most > slots.count && node.key.kind == NodeKind::Queue)
        {
            limit(brush, row, moment.reading(node).counts[0] as f64 / capacity as f64);
        }
    }
}

#[derive(Clone, Copy)]
enum Layer {
    Spent,
    Left,
    Sign,
}

/// A slot drains as the message's time to live, or the work left on it, runs down.
fn fill(brush: &mut Brush, layer: Layer, slot: Rect, message: &Held, lettered: bool) {
    let (ink, level) = (Ink(message.colour), slot.bottom - slot.size().height * message.left);
    match layer {
        Layer::Spent if message.left < 1.0 => brush.dip(ink, 0.28).rect(slot),
        Layer::Left => brush.dip(ink, 1.0).rect(Rect { top: level, ..slot }),
        Layer::Sign if message.dead => brush.dip(Ink::SURFACE, 1.0).diamond(slot.centre(), 4.5),
        Layer::Sign if lettered => {
            let on = if message.left > 0.7 { Ink::SURFACE } else { Ink::TEXT };
            brush.dip(on, 1.0).letter(message.colour, slot.centre());
        }
        _ => (),
    }
}

/// An ellipsis.
fn more(brush: &mut Brush, slot: Rect) {
    for offset in [-4.0, 0.0, 4.0] {
        brush.dip(Ink::TEXT, 1.0).rect(Rect::at(slot.centre() + point(offset, 0.0)).grown(1.1));
    }
}

/// A line under a queue's slots shows how near its limit it is, when the slots alone cannot.
fn limit(brush: &mut Brush, row: Rect, share: f64) {
    let track = track(brush, row);
    let ink = if share < 1.0 { Ink::QUEUE } else { Ink::DANGER };
    brush.dip(ink, 1.0).rect(Rect { left: row.right - row.size().width * share.min(1.0), ..track });
}

/// The line under a stream's slots is its whole log, oldest on the right, with a mark for each reader.
fn readers(brush: &mut Brush, row: Rect, shares: &[f64]) {
    let track = track(brush, row);
    for share in shares {
        brush.dip(Ink::TEXT, 1.0).diamond(point(row.right - row.size().width * share, track.centre().y), 5.0);
    }
}

fn track(brush: &mut Brush, row: Rect) -> Rect {
    let track = Rect { top: row.bottom + 2.0, bottom: row.bottom + 5.0, ..row };
    brush.dip(Ink::QUEUE, 0.2).rect(track);
    track
}
