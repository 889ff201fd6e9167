//! The report of `check` in SARIF 2.1.0, which code scanning services read.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{text, words};
use crate::commands::{CheckReport, Level, Problem, Subject};
use crate::text::Language;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn log(report: &CheckReport, language: Language) -> Value {
    let rules: BTreeSet<_> = report.problems.iter().map(|problem| problem.rule).collect();
    let rules: Vec<_> = rules.into_iter().map(|rule| json!({ "id": rule })).collect();
    let results: Vec<_> = report.problems.iter().map(|problem| result(problem, language)).collect();
    let notifications: Vec<_> = text::titled(&report.gaps)
        .map(|(title, gap)| {
            json!({
                "descriptor": { "id": title.code() },
                "level": "warning",
                "message": message(&title.say(language)),
                "locations": locations(&gap.file, &gap.subjects),
            })
        })
        .collect();
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Warren", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{
                "executionSuccessful": report.gaps.not_checked.is_empty(),
                "toolExecutionNotifications": notifications,
            }],
            "results": results,
        }],
    })
}

fn result(problem: &Problem, language: Language) -> Value {
    let fix = problem.fix.as_ref().map(|fix| words::fix(fix.phrase.clone()).say(language));
    let sentences =
        [Some(problem.problem.to_string()), problem.detail.as_ref().map(ToString::to_string), fix];
    let mut first = locations(&problem.file, &problem.subjects);
    let others = first.split_off(1);
    json!({
        "ruleId": problem.rule,
        "level": match problem.severity {
            Level::Error | Level::Fault => "error",
            Level::Risk => "warning",
            Level::Advice => "note",
        },
        "message": message(&sentences.into_iter().flatten().collect::<Vec<_>>().join("\n")),
        "locations": first,
        "relatedLocations": others,
        "properties": { "severity": problem.severity },
    })
}

fn locations(file: &str, subjects: &[Subject]) -> Vec<Value> {
    let path = file.replace(std::path::MAIN_SEPARATOR, "/");
    let uri = utf8_percent_encode(path.trim_start_matches("./"), ESCAPED_IN_PATH).to_string();
    let location = |(id, subject): (usize, &Subject)| {
        let mut physical = json!({ "artifactLocation": { "uri": uri } });
        if let Some(line) = subject.line {
            physical["region"] = json!({ "startLine": line });
        }
        json!({ "id": id, "physicalLocation": physical, "logicalLocations": [{ "name": subject.name }] })
    };
    subjects.iter().enumerate().map(location).collect()
}

/// In a message, braces would start a placeholder and square brackets a link.
fn message(text: &str) -> Value {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}
