use super::prelude::*;

crate::phrases! {
    problem(key) = "The key {key} has white space in it.", "路由键 {key} 里有空白字符。";
    consequence() = "Keys match byte for byte, so it differs from one that looks the same.", "路由键是逐字节匹配的，它和看起来一样的键并不相同。";
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    // All the uses of one key are one finding, so that its fix changes the senders and the bindings together.
    let mut inspect = |at: &dyn Fn() -> Location,
                       key: &str,
                       field: Option<FieldName>,
                       source: Option<ExchangeId>| {
        if !key.contains(is_blank) {
            return;
        }
        let trimmed = topic::words(key).map(|word| word.trim_matches(is_blank)).collect::<Vec<_>>().join(".");
        // A space between letters is plain to see, and may be meant.
        if trimmed == key {
            findings.add(Advice, at(), problem(shown(key)), consequence());
            return;
        }
        let added = findings.add_by_cause(trimmed.clone(), Risk, at(), problem(shown(key)), consequence());
        let added = if let Some(source) = source {
            added.explains(source, &trimmed)
        } else {
            added.explains_key(key)
        };
        added.fix(|| fixes::set(context, at().line, field?, &trimmed));
    };
    for binding in context
        .bindings()
        .filter(|binding| matches!(binding.matcher, ExchangeType::Direct | ExchangeType::Topic))
    {
        inspect(
            &|| binding.location(),
            &binding.spec.routing_key,
            Some(FieldName::Key),
            Some(binding.source),
        );
    }
    for queue in context.queues() {
        inspect(
            &|| queue.location(),
            queue.spec.dead_letter_key().unwrap_or_default(),
            Some(FieldName::DlxKey),
            None,
        );
    }
    for producer in &context.scenario.producers {
        let keys = &producer.messages.routing_key.choices;
        for key in keys {
            inspect(
                &|| Location::node(producer.line, &producer.key),
                key,
                (keys.len() == 1).then_some(FieldName::Key),
                None,
            );
        }
    }
    for consumer in &context.scenario.consumers {
        let key = consumer.forward.as_ref().and_then(|forward| forward.key.as_deref()).unwrap_or_default();
        inspect(&|| Location::node(consumer.line, &consumer.key), key, Some(FieldName::ForwardKey), None);
    }
}
