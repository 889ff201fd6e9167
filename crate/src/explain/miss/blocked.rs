//! A way to the queue exists, and the message stops at one hop of it.

use std::rc::Rc;

use super::align::topic_matches;
use super::explainer::RouteExplainer;
use super::search::{DistanceMeter, Obstacle};
use super::{header, key, words};
use crate::broker::{Binding, Destination, ExchangeId, ExchangeType, Message, QueueId, Via, headers};
use crate::explain::explanation::{Change, Comparison, Explanation, Remedy, Verdict};
use crate::explain::shown::{self, quoted};
use crate::scenario;
use crate::value::Table;

impl RouteExplainer<'_> {
    pub(super) fn blocked(&self, queue: QueueId, Obstacle { hop, distance }: Obstacle) -> Explanation {
        let broker = self.broker;
        let (from, to) = (shown::exchange(broker, hop.from), shown::destination(broker, hop.to));
        let miss = |cause| Explanation::miss(shown::queue(broker, queue), cause);
        let mut explanation = match (hop.via, self.matcher(hop.from)) {
            (Via::Binding(id), ExchangeType::Headers) => self.by_headers(queue, broker.binding(id)),
            (Via::Binding(id), ExchangeType::Direct | ExchangeType::Topic) => {
                self.by_key(queue, broker.binding(id))
            }
            (Via::Binding(_), _) => miss(words::hashed_elsewhere(from.clone())),
            _ => miss(words::alternate_unused(to.clone(), from.clone())),
        };
        if let Via::Binding(id) = hop.via {
            explanation.comparison = self.compare(broker.binding(id));
            if hop.from != self.start || hop.to != Destination::Queue(queue) {
                explanation.notes.insert(0, words::stops_between(from, to));
            }
            if matches!(hop.to, Destination::Exchange(next) if !self.reaches(next, &self.content, queue)) {
                explanation.notes.push(words::blocked_further_on());
                explanation.remedies = self.new_binding(self.start, queue).into_iter().collect();
            }
        }
        Explanation { obstacle: Some(hop), distance, ..explanation }
    }

    fn by_key(&self, queue: QueueId, binding: &Binding) -> Explanation {
        let (source, (_, key)) =
            (self.broker.exchange(binding.source), DistanceMeter::new(self).measure(binding));
        let wildcards = self.matcher(binding.source) == ExchangeType::Topic;
        let miss = key::diagnose(&binding.routing_key, key, wildcards);
        let mut explanation = Explanation::miss(shown::queue(self.broker, queue), miss.cause);
        explanation.is_typo = miss.is_typo;
        let exchange = shown::node(self.broker, Destination::Exchange(binding.source));
        if miss.needs_topic && source.kind == ExchangeType::Direct {
            explanation.remedies.push(Remedy::MakeTopic(exchange));
        }
        if let Some(routing_key) = miss.better_pattern {
            let old = self.written(binding);
            let new = scenario::Binding { routing_key, ..old.clone() };
            let only_widens = miss.pairs.iter().all(|pair| pair.verdict != Verdict::Differs)
                && wildcards
                && topic_matches(&new.routing_key, &old.routing_key)
                && new.routing_key.matches('#').count() > old.routing_key.matches('#').count();
            let replaces = (miss.is_typo && !miss.needs_topic) || only_widens;
            explanation.remedies.push(Remedy::Bind { new, instead_of: replaces.then_some(old) });
        }
        if *key == *self.content.routing_key {
            // Another key would take a message from the queues that it does reach.
            let better_key = miss
                .better_key
                .filter(|_| miss.is_typo || (self.is_dead_letter() && self.route.queues.is_empty()));
            explanation.remedies.extend(better_key.and_then(|key| self.resend(Change::Key(key), queue)));
        } else {
            explanation.notes.push(words::nearest_is_copy_key(quoted(key)));
        }
        if key::has_wildcard(&binding.routing_key) && !wildcards && !miss.needs_topic {
            explanation.notes.push(words::direct_has_no_wildcards());
        }
        explanation
    }

    fn by_headers(&self, queue: QueueId, binding: &Binding) -> Explanation {
        let miss = header::diagnose(&binding.arguments, &self.content.headers);
        let mut explanation = Explanation::miss(shown::queue(self.broker, queue), miss.cause);
        let is_compared = |name| headers::conditions(&binding.arguments).any(|(other, _)| other == name);
        let mut names = binding.arguments.iter().map(|(name, _)| name);
        let ignored = names.find(|&name| name.starts_with("x-") && name != "x-match" && !is_compared(name));
        explanation.notes.extend(ignored.map(|name| words::x_ignored(shown::name(name))));
        let old = self.written(binding);
        match miss.corrected {
            Some((arguments, headers)) => {
                explanation.is_typo = true;
                let new = scenario::Binding { arguments, ..old.clone() };
                explanation.remedies.push(Remedy::Bind { new, instead_of: Some(old) });
                explanation.remedies.extend(self.resend(Change::Headers(headers), queue));
            }
            None => {
                let Some(Comparison::Headers { checks, .. }) = self.compare(binding) else {
                    return explanation;
                };
                let found = checks.into_iter().filter_map(|check| Some((check.name, check.found?)));
                let arguments = Some(found.collect::<Table>()).filter(|found| !found.is_empty());
                let arguments = arguments.unwrap_or_else(|| self.own_conditions());
                explanation
                    .remedies
                    .push(Remedy::Bind { new: scenario::Binding { arguments, ..old }, instead_of: None });
            }
        }
        explanation
    }

    fn is_dead_letter(&self) -> bool {
        self.sender.as_ref().is_some_and(|sender| sender.kind == scenario::NodeKind::Queue)
    }

    fn written(&self, binding: &Binding) -> scenario::Binding {
        scenario::Binding {
            line: 0,
            user: None,
            source: self.broker.exchange(binding.source).name.to_string(),
            destination: shown::node(self.broker, binding.destination),
            routing_key: binding.routing_key.to_string(),
            arguments: binding.arguments.clone(),
        }
    }

    /// Conditions that the message meets: its first header that a binding would compare.
    fn own_conditions(&self) -> Table {
        let plain = self.content.headers.iter().filter(|(name, _)| !name.starts_with("x-") && *name != "CC");
        plain.take(1).map(|(name, value)| (name, value.clone())).collect()
    }

    /// A binding from `source` to `queue` that the message would match, where there can be one.
    pub(super) fn new_binding(&self, source: ExchangeId, queue: QueueId) -> Option<Remedy> {
        let (routing_key, arguments) = match self.matcher(source) {
            _ if self.broker.exchange(source).is_default() => return None,
            ExchangeType::Direct | ExchangeType::Topic => (self.content.routing_key.clone(), Table::new()),
            ExchangeType::Fanout => (Rc::from(""), Table::new()),
            ExchangeType::Headers => (Rc::from(""), self.own_conditions()),
            _ => return None,
        };
        let binding = Binding { source, destination: Destination::Queue(queue), routing_key, arguments };
        Some(Remedy::Bind { new: self.written(&binding), instead_of: None })
    }

    /// `change` as a remedy, if the broker would then route the message to `queue`.
    pub(in crate::explain) fn resend(&self, change: Change, queue: QueueId) -> Option<Remedy> {
        let vhost = &self.broker.vhost(self.broker.exchange(self.start).vhost).name;
        let (mut start, mut changed) = (self.start, Message::clone(&self.content));
        match &change {
            Change::Key(key) => changed.routing_key = key.as_str().into(),
            Change::Headers(headers) => changed.headers = Rc::new(headers.clone()),
            Change::Exchange(name) => start = self.broker.exchange_id(vhost, name)?,
        }
        let (vhost, sender, content) = (vhost.to_string(), self.sender.clone(), self.content.clone());
        self.reaches(start, &changed, queue).then_some(Remedy::Resend { vhost, sender, content, change })
    }
}
