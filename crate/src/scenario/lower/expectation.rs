use super::settings::Settings;
use crate::broker::DropReason;
use crate::scenario::diagnostic::LineError;
use crate::scenario::{Claim, Comparison, Expectation, FieldName, Kind, Metric, NodeKind, Statement, words};

pub fn expectation(
    statement: &Statement,
    settings: &Settings,
    line: usize,
) -> Result<Expectation, LineError> {
    let node = settings.has(FieldName::Node).then(|| settings.node(FieldName::Node, NodeKind::Queue));
    let kind = node.as_ref().map(|node| node.kind);
    let reason = DropReason::ALL.into_iter().find(|reason| reason.code() == settings.text(FieldName::Reason));
    let mut claims = Vec::new();
    for entry in &statement.entries {
        let Some(name) = entry.name.field() else { continue };
        let is_duration = Metric::of(name).is_some_and(Metric::is_duration);
        let parse = if is_duration { Comparison::parse_duration } else { Comparison::parse };
        let comparison = || parse(settings.text(name));
        let count = Metric::of(name).and_then(|metric| Some((metric, comparison()?)));
        let (claim, applies) = match (name, count, reason) {
            (_, Some((Metric::Dropped, comparison)), Some(reason)) => {
                (Claim::DroppedFor(reason, comparison), Metric::Dropped.is_kept_for(kind))
            }
            (_, Some((metric, comparison)), _) => {
                (Claim::Count(metric, comparison), metric.is_kept_for(kind))
            }
            (FieldName::Keys, ..) => {
                (Claim::Keys(settings.texts(name).choices), kind == Some(NodeKind::Queue))
            }
            (FieldName::Pending, ..) => {
                let Some(comparison) = comparison() else { continue };
                (Claim::Pending(settings.maybe_text(FieldName::Key), comparison), kind.is_none())
            }
            (FieldName::Key, ..) if !settings.has(FieldName::Pending) => {
                let hint = words::write_like("pending=0");
                return Err(
                    LineError::new(words::needs_other(name, FieldName::Pending), hint).at(entry.span.clone())
                );
            }
            (FieldName::Headers, ..) => {
                (Claim::Headers(settings.arguments.clone()), kind == Some(NodeKind::Queue))
            }
            (FieldName::Exists, ..) => (
                Claim::Exists(settings.flag(name)),
                matches!(kind, Some(NodeKind::Queue | NodeKind::Exchange)),
            ),
            (FieldName::Refusal, ..) => (
                Claim::Refusal(settings.text(name).to_owned()),
                !matches!(kind, Some(NodeKind::Queue | NodeKind::Exchange)),
            ),
            _ => continue,
        };
        if !applies {
            let kept: Vec<_> = Metric::ALL
                .iter()
                .filter(|metric| metric.is_kept_for(kind))
                .map(|metric| metric.field().as_str())
                .collect();
            return Err(LineError::new(words::not_counted_here(name), words::one_of(kept.join(", ")))
                .at(entry.span.clone()));
        }
        claims.push(claim);
    }
    if claims.is_empty() {
        return Err(LineError::new(words::expects_nothing(), words::write_like(Kind::Expect.example())));
    }
    Ok(Expectation { line, at: settings.number(FieldName::At), node, claims })
}
