use super::settings::Settings;
use crate::broker::DropReason;
use crate::scenario::diagnostic::Fault;
use crate::scenario::{Claim, Comparison, Expectation, Kind, Metric, NodeKind, Statement, words};

pub fn expectation(statement: &Statement, settings: &Settings, line: usize) -> Result<Expectation, Fault> {
    let node = settings.has("node").then(|| settings.node("node", NodeKind::Queue));
    let kind = node.as_ref().map(|node| node.kind);
    let reason = DropReason::ALL.into_iter().find(|reason| reason.code() == settings.text("reason"));
    let mut claims = Vec::new();
    for entry in &statement.entries {
        let name = &*entry.name;
        let metric = Metric::ALL.iter().copied().find(|metric| metric.name() == name);
        let (claim, applies) = match (name, metric.zip(Comparison::parse(settings.text(name))), reason) {
            (_, Some((Metric::Dropped, comparison)), Some(reason)) => {
                (Claim::DroppedFor(reason, comparison), Metric::Dropped.is_kept_for(kind))
            }
            (_, Some((metric, comparison)), _) => {
                (Claim::Count(metric, comparison), metric.is_kept_for(kind))
            }
            ("keys", ..) => (Claim::Keys(settings.texts(name).choices), kind == Some(NodeKind::Queue)),
            ("pending", ..) => {
                let Some(comparison) = Comparison::parse(settings.text(name)) else { continue };
                (Claim::Pending(settings.maybe_text("key"), comparison), kind.is_none())
            }
            ("key", ..) if !settings.has("pending") => {
                let hint = words::write_like("pending=0");
                return Err(Fault::new(words::needs_other(name, "pending"), hint).at(entry.span.clone()));
            }
            ("headers", ..) => (Claim::Headers(settings.arguments.clone()), kind == Some(NodeKind::Queue)),
            ("exists", ..) => (
                Claim::Exists(settings.flag(name)),
                matches!(kind, Some(NodeKind::Queue | NodeKind::Exchange)),
            ),
            ("refusal", ..) => (
                Claim::Refusal(settings.text(name).to_owned()),
                !matches!(kind, Some(NodeKind::Queue | NodeKind::Exchange)),
            ),
            _ => continue,
        };
        if !applies {
            let kept: Vec<_> = Metric::ALL
                .iter()
                .filter(|metric| metric.is_kept_for(kind))
                .map(|metric| metric.name())
                .collect();
            return Err(Fault::new(words::not_counted_here(name), words::one_of(kept.join(", ")))
                .at(entry.span.clone()));
        }
        claims.push(claim);
    }
    if claims.is_empty() {
        return Err(Fault::new(words::expects_nothing(), words::write_like(Kind::Expect.example())));
    }
    Ok(Expectation { line, at: settings.number("at"), node, claims })
}
