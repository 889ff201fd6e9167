use rustc_hash::FxHashMap;

use super::prelude::*;

crate::phrases! {
    problem(one, other) = "{one} and {other} are easy to mistake for each other.", "{one} 和 {other} 很容易混淆。";
    consequence() = "They are two different things, and an app that uses the wrong one gets no error.", "它们是两个不同的对象，应用用错了也不会报错。";
}

/// What is left of a name without its letter case, separators and plurals. Edit distance would not do:
/// `shard-a` and `shard-b` are one letter apart on purpose.
fn skeleton(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).map(|word| {
        let singular = word
            .strip_suffix(['s', 'S'])
            .filter(|stem| stem.len() > 2 && !stem.ends_with(|letter: char| letter.is_ascii_digit()));
        // A separator between digits tells 1.11 from 11.1.
        singular.unwrap_or(word).to_ascii_lowercase()
            + if word.ends_with(|letter: char| letter.is_ascii_digit()) { "." } else { "" }
    });
    words.collect()
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let mut first_of = FxHashMap::default();
    let nodes = context
        .scenario
        .nodes()
        .filter(|(node, _)| matches!(node.kind, NodeKind::Exchange | NodeKind::Queue));
    for (node, line) in nodes {
        let first = *first_of.entry((node.kind, &node.vhost, skeleton(&node.name))).or_insert(node);
        if first != node {
            findings.add(
                Risk,
                Location::node(line, node),
                problem(shown(&first.name), shown(&node.name)),
                consequence(),
            );
        }
    }
}
