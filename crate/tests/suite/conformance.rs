//! Replays what RabbitMQ did, comparing as tests/oracle/check.mjs does.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use warren::broker::{Broker, Request, Version};

const OUTCOME_FIELDS: &str = "error confirm returned messages consumers message deliveries cancelled";
const MESSAGE_FIELDS: &str = "consumer delivery_tag body exchange routing_key redelivered priority expiration persistent headers \
     without_headers delivery_mode content_type content_encoding correlation_id reply_to message_id timestamp type user_id app_id cluster_id";

fn only(fields: &str, object: &Value) -> Value {
    let is_empty = |value: &Value| [json!(null), json!(false), json!([]), json!({})].contains(value);
    fields.split(' ').map(|name| (name, object[name].clone())).filter(|(_, value)| !is_empty(value)).collect()
}

fn items<'a>(object: &'a mut Value, field: &str) -> &'a mut [Value] {
    object.get_mut(field).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

fn make_plain(message: &mut Value, with_mode: bool) {
    if !with_mode {
        message["delivery_mode"] = Value::Null;
    }
    if let Some(headers) = message.get_mut("headers") {
        for death in items(headers, "x-death").iter_mut().filter_map(Value::as_object_mut) {
            death.remove("time");
        }
        headers.as_object_mut().unwrap().remove("x-received-from");
    }
    *message = only(MESSAGE_FIELDS, message);
}

/// An integer's width is the client library's choice, not the broker's.
fn without_widths(text: &str) -> String {
    let pieces = text.split_inclusive(|character: char| !character.is_alphanumeric());
    pieces
        .map(|piece| match piece.trim_end_matches(|character: char| !character.is_alphanumeric()) {
            width @ ("byte" | "short" | "signedint" | "long") => piece.replace(width, "int"),
            _ => piece.to_owned(),
        })
        .collect()
}

/// An error's text and the delivery mode are compared only where `recorded` has any.
fn comparable(outcome: &Value, recorded: &Value) -> Value {
    let with_text = recorded["error"]["text"].is_string();
    let mut messages = recorded["deliveries"].as_array().into_iter().flatten().chain([&recorded["message"]]);
    let with_mode = messages.any(|message| message.get("delivery_mode").is_some());
    let make_plain = |message: &mut Value| make_plain(message, with_mode);
    let mut plain = only(OUTCOME_FIELDS, outcome);
    if let Some(error) = plain.get_mut("error") {
        let text = error["text"].as_str().filter(|_| with_text).map(without_widths);
        *error = json!({ "code": error["code"], "text": text });
    }
    plain.get_mut("message").map(make_plain);
    items(&mut plain, "deliveries").iter_mut().for_each(make_plain);
    items(&mut plain, "deliveries").sort_by_key(|delivery| delivery["consumer"].to_string());
    items(&mut plain, "cancelled").sort_by_key(Value::to_string);
    plain
}

fn first_difference(case: &Value, version: Version) -> Option<String> {
    let mut broker = Broker::with_version(version);
    if case["plugins"] != true {
        broker = broker.without_plugins();
    }
    case["steps"].as_array().unwrap().iter().enumerate().find_map(|(index, step)| {
        let request: Request = serde_json::from_value(step["command"].clone()).unwrap();
        let expected = comparable(&step["outcome"], &step["outcome"]);
        let actual = comparable(&serde_json::to_value(broker.apply(request)).unwrap(), &step["outcome"]);
        assert_eq!(
            broker.counters().accounted_for(),
            broker.counters().copies,
            "{} step {index}",
            case["name"]
        );
        let (name, command) = (&case["name"], &step["command"]);
        (actual != expected)
            .then(|| format!("{name} step {index}: {command}\n  RabbitMQ {expected}\n  engine   {actual}"))
    })
}

fn cases_in(folder: &Path) -> BTreeMap<String, Value> {
    let files = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let text: String = files
        .filter(|path| path.extension() == Some("jsonl".as_ref()))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let cases = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    cases.map(|case| (case["name"].as_str().unwrap().to_owned(), case)).collect()
}

/// A case holds for every version, unless that version's folder has one of the same name. `WARREN_CASES` names
/// another folder of recordings.
fn replay_cases(version: Version) {
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases");
    let folder = std::env::var_os("WARREN_CASES").map_or(committed, PathBuf::from);
    let mut cases = cases_in(&folder);
    cases.extend(cases_in(&folder.join(version.name())));
    assert!(!cases.is_empty(), "{} has no case for {version}", folder.display());
    let differences: Vec<_> = cases.values().filter_map(|case| first_difference(case, version)).collect();
    assert!(
        differences.is_empty(),
        "{}\n{} of {} cases differ",
        differences.join("\n"),
        differences.len(),
        cases.len()
    );
}

#[test]
fn every_case_passes_on_4_3() {
    replay_cases(Version::V4_3);
}

#[test]
fn every_case_passes_on_4_2() {
    replay_cases(Version::V4_2);
}

#[test]
fn every_case_passes_on_3_13() {
    replay_cases(Version::V3_13);
}
