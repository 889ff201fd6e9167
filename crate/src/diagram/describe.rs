//! What is written on a node: the settings in effect, and where they come from.

use super::{Node, Tag, TagStyle, text, words};
use crate::broker::{
    AppliedPolicy, DEFAULT_CONSUMER_TIMEOUT, Destination, Exchange, ExchangeType, NegativeAck, Overflow,
    Priorities, Queue, QueueType, Settings,
};
use crate::scenario::{self, AckMode, OnFail, RoundTrip, Spread, Timing, units};
use crate::simulation::{Actor, Simulation};
use crate::text::Phrase;
use crate::time::{MILLISECOND, Micros};
use crate::value::Value;

/// The widest count that a live line keeps room for.
const MANY: &str = "00000";

impl Node {
    pub(super) fn describe(&mut self, simulation: &Simulation) {
        let broker = simulation.broker();
        let found = simulation.find(&self.key);
        match (
            self.client.and_then(|client| simulation.actor(client)),
            found.or(self.former.filter(|_| !self.is_missing)),
        ) {
            (Some(Actor::Producer(producer)), _) => {
                self.describe_producer(&producer.spec, simulation);
                self.describe_client(producer.instances.len(), producer.spec.round_trip);
            }
            (Some(Actor::Consumer(consumer)), _) => {
                self.describe_consumer(&consumer.spec, simulation);
                self.describe_client(consumer.instances.len(), consumer.spec.round_trip);
            }
            (_, Some(Destination::Exchange(id))) => self.describe_exchange(broker.exchange(id)),
            (_, Some(Destination::Queue(id))) => self.describe_queue(broker.queue(id), simulation.scenario()),
            _ => (),
        }
        // A shovel or a federation link declares what it needs.
        self.is_missing &= found.is_none();
    }

    fn tag(&mut self, style: TagStyle, words: Option<Phrase>) {
        self.tags.extend(words.map(|words| Tag { words, style }));
    }

    fn flag(&mut self, is_set: bool, words: fn() -> Phrase) {
        self.tag(TagStyle::Setting, is_set.then(words));
    }

    fn name_tag(&mut self, style: TagStyle, name: Option<&str>, words: fn(String) -> Phrase) {
        self.tag(style, name.map(text::name).map(words));
    }

    fn tag_policies(&mut self, policy: &AppliedPolicy) {
        self.name_tag(TagStyle::Policy, policy.name.as_deref(), words::policy);
        self.name_tag(TagStyle::Policy, policy.operator_name.as_deref(), words::operator_policy);
    }

    fn describe_client(&mut self, instances: usize, round_trip: RoundTrip) {
        self.tag(
            TagStyle::Setting,
            (round_trip.0 > 0).then(|| words::round_trip(units::print_duration(round_trip.0))),
        );
        self.is_stack = instances > 1;
        self.capacity = self.capacity.map(|prefetch| prefetch * instances.max(1) as u64);
        if instances != 1 {
            self.tags.retain(|tag| tag.style != TagStyle::Live);
            self.tag(TagStyle::Live, Some(words::running(instances, instances)));
        }
    }

    fn describe_producer(&mut self, producer: &scenario::Producer, simulation: &Simulation) {
        let period = units::print_duration(producer.rate.per);
        let unit = period
            .strip_prefix('1')
            .filter(|unit| unit.starts_with(|letter: char| letter.is_ascii_alphabetic()));
        self.limits = vec![words::rate(producer.rate.count, unit.unwrap_or(&period))];
        if let [Some(priority)] = producer.messages.priority.choices[..] {
            self.tag(TagStyle::Setting, Some(words::priority(priority.to_string())));
        }
        self.flag(producer.timing == Timing::Poisson, words::poisson);
        self.flag(producer.messages.mandatory, words::mandatory);
        self.flag(!producer.messages.persistent, words::transient);
        self.flag(!producer.confirms, words::no_confirms);
        self.tag(TagStyle::Setting, producer.resend.map(|resend| words::resends(resend.times)));
        self.tag(TagStyle::Setting, producer.timeout.map(units::print_duration).map(words::waits_for_reply));
        self.name_tag(TagStyle::Setting, producer.user.as_deref(), words::user);
        let live = if simulation.scenario().awaits_replies(producer) {
            Some(words::answered(MANY))
        } else {
            confirms_matter(producer, simulation).then(|| words::confirmed(MANY))
        };
        self.tag(TagStyle::Live, live);
    }

    fn describe_consumer(&mut self, consumer: &scenario::Consumer, simulation: &Simulation) {
        let auto_ack = consumer.ack == AckMode::Auto;
        self.capacity = Some(consumer.prefetch.into()).filter(|&prefetch| prefetch > 0 && !auto_ack);
        let unlimited = if auto_ack { words::auto_ack } else { words::no_prefetch };
        self.limits = vec![self.capacity.map_or_else(unlimited, words::prefetch)];
        self.describe_work(consumer);
        self.flag(consumer.exclusive, words::exclusive);
        self.flag(consumer.mandatory, words::mandatory);
        let priority = consumer.arguments.get("x-priority").and_then(Value::as_integer);
        self.tag(TagStyle::Setting, priority.map(|priority| words::priority(priority.to_string())));
        self.name_tag(TagStyle::Setting, consumer.user.as_deref(), words::user);
        let broker = simulation.broker();
        let mut queues = consumer.queues.iter().filter_map(|name| broker.queue_id(&consumer.key.vhost, name));
        let reads_a_stream = queues.any(|id| broker.queue(id).kind == QueueType::Stream);
        self.tag(TagStyle::Live, reads_a_stream.then(|| words::next_offset(MANY)));
    }

    /// How long a consumer takes, and how it fails.
    fn describe_work(&mut self, consumer: &scenario::Consumer) {
        let times = || consumer.work.choices.iter().copied();
        let (least, most) = (times().min().unwrap_or(0), times().max().unwrap_or(0));
        let work = match consumer.spread {
            Spread::Fixed => words::work,
            Spread::Exponential => words::work_exponential,
            Spread::LongTail => words::work_long_tail,
        };
        self.tag(TagStyle::Setting, (most > 0).then(|| work(span(least, most))));
        let timeout = consumer.arguments.get("x-consumer-timeout").and_then(Value::as_integer);
        let timeout = timeout.and_then(|timeout| u64::try_from(timeout).ok()?.checked_mul(MILLISECOND));
        self.tag(TagStyle::Setting, timeout.map(units::print_duration).map(words::consumer_timeout));
        self.flag(consumer.ack == AckMode::Never, words::never_acks);
        let percent = f64::from(consumer.fail) / f64::from(units::ALWAYS / 100);
        self.tag(TagStyle::Setting, (consumer.fail > 0).then(|| words::fails(percent.to_string())));
        let more = if consumer.poison.len() > 1 { ", …" } else { "" };
        self.tag(
            TagStyle::Setting,
            consumer.poison.first().map(|key| words::fails_on(text::key(key) + more)),
        );
        let outcome = match consumer.on_fail {
            OnFail::Reject => None,
            OnFail::Requeue if consumer.fail_by == NegativeAck::Nack => Some(words::then_nacks()),
            OnFail::Requeue => Some(words::then_requeues()),
            OnFail::Crash => Some(words::then_crashes()),
            OnFail::Hold => Some(words::then_holds()),
        };
        self.tag(TagStyle::Setting, outcome.filter(|_| consumer.fail > 0 || !consumer.poison.is_empty()));
    }

    fn describe_exchange(&mut self, exchange: &Exchange) {
        self.caption = match exchange.kind {
            _ if exchange.is_default() => words::default_exchange(),
            ExchangeType::ConsistentHash => words::hash_exchange(),
            ExchangeType::Delayed => {
                words::delayed_exchange(exchange.kind.matcher(&exchange.arguments).name())
            }
            _ => words::exchange_of_type(text::name(exchange.type_name())),
        };
        self.name_tag(
            TagStyle::Setting,
            exchange.arguments.get("hash-header").and_then(Value::as_text),
            words::hashes,
        );
        self.flag(exchange.internal, words::internal);
        self.flag(exchange.auto_delete, words::auto_delete);
        self.flag(!exchange.durable, words::transient);
        self.tag_policies(&exchange.policy);
        self.tag(TagStyle::Live, (exchange.kind == ExchangeType::Delayed).then(|| words::holding(MANY)));
    }

    fn describe_queue(&mut self, queue: &Queue, scenario: &scenario::Scenario) {
        let settings = &queue.settings;
        self.is_stream = queue.kind == QueueType::Stream;
        self.caption = match queue.kind {
            QueueType::Classic => self.key.kind.noun(),
            QueueType::Quorum => words::quorum_queue(),
            QueueType::Stream => words::stream(),
        };
        self.capacity = settings.max_length;
        let limits = [
            settings.message_ttl.map(units::print_duration).map(words::ttl),
            settings.max_age.map(units::print_duration).map(words::max_age),
            settings.max_length.map(words::max_length),
            settings.max_bytes.map(words::max_bytes),
            settings.max_priority.map(u32::from).map(words::priorities),
            (queue.kind == QueueType::Quorum).then(|| quorum_priorities(scenario)).flatten(),
        ];
        self.limits = limits.into_iter().flatten().collect();

        let made_up = queue.name.get(..14).filter(|_| *queue.name != self.key.name);
        self.name_tag(TagStyle::Setting, made_up, words::server_name);
        self.flag(queue.owner.is_some(), words::exclusive);
        self.flag(queue.auto_delete, words::auto_delete);
        self.flag(!queue.durable, words::transient);
        self.tag(TagStyle::Setting, settings.expires.map(units::print_duration).map(words::expires));
        self.flag(queue.single_active, words::single_active);
        self.flag(settings.overflow != Overflow::DropHead, words::rejects_when_full);
        self.tag(TagStyle::Setting, settings.delivery_limit.map(words::delivery_limit));
        let retry = settings.delayed_retry.map(|retry| span(retry.min, retry.max));
        self.tag(TagStyle::Setting, retry.map(words::delayed_retry));
        let timeout = settings.consumer_timeout.filter(|timeout| *timeout != DEFAULT_CONSUMER_TIMEOUT);
        self.tag(TagStyle::Setting, timeout.map(units::print_duration).map(words::consumer_timeout));
        self.flag(settings.at_least_once, words::at_least_once);
        self.tag_policies(&queue.policy);
        self.tag(TagStyle::Live, held_back(settings, MANY, MANY));
        self.tag(TagStyle::Live, self.is_stream.then(|| words::offsets(MANY, MANY)));
    }
}

/// The live line of a queue that holds back dead letters or retries.
pub fn held_back(settings: &Settings, dead_letters: &str, retries: &str) -> Option<Phrase> {
    match (settings.at_least_once, settings.delayed_retry.is_some()) {
        (true, true) => Some(words::keeping_and_delaying(dead_letters, retries)),
        (true, false) => Some(words::keeping(dead_letters)),
        (false, true) => Some(words::delaying(retries)),
        (false, false) => None,
    }
}

/// Whether a producer's confirms may tell something. Elsewhere their count would only repeat that of its publishes.
fn confirms_matter(producer: &scenario::Producer, simulation: &Simulation) -> bool {
    let can_refuse =
        || simulation.broker().queues().any(|(_, queue)| queue.settings.overflow != Overflow::DropHead);
    let is_behind = producer.round_trip.to_client() > 0;
    producer.confirms
        && (producer.messages.mandatory || producer.resend.is_some() || is_behind || can_refuse())
}

/// Every quorum queue has priorities, so they are shown only once a producer sets one.
fn quorum_priorities(scenario: &scenario::Scenario) -> Option<Phrase> {
    let mut sent = scenario.producers.iter().flat_map(|producer| &producer.messages.priority.choices);
    let words = match scenario.version.rules().quorum_priorities {
        Priorities::Ignored => return None,
        Priorities::TwoLevels => words::two_priorities(),
        strict @ Priorities::Strict => words::priorities(strict.lane(Some(u8::MAX))),
    };
    sent.any(Option::is_some).then_some(words)
}

/// `1s–5s`, or one time if the two are the same.
fn span(least: Micros, most: Micros) -> String {
    let [from, to] = [least, most].map(units::print_duration);
    if least == most { to } else { format!("{from}–{to}") }
}
