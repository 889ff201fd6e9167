//! Every place where a statement declares or uses a name. Renaming, moving, deleting and duplicating all read this.
//!
//! Most of it follows from the schema, so a new statement needs nothing here: a field of the shape `Node` or
//! `Reference` names a node, `vhost` and `user` name those, and a field of the shape `Key` takes part in [`keys`].

mod embedded;
mod kept;
pub mod keys;
mod slot;
mod unknown;

pub use slot::{Location, Slot};
pub use unknown::Names;

use self::slot::Part;
use super::{DIRECT_REPLY_TO, Field, FieldName, Kind, Literal, NodeKey, NodeKind, Shape, Statement};

const QUEUE: Namespace = Namespace::Node(NodeKind::Queue);
const EXCHANGE: Namespace = Namespace::Node(NodeKind::Exchange);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Node(NodeKind),
    Vhost,
    User,
    Policy { operator: bool },
    Upstream,
    Shovel,
}

/// What a statement declares. A user is named here by its permissions in one vhost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub namespace: Namespace,
    pub vhost: String,
    pub text: String,
}

impl From<&NodeKey> for Name {
    fn from(node: &NodeKey) -> Self {
        Self { namespace: Namespace::Node(node.kind), vhost: node.vhost.clone(), text: node.name.clone() }
    }
}

/// The part that a name plays in the line that contains it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Declaration,
    /// The line is removed when the named thing is removed.
    Subject,
    /// The line stays, without the name, when the named thing is removed.
    Target,
    /// A routing key that names a queue, since it goes to the default exchange. A shared one goes elsewhere too.
    Key {
        shared: bool,
    },
    /// A regular expression contains the whole name.
    Pattern,
    /// It has no effect on the run: an expected header, or a setting that is only kept.
    Mention,
}

pub struct Reference<'a> {
    pub namespace: Namespace,
    pub name: Slot<'a>,
    /// `None` if the line does not say in which vhost.
    pub vhost: Option<Slot<'a>>,
    pub role: Role,
    pub field: Option<&'static Field>,
}

impl Reference<'_> {
    /// Whether it is `name`, or may be because it does not say in which vhost.
    pub fn may_be(&self, name: &Name) -> bool {
        (self.namespace, &*self.name.text) == (name.namespace, &name.text)
            && self.vhost.as_ref().is_none_or(|vhost| vhost.text == name.vhost)
    }

    /// Whether messages depend on it.
    pub fn is_wiring(&self) -> bool {
        !matches!(self.role, Role::Pattern | Role::Mention)
    }

    fn to_node(&self) -> Option<NodeKey> {
        let Namespace::Node(kind) = self.namespace else { return None };
        Some(NodeKey::new(kind, &self.vhost.as_ref()?.text, &self.name.text))
    }

    pub fn to_name(&self) -> Option<Name> {
        let (vhost, text) = (self.vhost.as_ref()?.text.to_string(), self.name.text.to_string());
        Some(Name { namespace: self.namespace, vhost, text })
    }
}

/// The references of one statement, as they are found.
#[derive(Default)]
struct Found<'a>(Vec<Reference<'a>>);

impl<'a> Found<'a> {
    fn add(
        &mut self,
        namespace: Namespace,
        role: Role,
        vhost: Option<&Slot<'a>>,
        names: impl IntoIterator<Item = Slot<'a>>,
    ) {
        let reference = |name| Reference { namespace, name, vhost: vhost.cloned(), role, field: None };
        self.0.extend(names.into_iter().map(reference));
    }

    /// A pattern of a permission, or of a policy with this `apply-to`.
    fn add_pattern(&mut self, pattern: Option<Slot<'a>>, apply_to: Option<Slot>, vhost: Option<&Slot<'a>>) {
        let namespaces: &[Namespace] = match apply_to.map(|slot| slot.text.to_ascii_lowercase()).as_deref() {
            None | Some("all") => &[QUEUE, EXCHANGE],
            Some("exchanges") => &[EXCHANGE],
            Some(_) => &[QUEUE],
        };
        for &namespace in namespaces {
            self.add(namespace, Role::Pattern, vhost, pattern.iter().flat_map(embedded::in_pattern));
        }
    }

    /// The queues and exchanges that the broker writes into a dead letter's headers.
    fn add_deaths(&mut self, headers: Part<'a>, vhost: Option<&Slot<'a>>) {
        for (namespace, noun) in [(QUEUE, "queue"), (EXCHANGE, "exchange")] {
            let ends =
                ["first", "last"].into_iter().filter_map(|end| headers.get(&format!("x-{end}-death-{noun}")));
            let deaths =
                headers.get("x-death").into_iter().flat_map(Part::items).filter_map(|death| death.get(noun));
            self.add(namespace, Role::Mention, vhost, ends.chain(deaths).filter_map(Part::slot));
        }
    }
}

const PERMISSIONS: [FieldName; 3] = [FieldName::Configure, FieldName::Write, FieldName::Read];

impl Statement {
    /// The node that this statement declares.
    pub(super) fn declared(&self) -> Option<(NodeKind, &str)> {
        Some((self.kind.node_kind()?, self.text(FieldName::Name)?))
    }

    /// The node or the rule that this statement declares.
    pub(super) fn declared_name(&self) -> Option<Name> {
        let (namespace, text) = (self.namespace()?, self.text(FieldName::Name)?.to_owned());
        Some(Name { namespace, vhost: self.vhost().to_owned(), text })
    }

    fn namespace(&self) -> Option<Namespace> {
        Some(match self.kind {
            Kind::Vhost => Namespace::Vhost,
            Kind::User => Namespace::User,
            Kind::Policy | Kind::ClearPolicy => {
                Namespace::Policy { operator: self.is_on(FieldName::Operator) }
            }
            Kind::Upstream => Namespace::Upstream,
            Kind::Shovel => Namespace::Shovel,
            kind => Namespace::Node(kind.node_kind()?),
        })
    }

    pub(super) fn references(&self) -> Vec<Reference<'_>> {
        let (mut found, vhost) = (Found(self.field_references()), self.vhost_slot(FieldName::Vhost));
        let vhost = vhost.as_ref();
        if let Some(namespace) = self.namespace() {
            found.add(namespace, Role::Declaration, vhost, self.slot(FieldName::Name));
            found.add(namespace, Role::Subject, vhost, self.slot(FieldName::Policy));
        }
        self.find_vhosts(&mut found);
        found.0.extend(self.publish_paths().iter().flat_map(keys::PublishPath::queues));
        match self.kind {
            Kind::Policy => {
                found.add_pattern(self.slot(FieldName::Pattern), self.slot(FieldName::ApplyTo), vhost)
            }
            Kind::User => {
                PERMISSIONS.into_iter().for_each(|right| found.add_pattern(self.slot(right), None, vhost))
            }
            Kind::Upstream => {
                let queue =
                    self.part(FieldName::Definition).and_then(|definition| definition.get("queue")?.slot());
                found.add(QUEUE, Role::Mention, self.vhost_slot(FieldName::FromVhost).as_ref(), queue);
            }
            Kind::Keep => kept::find(self, &mut found),
            _ => {}
        }
        self.part(FieldName::Headers)
            .into_iter()
            .flat_map(Part::items)
            .for_each(|table| found.add_deaths(table, vhost));
        for (namespace, name) in self.slot(FieldName::Refusal).iter().flat_map(embedded::in_refusal) {
            let is_placed = self.has(FieldName::Node) && namespace != Namespace::Vhost;
            found.add(namespace, Role::Mention, vhost.filter(|_| is_placed), [name]);
        }
        found.0
    }

    /// The names that are the whole of a field's value, or items of its list.
    fn field_references(&self) -> Vec<Reference<'_>> {
        let mut found = Vec::new();
        for field in self.kind.fields() {
            let namespace = match (field.shape, field.name) {
                (Shape::Reference(kind) | Shape::Node(&[kind, ..]), _) => Namespace::Node(kind),
                (Shape::Name, FieldName::User | FieldName::UserId) => Namespace::User,
                (Shape::Name, FieldName::Upstream) => Namespace::Upstream,
                _ => continue,
            };
            let is_subject = field.required || (field.name == FieldName::Node && !self.is_heading());
            let is_direct_reply = |item: &Part| {
                field.name == FieldName::ReplyTo && item.value.as_text() == Some(DIRECT_REPLY_TO)
            };
            for item in self.parts(field).flat_map(Part::items).filter(|item| !is_direct_reply(item)) {
                found.extend(item.slot().map(|name| Reference {
                    namespace: if let Literal::Node(kind, _) = item.value {
                        Namespace::Node(*kind)
                    } else {
                        namespace
                    },
                    name,
                    vhost: self.vhost_slot(field.vhost_field),
                    role: if is_subject { Role::Subject } else { Role::Target },
                    field: Some(field),
                }));
            }
        }
        found
    }

    fn find_vhosts<'a>(&'a self, found: &mut Found<'a>) {
        let is_about_all = self.kind.field(FieldName::Node).is_some() && !self.has(FieldName::Node);
        for field in self.kind.fields().iter().filter(|field| field.name.is_vhost()) {
            let is_implied = field.default.is_some() && !is_about_all;
            let name = if is_implied { self.vhost_slot(field.name) } else { self.slot(field.name) };
            found.0.extend(name.map(|name| Reference {
                namespace: Namespace::Vhost,
                name,
                vhost: None,
                role: if is_about_all || self.is_heading() { Role::Target } else { Role::Subject },
                field: Some(field),
            }));
        }
    }

    /// Whether it starts a step of a script, and so stays when the node that it points at goes.
    fn is_heading(&self) -> bool {
        self.kind.field(FieldName::Fresh).is_some()
    }

    /// The words that the statement's prose puts in backticks. Any of them may be a name, of any kind.
    pub(super) fn code_in_prose(&self) -> Vec<Slot<'_>> {
        self.slot(FieldName::Text).iter().flat_map(embedded::in_backticks).collect()
    }

    /// This statement, which is in no document, with the key that `renamed` gives for each node that it names.
    pub fn with_nodes_renamed(&self, renamed: &dyn Fn(&NodeKey) -> Option<NodeKey>) -> Self {
        let (mut statement, mut moves) = (self.clone(), Vec::new());
        for reference in self.references() {
            let Some(old) = reference.to_node() else { continue };
            let Some(new) = renamed(&old).filter(|new| *new != old) else { continue };
            statement.write(vec![reference.name.location], &new.name);
            moves.extend(
                reference.vhost.filter(|_| new.vhost != old.vhost).map(|slot| (slot.location, new.vhost)),
            );
        }
        // The vhost is written last and only once, because writing it may remove a field.
        if let Some((location, vhost)) = moves.pop() {
            statement.write(vec![location], &vhost);
        }
        statement
    }
}
