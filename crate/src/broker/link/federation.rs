//! Exchange federation. A real link copies the downstream exchange's bindings to the upstream one, and
//! republishes what they catch. Here each link indexes those same bindings by the upstream's rules.

use std::rc::Rc;

use super::settings::{Definition, Upstream};
use crate::broker::exchange::Index;
use crate::broker::{
    AppliedPolicy, BindingId, Broker, Destination, EventKind, ExchangeDeclare, ExchangeId, Limit, Message,
    MessageId, Pattern, Publish, VhostId, cost, limits,
};
use crate::value::{Table, Value};

pub(super) const RECEIVED_FROM: &str = "x-received-from";

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct FederationLink {
    /// The upstream parameter's name.
    pub name: Rc<str>,
    pub upstream: ExchangeId,
    pub downstream: ExchangeId,
    pub max_hops: i64,
    trusts_user_id: bool,
    /// The exchanges whose bindings it carries: the downstream one, and those further down that reach it.
    carried: Vec<ExchangeId>,
    pub(in crate::broker) index: Index,
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Federation {
    pub links: Rc<Vec<FederationLink>>,
    /// Whether there has ever been an upstream. Until then, changes cost nothing here.
    pub in_use: bool,
    /// Whether the links must be worked out again.
    pub stale: bool,
    /// Whether that may declare upstream exchanges. One that was just deleted is left so, to be declared anew.
    declares: bool,
    /// Whether the links of federated queues must be worked out again.
    pub are_queues_stale: bool,
}

impl Federation {
    pub fn invalidate(&mut self) {
        (self.stale, self.declares) = (true, true);
    }

    pub fn invalidate_queues(&mut self) {
        self.are_queues_stale |= self.in_use;
        self.stale |= self.in_use;
    }
}

impl Broker {
    pub fn federation_links(&self) -> &[FederationLink] {
        &self.federation.links
    }

    pub fn federation_links_from(&self, upstream: ExchangeId) -> impl Iterator<Item = &FederationLink> {
        self.exchanges[upstream].links.iter().map(|&place| &self.federation.links[place])
    }

    pub(in crate::broker) fn refresh_federation(&mut self) {
        if !std::mem::take(&mut self.federation.stale) || !self.federation.in_use {
            return;
        }
        self.forget_routes();
        let most_effort = self.effort() + limits::FEDERATION;
        self.charge(self.exchanges.slot_count());
        let mut links = Vec::new();
        for id in self.exchanges.ids() {
            self.exchanges[id].links.clear();
            let exchange = &self.exchanges[id];
            if exchange.internal {
                continue;
            }
            for (name, settings) in self.upstreams_of(exchange.vhost, &exchange.policy, most_effort) {
                if links.len() == limits::RULES {
                    self.limit_reached = Some(Limit::Objects(limits::RULES));
                    break;
                }
                links.extend(self.open_link(id, name, &settings));
            }
        }
        for (place, link) in links.iter().enumerate() {
            self.exchanges[link.upstream].links.push(place);
        }
        for place in 0..links.len() {
            let carried = self.carried_by(&links, place);
            let link = &mut links[place];
            let bindings = carried.iter().flat_map(|&exchange| self.bindings_from(exchange));
            for (id, binding) in bindings.take_while(|_| self.effort() <= most_effort) {
                self.charge(cost::index_binding(binding));
                link.index.insert(id, binding);
            }
            link.carried = carried;
        }
        if self.effort() > most_effort {
            self.limit_reached = Some(Limit::Effort);
        }
        self.federation =
            Federation { links: Rc::new(links), stale: false, declares: false, ..self.federation };
    }

    /// The upstreams that a policy picks, each with its settings.
    pub(super) fn upstreams_of(
        &self,
        vhost: VhostId,
        policy: &AppliedPolicy,
        most_effort: u64,
    ) -> Vec<(Rc<str>, Upstream)> {
        if policy.definition.is_empty() || self.effort() > most_effort {
            return Vec::new();
        }
        let parameters = &self.vhosts[vhost].parameters;
        self.charge(parameters.len());
        let setting = |key| policy.get(key).and_then(Value::as_text);
        let (named, set) = (setting("federation-upstream"), setting("federation-upstream-set"));
        let pattern = setting("federation-upstream-pattern").and_then(|text| Pattern::new(text).ok());
        let members = parameters.iter().find_map(|parameter| match &parameter.definition {
            Definition::UpstreamSet(members) if set == Some(&parameter.name) => Some(&members[..]),
            _ => None,
        });
        let members = members.unwrap_or_default();

        let mut upstreams = Vec::new();
        for parameter in parameters.iter().take_while(|_| self.effort() <= most_effort) {
            let (name, Definition::Upstream(upstream)) = (parameter.name.as_str(), &parameter.definition)
            else {
                continue;
            };
            self.charge(cost::UPSTREAM_CHECK * (1 + members.len()));
            if set == Some("all")
                || named == Some(name)
                || pattern.as_ref().is_some_and(|pattern| self.matches(pattern, name) == Ok(true))
            {
                upstreams.push((name.into(), upstream.clone()));
            } else {
                let overrides = members.iter().filter(|member| member.0 == name);
                upstreams.extend(overrides.map(|(_, member)| (name.into(), member.or(upstream))));
            }
        }
        self.charge(cost::FEDERATION_LINK * upstreams.len());
        upstreams
    }

    /// Declares the upstream exchange, like the downstream one, if it is missing.
    fn open_link(
        &mut self,
        downstream: ExchangeId,
        name: Rc<str>,
        settings: &Upstream,
    ) -> Option<FederationLink> {
        let model = &self.exchanges[downstream];
        let vhost = self.vhost_id(&settings.vhost()?)?;
        let exchange = settings.exchange().unwrap_or(&model.name);
        let upstream = match self.vhosts[vhost].exchanges.get(exchange) {
            Some(upstream) => upstream,
            None if !self.federation.declares => return None,
            None => {
                limits::check_name(exchange)
                    .and(limits::check_room(self.exchanges.live_count(), limits::OBJECTS))
                    .ok()?;
                let declare = ExchangeDeclare {
                    name: exchange.to_owned(),
                    kind: model.type_name().to_owned(),
                    durable: model.durable,
                    arguments: Table::clone(&model.arguments),
                    ..ExchangeDeclare::default()
                };
                self.create_exchange(vhost, declare, model.kind)
            }
        };
        let source = &self.exchanges[upstream];
        let (max_hops, trusts_user_id) = (settings.max_hops(), settings.trusts_user_id());
        let index = Index::new(source.kind, &source.arguments);
        Some(FederationLink {
            name,
            upstream,
            downstream,
            max_hops,
            trusts_user_id,
            carried: Vec::new(),
            index,
        })
    }

    /// A binding travels upstream while it has hops left, and never back into a vhost that it came from.
    fn carried_by(&self, links: &[FederationLink], place: usize) -> Vec<ExchangeId> {
        let origin = self.exchanges[links[place].upstream].vhost;
        let mut carried = vec![links[place].downstream];
        let mut seen = vec![false; self.exchanges.slot_count()];
        self.charge(seen.len() / 64);
        let (mut level, mut hops) = (0..1, 1);
        while !level.is_empty() {
            hops += 1;
            for at in level.clone() {
                for link in self.exchanges[carried[at]].links.iter().map(|&place| &links[place]) {
                    self.charge(1);
                    let returns = self.exchanges[link.downstream].vhost == origin;
                    if link.max_hops >= hops
                        && !returns
                        && !std::mem::replace(&mut seen[link.downstream.index()], true)
                    {
                        carried.push(link.downstream);
                    }
                }
            }
            level = level.end..carried.len();
        }
        carried
    }

    pub(in crate::broker) fn federate_binding(&mut self, id: BindingId) {
        let binding = &self.bindings.all[id];
        for place in 0..self.federation.links.len() {
            self.charge(self.federation.links[place].carried.len());
            if self.federation.links[place].carried.contains(&binding.source) {
                self.charge(cost::index_binding(binding));
                Rc::make_mut(&mut self.federation.links)[place].index.insert(id, binding);
            }
        }
    }

    /// Whether a message has hops left, and has not been in the downstream vhost.
    pub(in crate::broker) fn may_cross(&self, link: &FederationLink, headers: &Table) -> bool {
        let vhost = &*self.vhosts[self.exchanges[link.downstream].vhost].name;
        let is_there = |hop: &Value| matches!(hop, Value::Table(hop) if hop.get("vhost").and_then(Value::as_text) == Some(vhost));
        let hops = headers.get(RECEIVED_FROM).and_then(Value::as_list).unwrap_or_default();
        (hops.len() as i64) < link.max_hops && !hops.iter().any(is_there)
    }

    /// A message as `link` publishes it downstream.
    pub(in crate::broker) fn federated(&self, link: &FederationLink, content: &Message) -> Rc<Message> {
        let source = &self.exchanges[link.upstream];
        let hop = [("vhost", &*self.vhosts[source.vhost].name), ("exchange", &*source.name)];
        let mut headers = content.wire_headers();
        let mut hops =
            vec![Value::Table(hop.into_iter().map(|(name, text)| (name, Value::from(text))).collect())];
        hops.extend_from_slice(headers.get(RECEIVED_FROM).and_then(Value::as_list).unwrap_or_default());
        headers.insert(RECEIVED_FROM, Value::List(hops));
        let exchange = self.exchanges[link.downstream].name.to_string();
        let mut publish = Publish { exchange, ..content.to_publish_with(headers) };
        publish.properties.user_id.take_if(|_| !link.trusts_user_id);
        content.republished(publish)
    }

    pub(in crate::broker) fn cross_link(&mut self, place: usize, message: MessageId, content: &Message) {
        let link = &self.federation.links[place];
        let content = self.federated(link, content);
        let (link, from, to) = (link.name.clone(), Destination::Exchange(link.upstream), link.downstream);
        self.trace(message, || EventKind::Forwarded { link, from, to, content: content.clone() });
        self.forward(to, message, &content, None);
    }
}
