//! `warren check` for a team: accepting what is known, and the formats of the report.

use expect_test::expect;
use serde_json::{Value, json};
use warren::cli::Status;

use crate::cli::{as_json, with_files};

const ONE: &str = "queue a ttl=1s dlx=gone\n";
const TWO: &str = "queue b ttl=1s dlx=gone\n\nqueue a ttl=2s dlx=gone\n";

/// The subjects of the faults and errors that are reported.
fn failing(arguments: &[&str], files: &[(&str, &str)]) -> Vec<String> {
    let output = with_files(&[&["check", "--json"], arguments].concat(), files);
    let report = as_json(&output);
    let problems = report["problems"].as_array().unwrap().iter();
    let failing = problems.filter(|problem| problem["severity"] == "fault" || problem["severity"] == "error");
    let mut names: Vec<_> = failing
        .flat_map(|problem| problem["subjects"].as_array().unwrap())
        .map(|subject| subject["name"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(output.status, if names.is_empty() { Status::Passed } else { Status::Failed });
    names.sort();
    names
}

#[test]
fn a_comment_accepts_its_rule_for_its_statement_alone() {
    for (text, left) in [
        (
            "queue a ttl=1s dlx=gone // accept missing_exchange: the app declares it\nqueue b ttl=1s dlx=gone",
            &["queue b"][..],
        ),
        (
            "// Accept idle_policy, missing_exchange\r\n// Why.\r\nqueue a ttl=1s dlx=gone\r\nqueue b ttl=1s dlx=gone",
            &["queue b"],
        ),
        ("queue a ttl=1s dlx=gone\nqueue b ttl=1s dlx=gone\n// accept-all missing_exchange", &[]),
        ("queue a ttl=1s dlx=gone // accept idle_policy: not, missing_exchange", &["queue a"]),
        ("queue a ttl=1s dlx=gone dlx-key=\"// accept missing_exchange\"", &["queue a"]),
        ("queue a ttl=soon // accept bad_value", &[""]),
    ] {
        assert_eq!(failing(&["f"], &[("f", text)]), left, "{text}");
    }
}

#[test]
fn since_reports_only_what_is_new_in_either_format() {
    let definitions = with_files(&["convert", "f"], &[("f", ONE)]).stdout;
    for old in [ONE, &definitions] {
        assert_eq!(failing(&["new", "--since", "old"], &[("old", old), ("new", TWO)]), ["queue b"]);
    }
    let grown = format!("{ONE}queue fresh ttl=1s dlx=gone");
    let report = with_files(&["check", "new", "--since", "old"], &[("old", ONE), ("new", &grown)]).stdout;
    assert!(
        report.starts_with("new:2: fault: ") && report.lines().next().unwrap().contains("fresh"),
        "{report}"
    );
    let unchanged = with_files(&["check", "new", "--since", "old"], &[("old", TWO), ("new", ONE)]);
    assert_eq!((unchanged.status, &*unchanged.stdout), (Status::Passed, "No new problems. Accepted: 1.\n"));
    assert_eq!(failing(&["f", "--since", "f"], &[("f", "queue a ttl=soon")]), [""]);
    assert_eq!(
        with_files(&["check", "new", "--since", "old"], &[("old", ""), ("new", ONE)]).status,
        Status::CouldNotRun
    );
}

#[test]
fn a_baseline_accepts_what_it_lists_and_nothing_worse() {
    let written = with_files(&["check", "f", "--format", "baseline"], &[("f", ONE)]);
    assert_eq!(written.status, Status::Passed);
    assert!(written.stdout.ends_with("\nfault missing_exchange queue a\n"), "{}", written.stdout);
    let saved_on_windows = format!("\u{feff}{}", written.stdout.replace('\n', " \r\n"));
    for (baseline, left) in [
        (&*written.stdout, &["queue b"][..]),
        (&saved_on_windows, &["queue b"]),
        ("fault missing_exchange", &[]),
        ("risk missing_exchange queue a", &["queue a", "queue b"]),
    ] {
        assert_eq!(
            failing(&["f", "--baseline", "known"], &[("f", TWO), ("known", baseline)]),
            left,
            "{baseline}"
        );
    }
    let broken = with_files(&["check", "f", "--baseline", "known"], &[("f", TWO), ("known", "\nqueue a")]);
    assert!(broken.status == Status::CouldNotRun && broken.stderr.contains("known: Line 2"), "{broken:?}");
}

#[test]
fn json_has_every_subject_with_its_line_in_a_definitions_file() {
    let queue = |index| {
        let arguments = json!({"x-message-ttl": 1, "x-dead-letter-exchange": "gone"});
        json!({"name": format!("q{index}"), "vhost": "/", "arguments": arguments}).to_string()
    };
    let queues: Vec<_> = (0..300).map(queue).collect();
    let binding = json!({"source": "nowhere", "destination": "q0", "vhost": "/"});
    let file =
        format!("\u{feff}{{\"bindings\": [\r\n{binding}],\r\n\"queues\": [\r\n{}]}}", queues.join(",\r\n"));
    let report = as_json(&with_files(&["check", "f", "--json"], &[("f", &file)]));
    let subjects_of = |rule: &str| -> Vec<Value> {
        let problems =
            report["problems"].as_array().unwrap().iter().filter(|problem| problem["rule"] == rule);
        problems.flat_map(|problem| problem["subjects"].as_array().unwrap().clone()).collect()
    };
    assert_eq!(subjects_of("refused"), [json!({"name": "bind nowhere -> q0", "line": 2})]);
    let expected = (0..300).map(|index| json!({"name": format!("queue q{index}"), "line": index + 4}));
    assert_eq!(subjects_of("missing_exchange"), expected.collect::<Vec<_>>());
}

#[test]
fn sarif_places_each_result_and_escapes_its_message() {
    let files = [("./my dir/a#.warren", "\nqueue a ttl=1s dlx=\"[{0}](1)\"")];
    let output = with_files(&["check", files[0].0, "--format", "sarif"], &files);
    let log = as_json(&output);
    let result = &log["runs"][0]["results"][0];
    assert_eq!(
        (output.status, &log["version"], &result["level"]),
        (Status::Failed, &json!("2.1.0"), &json!("error"))
    );
    assert_eq!(log["runs"][0]["tool"]["driver"]["rules"], json!([{"id": result["ruleId"]}]));
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "my%20dir/a%23.warren"}, "region": {"startLine": 2}})
    );
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[{{0}}\](1)"), "{result}");
}

#[test]
fn markdown_keeps_what_users_wrote_in_code_spans() {
    let file = json!({"exchanges": [{"name": "`@all <b>\t![x](y)", "vhost": "/"}]}).to_string();
    expect![[r###"
        ## Warren

        Errors: 1. Faults: 0. Risks: 0. Advice: 0.

        - **error** `refused`: RabbitMQ would refuse
          - It has no `type`.
          - `*a*:1` `` exchange "`@all <b>\t![x](y)" ``
    "###]]
    .assert_eq(&with_files(&["check", "*a*", "--format", "markdown"], &[("*a*", &file)]).stdout);
}

#[test]
fn what_has_no_effect_or_cannot_keep_up_is_advice() {
    let queue =
        |rest| format!(r#"{{"queues": [{{"name": "q", "durable": true, "auto_delete": false, {rest}}}]}}"#);
    for (text, said) in [
        (queue(r#""args": {"x-message-ttl": 5}"#), "RabbitMQ ignores the key args here. [ignored_key]"),
        (queue(r#""type": "quorum""#), "[ignored_key]"),
        ("// accept idle_polcy\nqueue q".into(), "The nearest is idle_policy. [unknown_rule]"),
        ("queue q\nproducer p -> \"\" key=q rate=5/s\nconsumer c <- q work=1s".into(), "[growing_queue]"),
    ] {
        let output = with_files(&["check", "f", "--strict"], &[("f", &text)]);
        assert_eq!(output.status, Status::Passed);
        assert!(output.stdout.starts_with("f:1: advice: ") && output.stdout.contains(said), "{output:?}");
    }
}

#[test]
fn json_that_is_no_object_is_not_called_invalid() {
    let output = with_files(&["check", "f"], &[("f", "[]")]);
    assert_eq!(output.status, Status::CouldNotRun);
    assert!(output.stderr.contains("This JSON is not a definitions file"), "{output:?}");
}

#[test]
fn the_summary_says_when_fixes_were_not_tried() {
    let says_so = |queues: usize| {
        let text = ONE.to_owned() + &(0..queues).map(|n| format!("queue q{n}\n")).collect::<String>();
        with_files(&["check", "f"], &[("f", &text)]).stdout.contains("too large to try every fix")
    };
    assert_eq!([says_so(1), says_so(5_000)], [false, true]);
}
