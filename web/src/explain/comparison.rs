//! A message and a binding, lined up part by part.

use warren::explain::{Comparison, HeaderCheck, Verdict, WordPair, shown_value, visible};
use warren::text::Language;

use super::parts::{code, shown_key, verdict_look};
use super::words;
use crate::markup::{Tag, div, tag};

pub fn comparison(comparison: &Comparison, language: Language) -> Tag {
    let table = match comparison {
        Comparison::Words { pairs } => by_word(pairs, language),
        Comparison::Headers { needs_all, checks } => by_header(*needs_all, checks, language),
    };
    div("comparison")
        .set("role", "group")
        .label("aria-label", words::comparison(), language)
        .set("tabindex", "0")
        .child(table)
}

fn heading(scope: &'static str) -> Tag {
    tag("th").set("scope", scope)
}

fn cell(verdict: Verdict, content: Option<String>, language: Language) -> Tag {
    let content = content.map_or_else(|| tag("i").say(words::nothing(), language), |text| code(&text));
    tag("td").class(verdict_look(verdict.holds()).0).child(content)
}

fn verdict_cell(verdict: Verdict, language: Language) -> Tag {
    let (class, icon) = verdict_look(verdict.holds());
    let said = if verdict.holds() { words::matches() } else { words::does_not_match() };
    let said = tag("span").class("visually-hidden").say(said, language);
    tag("td").set("class", "verdict ".to_owned() + class).child(icon).child(said)
}

fn by_word(pairs: &[WordPair], language: Language) -> Tag {
    let mut keys = tag("tr").child(heading("row").say(words::key(), language));
    let mut patterns = tag("tr").child(heading("row").say(words::binding(), language));
    let mut verdicts = tag("tr").child(tag("td"));
    for pair in pairs {
        keys.add(cell(
            pair.verdict,
            (!pair.key.is_empty()).then(|| shown_key(&pair.key.join("."))),
            language,
        ));
        patterns.add(cell(pair.verdict, pair.pattern.as_deref().map(shown_key), language));
        verdicts.add(verdict_cell(pair.verdict, language));
    }
    tag("table").child(keys).child(patterns).child(verdicts)
}

fn by_header(needs_all: bool, checks: &[HeaderCheck], language: Language) -> Tag {
    let rule = if needs_all { words::binding_needs_all() } else { words::binding_needs_any() };
    let mut table = tag("table").child(
        tag("tr")
            .child(tag("td"))
            .child(heading("col").say(words::message(), language))
            .child(heading("col").say(rule, language))
            .child(tag("td")),
    );
    for check in checks {
        table.add(
            tag("tr")
                .child(heading("row").child(code(&visible(&check.name))))
                .child(cell(check.verdict, check.found.as_ref().map(shown_value), language))
                .child(cell(check.verdict, Some(shown_value(&check.wanted)), language))
                .child(verdict_cell(check.verdict, language)),
        );
    }
    table
}
