//! What a parameter's value may hold. No error repeats a URI, which may have a password in it.

use crate::broker::queue::Check;
use crate::broker::{Parameter, erlang};
use crate::value::{Table, Value};

type Field = (&'static str, Check);

const ACK_MODE: Check = Check::OneOf(&["no-ack", "on-publish", "on-confirm"], "");

const UPSTREAM_FIELDS: [Field; 16] = [
    ("ack-mode", ACK_MODE),
    ("bind-nowait", Check::Flag),
    ("channel-use-mode", Check::OneOf(&["multiple", "single"], "")),
    ("consumer-tag", Check::Text),
    ("exchange", Check::Text),
    ("expires", Check::Integer),
    ("max-hops", Check::Integer),
    ("message-ttl", Check::Integer),
    ("prefetch-count", Check::Integer),
    ("queue", Check::Text),
    ("queue-type", Check::OneOf(&["classic", "quorum"], "")),
    ("reconnect-delay", Check::Integer),
    ("resource-cleanup-mode", Check::OneOf(&["default", "never"], "")),
    ("trust-user-id", Check::Flag),
    ("upstream", Check::Text),
    ("uri", Check::Anything),
];

const PROTOCOL: Check = Check::OneOf(&["amqp091", "local"], "");

const SHOVEL_FIELDS: [Field; 27] = [
    ("ack-mode", ACK_MODE),
    ("add-forward-headers", Check::Flag),
    ("add-timestamp-header", Check::Flag),
    ("delete-after", Check::Anything),
    ("dest-add-forward-headers", Check::Flag),
    ("dest-add-timestamp-header", Check::Flag),
    ("dest-exchange", Check::Text),
    ("dest-exchange-key", Check::Text),
    ("dest-predeclared", Check::Flag),
    ("dest-protocol", PROTOCOL),
    ("dest-publish-properties", Check::Anything),
    ("dest-queue", Check::Text),
    ("dest-queue-args", Check::Anything),
    ("dest-uri", Check::Anything),
    ("prefetch-count", Check::Integer),
    ("publish-properties", Check::Anything),
    ("reconnect-delay", Check::Integer),
    ("src-consumer-args", Check::Anything),
    ("src-delete-after", Check::Anything),
    ("src-exchange", Check::Text),
    ("src-exchange-key", Check::Text),
    ("src-predeclared", Check::Flag),
    ("src-prefetch-count", Check::Integer),
    ("src-protocol", PROTOCOL),
    ("src-queue", Check::Text),
    ("src-queue-args", Check::Anything),
    ("src-uri", Check::Anything),
];

pub(super) fn check(parameter: &Parameter) -> Result<(), String> {
    match (parameter.component.as_str(), &parameter.value) {
        ("federation-upstream", value) => check_fields(value, &UPSTREAM_FIELDS, &["uri"]).map(|_| ()),
        ("federation-upstream-set", Value::List(members)) => members
            .iter()
            .try_for_each(|member| check_fields(member, &UPSTREAM_FIELDS, &["upstream"]).map(|_| ())),
        ("federation-upstream-set", _) => Err("an upstream set should be a list".to_owned()),
        ("shovel", value) => check_shovel(check_fields(value, &SHOVEL_FIELDS, &["src-uri", "dest-uri"])?),
        (component, _) => Err(format!("component {component} not found")),
    }
}

fn check_shovel(fields: &Table) -> Result<(), String> {
    let has = |name| fields.get(name).is_some();
    let delete_after = fields.get("src-delete-after").or(fields.get("delete-after"));
    let problem = match delete_after {
        _ if has("src-exchange") && has("src-queue") => "Cannot specify 'src-exchange' and 'src-queue'",
        _ if !has("src-exchange") && !has("src-queue") => "Must specify 'src-exchange' or 'src-queue'",
        _ if has("dest-exchange") && has("dest-queue") => "Cannot specify 'dest-exchange' and 'dest-queue'",
        Some(Value::Integer(_)) if fields.get("ack-mode") == Some(&"no-ack".into()) => {
            "Cannot specify 'no-ack' and numerical 'delete-after'"
        }
        None | Some(Value::Integer(0..)) => return Ok(()),
        Some(Value::Text(when)) if when == "never" || when == "queue-length" => return Ok(()),
        Some(_) => "delete-after should be a number, \"never\" or \"queue-length\"",
    };
    Err(problem.to_owned())
}

fn check_fields<'a>(value: &'a Value, known: &[Field], required: &[&str]) -> Result<&'a Table, String> {
    let Value::Table(fields) = value else { return Err("the value should be an object".to_owned()) };
    if let Some(name) = required.iter().find(|name| fields.get(name).is_none()) {
        return Err(format!("Key \"{name}\" not found"));
    }
    for (name, value) in fields.iter() {
        let (_, check) =
            known.iter().find(|field| field.0 == name).ok_or_else(|| format!("Unrecognised term {name}"))?;
        check.run(value).map_err(|_| format!("{} is not a valid {name}", erlang::term(value)))?;
        if name.ends_with("uri") && first_uri(value).and_then(after_scheme).is_none() {
            return Err(format!("{name} is not a valid URI"));
        }
    }
    Ok(fields)
}

fn first_uri(value: &Value) -> Option<&str> {
    value.as_list().map_or(Some(value), <[Value]>::first)?.as_text()
}

fn after_scheme(uri: &str) -> Option<&str> {
    uri.strip_prefix("amqp://").or(uri.strip_prefix("amqps://"))
}

/// The vhost of this broker that a URI names, or `default` if it names none. Other brokers are not simulated.
pub(crate) fn local_vhost(uri: &Value, default: &str) -> Option<String> {
    let address = after_scheme(first_uri(uri)?)?.split('?').next()?;
    let (authority, path) =
        address.split_once('/').map_or((address, None), |(authority, path)| (authority, Some(path)));
    let host = authority.rsplit('@').next()?;
    if !["", "localhost", "127.0.0.1"].contains(&host.strip_suffix(":5672").unwrap_or(host)) {
        return None;
    }
    match path {
        Some(path) => percent_encoding::percent_decode_str(path).decode_utf8().ok().map(String::from),
        None => Some(default.to_owned()),
    }
}
