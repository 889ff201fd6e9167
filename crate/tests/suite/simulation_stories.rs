//! Plays each scenario in tests/stories, whose `expect` lines say what must happen.

use std::rc::Rc;

use expect_test::expect;
use warren::scenario::Document;
use warren::simulation::{Simulation, verdicts};

fn failures(text: &str, steps: u64) -> String {
    let document = Document::parse(text);
    let scenario = Rc::clone(
        Simulation::checked(&document).unwrap_or_else(|found| panic!("{found}\n{text}")).scenario(),
    );
    let judged = verdicts(&scenario, steps);
    assert!(!judged.is_empty(), "nothing is expected of\n{text}");
    judged
        .iter()
        .flat_map(|verdict| verdict.failures.iter().map(|failure| format!("{}: {failure}\n", verdict.line)))
        .collect()
}

#[test]
fn every_story_goes_as_it_says() {
    let mut wrong = String::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stories")).unwrap() {
        let path = entry.unwrap().path();
        for failure in failures(&std::fs::read_to_string(&path).unwrap(), u64::MAX).lines() {
            wrong += &format!("{}:{failure}\n", path.display());
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn an_unmet_expectation_says_what_was_found() {
    let text = "queue q\nqueue gone\nproducer p -> \"\" key=q\nat 0s delete queue gone\n\
                at 1s expect queue q ready > 2 keys=[q] exists=false enqueued=2\nat 1s expect queue gone ready=0\n\
                at 1s expect dropped>=1 reason=expired refusal=LOCKED\nat 1h expect published>0";
    expect![[r#"
        5: Expected ready>2, but found 2.
        5: Expected keys=[q], but found [q, q].
        5: Expected exists=false, but found true.
        6: Expected ready=0, but it does not exist.
        7: Expected dropped>=1 reason=expired, but found 0.
        7: Expected refusal=LOCKED, but found [].
        8: The run is too long to reach this line.
    "#]]
    .assert_eq(&failures(text, 100));
}

#[test]
fn an_expectation_that_could_never_be_judged_is_an_error() {
    let codes = ["expect", "expect queue q failed=1", "expect reason=expired", "expect ready>"]
        .map(|claim| Document::parse(format!("queue q\nat 1s {claim}")).diagnostics()[0].problem.code());
    assert_eq!(codes, ["expects_nothing", "not_counted_here", "needs_other", "bad_value"]);
}
