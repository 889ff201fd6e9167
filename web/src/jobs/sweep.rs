//! The sweep, which tells the page of each run as it ends.

use warren::scenario::Document;
use warren::sweep::{Sweep, words};
use warren::text::{Language, Phrase};

use super::WorkerReply;

/// Returns the reply that has every point.
pub fn sweep(
    document: &Document,
    line: usize,
    [option, values, duration]: [&str; 3],
    language: Language,
    tell: fn(&WorkerReply),
) -> Result<WorkerReply, Phrase> {
    document.checked().map_err(|mistake| mistake.phrase())?;
    let field = document.statement(line).and_then(|statement| statement.kind.field_spelled(option));
    let sweep = Sweep::new(document, line, field.ok_or_else(|| words::bad_target(option))?, values)?
        .lasting(duration)?;
    let (mut runs, mut points) = (sweep.points(language), Vec::new());
    let all = runs.len();
    while points.len() < all {
        tell(&WorkerReply::Swept { points: points.clone(), all });
        points.extend(runs.next());
    }
    Ok(WorkerReply::Swept { points, all })
}
