use super::prelude::*;
use crate::scenario::Distribution;

crate::phrases! {
    problem(key) = "The key {key} has white space in it.", "路由键 {key} 里有空白字符。";
    consequence() = "Keys match byte for byte, so it differs from one that looks the same.", "路由键是逐字节匹配的，它和看起来一样的键并不相同。";
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

pub fn check(survey: &Survey, report: &mut Report) {
    let mut inspect = |spot: Spot, key: &str, field: Option<FieldName>| {
        if key.contains(is_blank) {
            let trimmed =
                topic::words(key).map(|word| word.trim_matches(is_blank)).collect::<Vec<_>>().join(".");
            // A space between letters is plain to see, and may be meant.
            let severity = if trimmed == key { Advice } else { Risk };
            report.add_fixable(severity, spot, problem(shown(key)), consequence(), || {
                fixes::set(survey, spot.0, field.filter(|_| trimmed != key)?, &trimmed)
            });
        }
    };
    for binding in survey
        .bindings()
        .filter(|binding| matches!(binding.matcher, ExchangeType::Direct | ExchangeType::Topic))
    {
        inspect(binding.spot, &binding.spec.routing_key, Some(FieldName::Key));
    }
    for queue in survey.queues() {
        inspect(queue.spot, queue.spec.dead_letter_key().unwrap_or_default(), Some(FieldName::DlxKey));
    }
    for producer in &survey.scenario.producers {
        let Distribution { choices, .. } = &producer.messages.routing_key;
        choices.iter().for_each(|key| {
            inspect((producer.line, Some(&producer.key)), key, (choices.len() == 1).then_some(FieldName::Key))
        });
    }
}
