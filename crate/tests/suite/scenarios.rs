//! Generates small, busy scenarios that use every feature.

use proptest::prelude::*;

/// In a line, `(a|b|)` stands for one of its alternatives.
const TEMPLATE: &str = r#"
seed (1|2|3)
exchange x (direct|topic|fanout|headers) (alternate=y||)
exchange y (direct|topic|fanout) (alternate=x|auto-delete||)
queue a QUEUE
queue b QUEUE
queue c (quorum delivery-limit=1 dlx=x|quorum max-length=2|exclusive server-named|transient expires=1s|single-active|)
(policy m "^[ab]$" max-length=2|policy m . ttl=300ms dlx=y apply-to=queues||)
bind (x|y) -> (a|b|c) KEY
bind (x|y) -> (a|b|c) KEY
bind x -> (a|b|c) KEY (headers={n=1}||)
bind (x|y) -> exchange (x|y) KEY
producer p -> (x|x, y|"") PRODUCER
producer (q|r) -> (x|y|"") PRODUCER
consumer u <- (a|b|a, c) CONSUMER
consumer (v|w) <- (a|b|c) CONSUMER
at (1s|2.5s|4s) ACTION
at (1s|2.5s|5s) ACTION
"#;

const PARTS: [(&str, &str); 6] = [
    (
        "QUEUE",
        r#"(ttl=0s|ttl=400ms|ttl=1s||) (max-length=0|max-length=3||) (overflow=reject-publish|overflow=reject-publish-dlx||) (max-priority=3||) (auto-delete|||) (dlx=x|dlx=y|dlx=none|dlx="" dlx-key=a|dlx="" dlx-key=b|)"#,
    ),
    (
        "PRODUCER",
        "key=(a|[a, b, c]|{a=1, b=2, a.b=1}) rate=(2/s|7/s) (burst=4||) (count=9|) (ttl=[200ms, 2s]||) (priority=[0, 3, 1]|) (headers={n=1}|) (mandatory|) (transient|) STACK (timing=poisson||)",
    ),
    (
        "CONSUMER",
        "prefetch=(0|1|3) work=(50ms|[10ms, 700ms]|1s) (ack=auto|||) fail=(0%|30%|100%) on-fail=(reject|reject|requeue|crash|hold) recover=(0s|1s) (start=1s||) (forward=y|retry=x retry-keys=[a, b]|priority=1|||) STACK (spread=exponential|spread=long-tail||)",
    ),
    (
        "ACTION",
        "(crash consumer u|crash consumer u instances=1|pause consumer u instances=1|scale consumer u instances=3|scale consumer u instances=0|scale producer p instances=2|crash producer p|pause consumer u|resume consumer u|pause producer p|purge a|restart|delete queue b|reject consumer u|ack consumer u tag=2|bind y -> c #|unbind x -> a a|publish x key=a count=5)",
    ),
    ("STACK", "(instances=2|||) (round-trip=40ms|round-trip=900ms||)"),
    ("KEY", "(a|b|#|*|a.*)"),
];

pub fn any_scenario() -> impl Strategy<Value = String> {
    any_text(PARTS.iter().fold(TEMPLATE.to_owned(), |text, (name, part)| text.replace(name, part)))
}

/// `template` with each `(a|b|)` replaced by one of its alternatives.
pub fn any_text(template: String) -> impl Strategy<Value = String> {
    prop::collection::vec(any::<u8>(), template.matches('(').count()).prop_map(move |draws| {
        let mut pieces = template.split(['(', ')']);
        let mut text = pieces.next().unwrap().to_owned();
        for draw in draws {
            let alternatives: Vec<_> = pieces.next().unwrap().split('|').collect();
            text += alternatives[usize::from(draw) % alternatives.len()];
            text += pieces.next().unwrap();
        }
        text
    })
}
