//! A message and a binding, lined up part by part.

use warren::explain::{Comparison, HeaderCheck, Verdict, WordPair, shown_value, visible};
use warren::text::Language;
use yew::prelude::*;

use super::parts::code;
use super::words;
use crate::icons;

pub fn comparison(comparison: &Comparison, language: Language) -> Html {
    let table = match comparison {
        Comparison::Words { pairs } => by_word(pairs, language),
        Comparison::Headers { needs_all, checks } => by_header(*needs_all, checks, language),
    };
    html! { <div class="comparison" role="group" aria-label={words::comparison().say(language)} tabindex="0">{ table }</div> }
}

fn cell(verdict: Verdict, content: Option<String>, language: Language) -> Html {
    let class = if verdict.holds() { "good" } else { "bad" };
    html! { <td {class}>{ content.map_or_else(|| html! { <i>{ words::nothing().say(language) }</i> }, |text| code(&text)) }</td> }
}

fn verdict_cell(verdict: Verdict, language: Language) -> Html {
    let (class, icon, said) = if verdict.holds() {
        ("good", icons::CHECK, words::matches())
    } else {
        ("bad", icons::CLOSE, words::does_not_match())
    };
    html! { <td class={classes!("verdict", class)}>{ icon.html() }<span class="visually-hidden">{ said.say(language) }</span></td> }
}

fn by_word(pairs: &[WordPair], language: Language) -> Html {
    let word = |text: &str| if text.is_empty() { "\"\"".to_owned() } else { visible(text) };
    let keys = pairs
        .iter()
        .map(|pair| cell(pair.verdict, (!pair.key.is_empty()).then(|| word(&pair.key.join("."))), language));
    let patterns = pairs.iter().map(|pair| cell(pair.verdict, pair.pattern.as_deref().map(word), language));
    html! {
        <table>
            <tr><th scope="row">{ words::key().say(language) }</th>{ for keys }</tr>
            <tr><th scope="row">{ words::binding().say(language) }</th>{ for patterns }</tr>
            <tr><td />{ for pairs.iter().map(|pair| verdict_cell(pair.verdict, language)) }</tr>
        </table>
    }
}

fn by_header(needs_all: bool, checks: &[HeaderCheck], language: Language) -> Html {
    let row = |check: &HeaderCheck| {
        html! {
            <tr>
                <th scope="row">{ code(&visible(&check.name)) }</th>
                { cell(check.verdict, check.found.as_ref().map(shown_value), language) }
                { cell(check.verdict, Some(shown_value(&check.wanted)), language) }
                { verdict_cell(check.verdict, language) }
            </tr>
        }
    };
    let rule = if needs_all { words::binding_needs_all() } else { words::binding_needs_any() };
    html! {
        <table>
            <tr><td /><th scope="col">{ words::message().say(language) }</th><th scope="col">{ rule.say(language) }</th><td /></tr>
            { for checks.iter().map(row) }
        </table>
    }
}
