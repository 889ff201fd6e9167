use crate::broker::Version;
use crate::scenario::{DEFAULT_VHOST, Literal};
use crate::value::{Table, Value};

/// The lists of a definitions file, in the order in which Warren reads and writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Section {
    Users,
    Vhosts,
    Permissions,
    TopicPermissions,
    GlobalParameters,
    Policies,
    Exchanges,
    Queues,
    Bindings,
    Parameters,
}

/// Where an export lists users. Under `users`, a name without a password would erase that user's password.
const USERS_WITHOUT_PASSWORDS: &str = "users_without_passwords";
/// Where an export lists parameters that lost a secret. Loading one would stop a running shovel of the same name.
const PARAMETERS_WITHOUT_CREDENTIALS: &str = "parameters_without_credentials";
const GLOBAL_PARAMETERS_WITHOUT_CREDENTIALS: &str = "global_parameters_without_credentials";
/// The key that marks such a parameter in a `keep` line.
pub(super) const CREDENTIALS_REMOVED: &str = "credentials_removed";
/// What `keep` calls the top level of the file.
pub(super) const FILE: &str = "file";

/// The top-level keys by which an export of one vhost says so, and names that vhost.
pub const FORMAT_KEY: &str = "rabbitmq_definition_format";
pub const NAME_KEY: &str = "original_vhost_name";

/// What a broker says about itself, and about what it exported.
pub(super) const VERSION_KEYS: [&str; 6] =
    ["rabbit_version", "rabbitmq_version", "product_name", "product_version", FORMAT_KEY, NAME_KEY];

/// The release that a file's top-level keys name.
pub(super) fn release_of(keys: &Table) -> Option<&str> {
    keys.text("rabbitmq_version").or(keys.text("rabbit_version"))
}

pub(super) fn version_of(keys: &Table) -> Version {
    release_of(keys).and_then(Version::nearest).unwrap_or(Version::LATEST)
}

impl Section {
    pub const ALL: [Self; 10] = [
        Self::Users,
        Self::Vhosts,
        Self::Permissions,
        Self::TopicPermissions,
        Self::GlobalParameters,
        Self::Policies,
        Self::Exchanges,
        Self::Queues,
        Self::Bindings,
        Self::Parameters,
    ];

    /// The section's key in the file, what one entry is called, and the keys that tell entries apart.
    fn description(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Users => ("users", "user", &["name"]),
            Self::Vhosts => ("vhosts", "vhost", &["name"]),
            Self::Permissions => ("permissions", "permission", &["user", "vhost"]),
            Self::TopicPermissions => {
                ("topic_permissions", "topic-permission", &["user", "exchange", "vhost"])
            }
            Self::GlobalParameters => ("global_parameters", "global-parameter", &["name"]),
            Self::Policies => ("policies", "policy", &["name", "vhost"]),
            Self::Exchanges => ("exchanges", "exchange", &["name", "vhost"]),
            Self::Queues => ("queues", "queue", &["name", "vhost"]),
            Self::Bindings => (
                "bindings",
                "bind",
                &["source", "destination_type", "destination", "routing_key", "arguments", "vhost"],
            ),
            Self::Parameters => ("parameters", "parameter", &["component", "name", "vhost"]),
        }
    }

    pub fn key(self) -> &'static str {
        self.description().0
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.key() == key || section.set_aside_key() == Some(key))
    }

    /// The section that `key` would name if it were spelt otherwise, as `Queues` or `queue` would.
    pub(super) fn misspelt_as(key: &str) -> Option<Self> {
        let letters = |key: &str| key.replace(['_', '-', ' '], "").to_ascii_lowercase();
        let is_near = |section: &Self| {
            let plural = letters(section.key());
            let singular = plural.replace("policies", "policy");
            [&plural, singular.trim_end_matches('s')].contains(&letters(key).as_str())
        };
        Self::ALL
            .into_iter()
            .find(is_near)
            .filter(|section| section.key() != key && section.affects_messages())
    }

    /// Whether its entries can change what becomes of a message.
    pub(super) fn affects_messages(self) -> bool {
        !matches!(self, Self::Users | Self::GlobalParameters)
    }

    /// Whether `key` shows that an object is a definitions file.
    pub(super) fn is_top_level_key(key: &str) -> bool {
        Self::from_key(key).is_some() || VERSION_KEYS.contains(&key)
    }

    /// The key, which RabbitMQ ignores, for entries that would do harm without their secrets.
    pub(super) fn set_aside_key(self) -> Option<&'static str> {
        match self {
            Self::Users => Some(USERS_WITHOUT_PASSWORDS),
            Self::Parameters => Some(PARAMETERS_WITHOUT_CREDENTIALS),
            Self::GlobalParameters => Some(GLOBAL_PARAMETERS_WITHOUT_CREDENTIALS),
            _ => None,
        }
    }

    pub fn identifying_keys(self) -> &'static [&'static str] {
        self.description().2
    }

    /// The broker skips a queue or an exchange that exists, and overwrites the rest.
    pub(crate) fn first_wins(self) -> bool {
        matches!(self, Self::Exchanges | Self::Queues | Self::Bindings)
    }

    /// An entry's name for people, much as a scenario writes it. No two different things share one.
    pub fn subject(self, entry: &Table) -> String {
        let mut subject = self.description().1.to_owned();
        for &key in self.identifying_keys() {
            let lead = match (key, entry.get(key)) {
                ("destination_type", kind) => {
                    let to_exchange = kind.and_then(Value::as_text) == Some("exchange");
                    subject.push_str(if to_exchange { " -> exchange" } else { " ->" });
                    continue;
                }
                (_, None | Some(Value::Null)) => continue,
                ("vhost", Some(Value::Text(vhost))) if vhost == DEFAULT_VHOST => continue,
                ("routing_key" | "arguments", Some(value)) if is_blank(value) => continue,
                ("vhost", _) => " vhost=",
                _ => " ",
            };
            subject.push_str(lead);
            subject.extend(entry.get(key).map(|value| match value {
                Value::Text(text) => Literal::text(text).to_string(),
                other => Literal::from(other).to_string(),
            }));
        }
        subject
    }
}

pub(super) fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Text(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Table(table) => table.is_empty(),
        _ => false,
    }
}
