//! Which delivery each row of the list shows. While someone points at the list, no delivery changes its row.

use std::rc::Rc;

use warren::broker::MessageId;

/// How many real milliseconds a settled delivery keeps its row, which is longer than any double click.
const GRACE: f64 = 1_000.0;

#[derive(Clone, PartialEq)]
pub struct Delivery {
    /// Which instance holds it, counted from 1, if the consumer has several.
    pub instance: Option<usize>,
    pub tag: u64,
    pub message: MessageId,
    pub routing_key: Rc<str>,
}

pub struct Row {
    pub delivery: Delivery,
    /// When it was first seen to be settled.
    pub settled_at: Option<f64>,
}

/// `held` is oldest first. A new delivery takes the row of one that was settled a while ago, and waits for such a row
/// if there will be one. Otherwise it goes last.
pub fn arrange(rows: &mut Vec<Row>, held: &[Delivery], is_pointed_at: bool, now: f64, most: usize) {
    if !is_pointed_at {
        rows.clear();
    }
    for row in rows.iter_mut() {
        row.settled_at = (!held.contains(&row.delivery)).then(|| row.settled_at.unwrap_or(now));
    }
    for delivery in held {
        if rows.iter().any(|row| row.delivery == *delivery) {
            continue;
        }
        let row = Row { delivery: delivery.clone(), settled_at: None };
        match rows.iter().position(|row| row.settled_at.is_some_and(|at| now - at >= GRACE)) {
            Some(free) => rows[free] = row,
            None if rows.len() < most && rows.iter().all(|row| row.settled_at.is_none()) => rows.push(row),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_delivery_moves_under_the_pointer() {
        let mut rows = Vec::new();
        let mut shown = |tags: [u64; 3], is_pointed_at, now| {
            let held = tags.map(|tag| Delivery {
                instance: None,
                tag,
                message: MessageId(tag),
                routing_key: "k".into(),
            });
            arrange(&mut rows, &held, is_pointed_at, now, 20);
            rows.iter().map(|row| (row.delivery.tag, row.settled_at.is_none())).collect::<Vec<_>>()
        };
        shown([1, 2, 3], true, 0.0);
        assert_eq!(shown([2, 3, 4], true, 10.0), [(1, false), (2, true), (3, true)]);
        assert_eq!(shown([2, 3, 4], true, 10.0 + GRACE), [(4, true), (2, true), (3, true)]);
        assert_eq!(shown([2, 3, 4], false, 10.0 + GRACE), [(2, true), (3, true), (4, true)]);
    }
}
