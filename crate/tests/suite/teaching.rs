//! Every item in lessons/ tells the truth, and the format and judge do what docs/teaching.md says.

use expect_test::expect;
use warren::broker::Version;
use warren::scenario::{Document, Edit, FieldName, Kind, Literal, Statement};
use warren::teaching::{Activity, Answer, Genre, Item, Scene, Step, Text};
use warren::text::Language;

const SAMPLE: &str = include_str!("../formats/lesson.warren");

fn read(text: &str) -> Item {
    Item::read(&Document::parse(text)).unwrap()
}

/// Runs `check` on each item that ships, and fails with all that it reports.
pub fn check_all(check: impl Fn(&Document, &Item) -> Vec<String> + Sync) {
    let wrong = report_all(check);
    assert!(wrong.is_empty(), "\n{wrong}");
}

/// A line for each thing that `check` reports of an item that ships.
pub fn report_all(check: impl Fn(&Document, &Item) -> Vec<String> + Sync) -> String {
    let report = |entry: std::fs::DirEntry| -> Vec<String> {
        let document = Document::parse(std::fs::read_to_string(entry.path()).unwrap());
        let found = Item::read(&document)
            .map_or_else(|found| vec![found.to_string()], |item| check(&document, &item));
        found.iter().map(|found| format!("{}: {found}\n", entry.file_name().display())).collect()
    };
    // These are the longest tests, and on one thread each would leave the other cores idle at the end.
    let mut wrong: Vec<String> = std::thread::scope(|scope| {
        let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../lessons")).unwrap();
        let threads: Vec<_> = entries.map(|entry| scope.spawn(|| report(entry.unwrap()))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    wrong.sort();
    wrong.concat()
}

#[test]
fn every_claim_holds_and_every_task_fails_until_it_is_fixed() {
    check_all(|document, item| item.audit(document).iter().map(ToString::to_string).collect());
}

#[test]
fn every_item_runs_on_the_latest_version_unless_a_step_names_another() {
    check_all(|document, item| {
        let unnamed = item.steps.iter().filter(|step| {
            let version = step.start.scene.document().scenario().version;
            let is_named = |text: &str| text.contains(version.name());
            version != Version::LATEST
                && !(is_named(&step.text.original) && step.text.chinese.as_deref().is_some_and(is_named))
        });
        let opening = (document.scenario().version != Version::LATEST).then_some(1);
        let lines = opening.into_iter().chain(unnamed.map(|step| step.start.line));
        lines.map(|line| format!("line {line}: runs on an older version, and does not say so")).collect()
    });
}

#[test]
fn every_item_is_whole_short_and_in_both_languages() {
    check_all(|_, item| {
        let mut texts: Vec<&Text> = vec![&item.title, &item.summary];
        let mut wrong = Vec::new();
        for step in &item.steps {
            texts.extend([&step.text].into_iter().chain(&step.hints).chain(&step.because));
            texts.extend(step.goals.iter().map(|goal| &goal.text));
            let is_whole = !step.start.claims.is_empty()
                && (step.activity == Activity::Watch || step.because.is_some())
                && (step.activity != Activity::Task || !(step.fixes.is_empty() || step.hints.is_empty()));
            wrong.extend(
                (!is_whole).then(|| format!("line {}: lacks a claim, reason, hint or fix", step.start.line)),
            );
        }
        for text in texts {
            let code = |text: &str| text.matches('`').count();
            let chinese = text
                .chinese
                .as_deref()
                .filter(|chinese| chinese.contains(|letter| ('一'..='鿿').contains(&letter)));
            if text.original.len() > 260
                || chinese.is_none_or(|chinese| (code(chinese) + code(&text.original)) % 2 == 1)
            {
                wrong.push(format!("too long, or not translated: {}", text.original));
            }
        }
        let expected = match item.genre {
            Genre::Lesson => item.steps.iter().any(|step| step.activity != Activity::Watch),
            Genre::Incident => item.steps[0].activity == Activity::Task && item.steps[0].pointed.is_none(),
            Genre::Myth => item.steps[0].answer().is_some() && item.truth.is_some(),
        };
        wrong.extend((!expected).then(|| "does not ask what its kind should".to_owned()));
        wrong
    });
}

/// Ways to make a symptom go away without fixing anything.
fn cheats(scene: &Scene) -> Vec<String> {
    let rewritten = |change: &dyn Fn(&Statement) -> Option<Statement>| -> String {
        scene.statements().iter().filter_map(change).map(|line| format!("{line}\n")).collect()
    };
    let is_traffic = |line: &Statement| matches!(line.kind, Kind::Producer | Kind::Publish);
    let set = |field: FieldName, value: &'static str| {
        rewritten(&|line| match line.kind {
            Kind::Producer => Some(line.clone().with(field, Literal::text(value))),
            _ => Some(line.clone()).filter(|line| !is_traffic(line)),
        })
    };
    let mut cheats = vec![
        rewritten(&|line| Some(line.clone()).filter(|line| !is_traffic(line))),
        set(FieldName::Count, "0"),
        set(FieldName::Rate, "1/1h"),
    ];
    for producer in scene.statements().iter().filter(|line| line.kind == Kind::Producer) {
        for (field, value) in [
            (FieldName::Exchanges, None),
            (FieldName::User, Some("nobody")),
            (FieldName::Vhost, Some("nowhere")),
        ] {
            let mut silenced = producer.clone();
            silenced.set(field, value.map(Literal::text));
            cheats.push(rewritten(&|line| Some(if line == producer { &silenced } else { line }.clone())));
        }
    }
    for queue in scene.statements().iter().filter(|line| line.kind == Kind::Queue) {
        let (name, vhost) = (queue.get(FieldName::Name).unwrap(), queue.vhost());
        let purges = (1..60).map(|second| format!("at {second}s purge {name} vhost={vhost}\n"));
        cheats.push(format!("{scene}{}", purges.collect::<String>()));
    }
    cheats
}

#[test]
fn no_task_is_passed_by_removing_throttling_or_purging_the_traffic() {
    check_all(|_, item| {
        let mut passed = Vec::new();
        for step in item.steps.iter().filter(|step| step.activity == Activity::Task) {
            let scenes = [&step.start].into_iter().chain(&step.fixes).flat_map(|trial| cheats(&trial.scene));
            passed.extend(scenes.filter(|cheat| step.judge(&Document::parse(cheat)).passes()));
        }
        passed
    });
}

#[test]
fn no_task_is_passed_by_queues_that_throw_their_messages_away() {
    check_all(|_, item| {
        let mut passed = Vec::new();
        for step in item.steps.iter().filter(|step| step.activity == Activity::Task) {
            for (field, value) in
                [(FieldName::MaxLength, "0"), (FieldName::MaxLength, "1"), (FieldName::Ttl, "0s")]
            {
                let capped = step.start.scene.statements().iter().map(|line| match line.kind {
                    Kind::Queue => format!("{}\n", line.clone().with(field, Literal::text(value))),
                    _ => format!("{line}\n"),
                });
                passed.extend(
                    Some(capped.collect::<String>())
                        .filter(|cheat| step.judge(&Document::parse(cheat)).passes()),
                );
            }
        }
        passed
    });
}

#[test]
fn the_first_stored_format_keeps_its_meaning() {
    let item = read(SAMPLE);
    assert_eq!(item.audit(&Document::parse(SAMPLE)), []);
    assert_eq!(item.title.say(Language::Chinese), "付款去哪了");
    assert_eq!(item.summary.say(Language::Chinese), item.summary.original);
    assert_eq!(item.steps[0].answer(), Some((5_000_000, Answer::Number(2))));
    expect![[r#"
        exchange orders topic
        queue billing

        bind orders -> billing order.paid
        bind orders -> billing order.*.paid

        producer shop -> orders key=[order.paid, order.eu.paid] count=4
        consumer biller <- billing
    "#]]
    .assert_eq(&item.steps[2].start.scene.to_string());
    let untidy = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n\r\n").replace("\ntask", "\n\tTASK"));
    assert_eq!(read(&untidy).steps[2].start.scene.to_string(), item.steps[2].start.scene.to_string());
}

#[test]
fn a_timed_step_goes_on_from_the_one_before_unless_its_past_differs() {
    let story = |steps: &str| read(&format!("queue q\nproducer p -> \"\" key=q\nlesson L\n{steps}")).steps;
    let runs = |steps: &str| -> Vec<_> {
        let seconds = |time| time / 1_000_000;
        story(steps).iter().map(|step| (seconds(step.from), step.moment().map(seconds))).collect()
    };
    assert_eq!(runs("at 2s step a\nAT 5s Step b\nstep c"), [(0, Some(2)), (2, Some(5)), (0, None)]);
    for (second, expected) in [
        ("at 2s step b", (2, Some(2))),
        ("at 1s step b", (0, Some(1))),
        ("at 5s step b fresh", (0, Some(5))),
        ("at 5s step b\nqueue q ttl=1s", (0, Some(5))),
        ("at 5s step b\nat 2s purge q", (0, Some(5))),
        ("at 5s step b\nat 3s purge q\nnote n\nat 1s expect published=2", (2, Some(5))),
        ("predict b\nat 4s expect published=5", (2, Some(4))),
    ] {
        assert_eq!(runs(&format!("at 2s step a\n{second}"))[1], expected, "{second}");
    }
    assert_eq!(
        runs("predict a\nat 1s expect published=2\npredict b\nat 4s expect published=5")[1],
        (0, Some(4))
    );
    let steps = story("at 2s step a\nat 1s purge q\nat 5s step b\nstep c");
    assert_eq!(
        Vec::from_iter(steps.iter().map(|step| step.start.scene.to_string().contains("purge"))),
        [true, true, false]
    );
}

#[test]
fn the_audit_finds_a_message_or_a_knob_that_a_step_lacks() {
    let text = "queue q\nproducer p -> \"\" key=q\nlesson L\nat 2s step a message=2 knobs=p.rate\nat 2s step b message=3\nstep c knobs=x.rate";
    let found = read(text).audit(&Document::parse(text));
    assert_eq!(Vec::from_iter(found.iter().map(|found| found.line)), [5, 6]);
}

#[test]
fn a_note_is_drawn_only_in_its_time() {
    let document =
        Document::parse("queue q\nat 2s note queue q a until=4s\nnote b until=1s\nat 3s note c until=3s");
    assert_eq!(Vec::from_iter(document.diagnostics().iter().map(|found| found.line)), [4]);
    let mut run = warren::simulation::Simulation::new(document.scenario());
    let mut diagram = warren::diagram::Diagram::of(&run);
    for (second, notes, changes) in [(0, 1, false), (1, 0, true), (2, 1, true), (3, 1, false), (4, 0, true)] {
        run.advance_within(second * 1_000_000, 100);
        assert_eq!(diagram.is_behind(&run), changes, "at {second} s");
        diagram = warren::diagram::Diagram::of(&run);
        assert_eq!(diagram.callouts.len(), notes, "at {second} s");
    }
}

#[test]
fn a_script_is_no_part_of_the_scenario_and_survives_its_edits() {
    let document = Document::parse(SAMPLE);
    assert!(document.scenario().consumers.is_empty() && document.scenario().expectations.is_empty());
    let added = Statement::new(Kind::Exchange).with(FieldName::Name, Literal::text("x"));
    let edited = Document::parse("queue q\nlesson L\nstep s\n").edit(&Edit::Add(added)).unwrap();
    assert_eq!(edited.document.text(), "queue q\nexchange x\nlesson L\nstep s\n");
}

#[test]
fn the_judge_names_the_rule_that_a_change_breaks() {
    let item = read(SAMPLE);
    let task: &Step = &item.steps[1];
    let fixed = task.fixes[0].scene.to_string();
    let attempts = [
        fixed.replace("count=4", "count=4 rate=1/s") + "at 1s expect published=99",
        fixed.replace("count=4", "count=40"),
        fixed.replace("order.eu.paid]", "order.paid]"),
        fixed.replace("producer shop", "// "),
        format!("{fixed}producer extra -> orders"),
        format!("{fixed}at 9s purge billing"),
        format!("{fixed}oops"),
        format!("{fixed}rabbitmq 4.3"),
    ];
    let violations = attempts
        .map(|text| task.judge(&Document::parse(text)).violation.map_or("", |violation| violation.code()));
    assert_eq!(
        violations,
        [
            "",
            "keep_setting",
            "keep_setting",
            "keep_producer",
            "no_new_producer",
            "keep_events",
            "text_has_errors",
            "keep_version"
        ]
    );
}

#[test]
fn a_goal_that_is_not_met_says_what_became_of_which_message() {
    let told = |file: &str, changes: &[(&str, &str)]| {
        let item = read(
            &std::fs::read_to_string(format!("{}/../lessons/{file}.warren", env!("CARGO_MANIFEST_DIR")))
                .unwrap(),
        );
        let task = item.steps.iter().find(|step| step.activity == Activity::Task).unwrap();
        let text =
            changes.iter().fold(task.start.scene.to_string(), |text, (old, new)| text.replacen(old, new, 1));
        let judgement = task.judge(&Document::parse(text));
        let goals =
            judgement.goals.iter().map(|goal| goal.as_ref().map_or("Met.".to_owned(), ToString::to_string));
        goals.chain(judgement.violation.iter().map(ToString::to_string)).collect::<Vec<_>>().join(" | ")
            + "\n"
    };
    let reports = [
        told("incident-10-empty-dead-letter-queue", &[]),
        told("incident-09-busy-worker", &[("requeue", "hold"), ("prefetch=1", "prefetch=2")]),
        told("incident-11-traffic-explodes", &[]),
        told("incident-07-payments-lag", &[("consumer worker", "consumer w"), ("400ms", "10ms")]),
        told("incident-07-payments-lag", &[("consumer worker", "consumer idler <- work\nconsumer worker")]),
        told("incident-06-cannot-bind", &[("read=^reports", "read=.*")]),
        told("lesson-10-acknowledgements", &[]),
        told("lesson-18-priority", &[("ana <- tickets", "ana <- tickets prefetch=1")]),
        told("lesson-20-temporary-queues", &[("bind news -> session", "")]),
    ];
    expect![[r#"
        Message 2 from shop (order.disputed) is dropped at dlx: no binding matched the dead letter. | Met.
        Met. | Message 1 from legacy (garbled) stays unacked with worker for ever. | Message 1 from legacy (garbled) stays unacked with worker for ever.
        Message 1 from shop (order) goes round for ever. | Message 1 from shop (order) goes round for ever.
        Message 1 from checkout (payment) takes only 10ms, and should take at least 400ms. | Met. | That is not yours to change: put back “Work time” on w.
        Message 1 from checkout (payment) takes only 0s, and should take at least 400ms. | Met. | idler gets the same jobs as worker, so give it the same “Work time”.
        Met. | Met. | This goal tries more than the stage shows. The broker should refuse payroll-reader with “ACCESS_REFUSED”, and does not.
        Message 3 from app (jobs) is lost: worker acks it automatically, and never finishes it.
        Message 1 from urgent (urgent) takes 18.5s, and should take at most 4.5s. | Met.
        At 3s, the number of acked messages for viewer is 0. It should be 6. | At 64s, session exists, and should not.
    "#]].assert_eq(&reports.concat());
}

#[test]
fn an_author_is_told_what_is_wrong_and_where() {
    let report = |script: &str| {
        let document = Document::parse(format!("queue q\n{script}"));
        let found = Item::read(&document).map_or_else(|found| vec![found], |item| item.audit(&document));
        found.iter().map(|found| format!("{found}\n")).collect::<String>()
    };
    let scripts = [
        "step s",
        "lesson a\nmyth b",
        "lesson a\nhint h",
        "lesson a\nstep s\nfix",
        "lesson a\nstep s\nzh 一\nzh 二",
        "lesson a\nstep s\n- queue other",
        "lesson a\nstep s\nqueue r ttl=soon",
        "lesson a\npredict p",
        "lesson a\ntask t\ngoal g",
        "lesson a\ntask t\neach",
        "lesson a\ntask t\ngoal g\neach ends=soon",
        "lesson a\ntask t\ngoal g\neach key=k\nfix",
        "lesson a\nstep queue other s\nat 1s expect pending=1 key=k\nat 1s expect queue q headers={a=1}",
        "lesson a\ntask t\nlock speed\ngoal g\nat 1s expect ready=0\nfix\n- queue q\nconsumer c <- q\nwrong",
        &format!("lesson a{}", "\nstep s".repeat(65)),
    ];
    expect![[r#"
        line 2, column 1: step belongs below a lesson, incident or myth line. Write it like this: lesson "Topic exchanges"
        line 3, column 1: myth cannot stand here. A file holds one lesson, incident or myth.
        line 3, column 1: hint cannot stand here. Put it below: step, predict, task.
        line 4, column 1: fix cannot stand here. Put it below: task.
        line 5, column 1: zh cannot stand here. Put it below: step, predict, task, goal, hint, because.
        line 4, column 3: The scene has no such line. Write it as it stands above.
        line 4, column 13: ttl cannot be soon. Write it like this: 250ms, 10s, 5min
        line 3, column 1: This predict has no expect. Add a line like: at 10s expect queue billing ready=0 acked>=5
        line 3, column 1: This goal has no expect. Add a line like: at 10s expect queue billing ready=0 acked>=5
        line 4, column 1: each cannot stand here. Put it below: goal.
        line 5, column 11: ends cannot be soon. Use one of: done, waiting.
        line 6, column 1: No such message is sent. Change the claim, or the scene.
        line 4, column 1: Expected pending=1 key=k, but found 0. Change the claim, or the scene.
        line 5, column 1: Expected headers={a=1}, but it does not exist. Change the claim, or the scene.
        line 3, column 1: other is not in this step's scene. Correct the name, or add it to the scene.
        line 3, column 1: Nothing here has a setting called speed. Add a line like: lock producer shop key
        line 3, column 1: This task is done before the reader starts. Add a goal or a lock line.
        line 7, column 1: There is no queue called q. Add the line: queue q
        line 10, column 1: This wrong fix passes. Add a goal or a lock line.
        line 2, column 1: This lesson is too long. Keep to 2000 statements and 64 steps and fixes.
    "#]].assert_eq(&scripts.map(report).concat());
}

#[test]
fn a_task_about_totals_may_be_solved_by_a_faster_consumer() {
    let text = r#"queue jobs
producer app -> "" key=jobs rate=2/s count=10
consumer slow <- jobs prefetch=1 work=3s
lesson "Keep up"
task "Get the jobs done."
  goal "All are done"
    at 8s expect acked=10
  fix
    consumer fast <- jobs prefetch=1 work=100ms"#;
    let problems = |text: &str| read(text).audit(&Document::parse(text)).len();
    assert_eq!(problems(text), 0);
    assert_eq!(problems(&text.replace("at 8s expect acked=10", "each ends=done within=4s")), 1);
}
