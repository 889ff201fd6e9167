//! Compares patterns with what the broker's regular expressions did. tests/oracle/patterns.mjs records that.

use serde_json::Value;
use warren::broker::Pattern;

fn recorded(part: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../../../tests/cases/patterns.json")).unwrap();
    all[part].as_array().unwrap().clone()
}

#[test]
fn patterns_are_refused_and_match_as_on_the_broker() {
    let (names, cases) = (recorded("names"), recorded("patterns"));
    let (mut differences, mut not_simulated) = (Vec::new(), Vec::new());
    for case in &cases {
        let text = case["pattern"].as_str().unwrap();
        let ours = Pattern::new(text).ok();
        if ours.as_ref().is_some_and(|pattern| !pattern.is_simulated()) {
            not_simulated.push(text);
            continue;
        }
        let matches = ours.map(|pattern| {
            let answers = names.iter().map(|name| pattern.is_match(name.as_str().unwrap()).unwrap());
            answers.map(|is_match| if is_match { '1' } else { '0' }).collect::<String>()
        });
        if matches.as_deref() != case["matches"].as_str() {
            differences.push(format!("{case}, but Warren has {matches:?}"));
        }
    }
    assert!(cases.len() > 600);
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
    expect_test::expect![[r#"(?<=\R)b [[:<:]]a a[[:>:]] \p{Han} \p{Nope} \N{U+61} (?J)a (?X)\y (?|a|b) (?>a+)b (?>a+)a (a)\1 (ab)\1 (a)\2 \1(a) (a)\g1 (a)\g{-1} (?<n>a)\k<n> (?P<n>a)(?P=n) (a)(?1) a(?R)? (a)?(?(1)b|c) (?C)a (*UTF8)^.$ (*FAIL) a(*ACCEPT)b (*NOPE) \g \k [\p] \C \K [\P] \R \X \1"#]].assert_eq(&not_simulated.join(" "));
}
