//! A message and a binding, lined up part by part.

use warren::explain::{Comparison, HeaderCheck, Verdict, WordPair, shown_value, visible};
use warren::text::Language;
use yew::prelude::*;

use super::parts::{code, shown_key, verdict_look};
use super::words;

pub fn comparison(comparison: &Comparison, language: Language) -> Html {
    let table = match comparison {
        Comparison::Words { pairs } => by_word(pairs, language),
        Comparison::Headers { needs_all, checks } => by_header(*needs_all, checks, language),
    };
    html! {
        <div class="comparison" role="group" aria-label={words::comparison().say(language)} tabindex="0">
            { table }
        </div>
    }
}

fn cell(verdict: Verdict, content: Option<String>, language: Language) -> Html {
    html! {
        <td class={verdict_look(verdict.holds()).0}>
            if let Some(content) = content {
                { code(&content) }
            } else {
                <i>{ words::nothing().say(language) }</i>
            }
        </td>
    }
}

fn verdict_cell(verdict: Verdict, language: Language) -> Html {
    let (class, icon) = verdict_look(verdict.holds());
    let said = if verdict.holds() { words::matches() } else { words::does_not_match() };
    html! {
        <td class={format!("verdict {class}")}>
            { icon.html() }<span class="visually-hidden">{ said.say(language) }</span>
        </td>
    }
}

fn by_word(pairs: &[WordPair], language: Language) -> Html {
    let key = |pair: &WordPair| (!pair.key.is_empty()).then(|| shown_key(&pair.key.join(".")));
    html! {
        <table>
            <tr>
                <th scope="row">{ words::key().say(language) }</th>
                for pair in pairs { { cell(pair.verdict, key(pair), language) } }
            </tr>
            <tr>
                <th scope="row">{ words::binding().say(language) }</th>
                for pair in pairs { { cell(pair.verdict, pair.pattern.as_deref().map(shown_key), language) } }
            </tr>
            <tr>
                <td />
                for pair in pairs { { verdict_cell(pair.verdict, language) } }
            </tr>
        </table>
    }
}

fn by_header(needs_all: bool, checks: &[HeaderCheck], language: Language) -> Html {
    let rule = if needs_all { words::binding_needs_all() } else { words::binding_needs_any() };
    html! {
        <table>
            <tr>
                <td />
                <th scope="col">{ words::message().say(language) }</th>
                <th scope="col">{ rule.say(language) }</th>
                <td />
            </tr>
            for check in checks {
                <tr>
                    <th scope="row">{ code(&visible(&check.name)) }</th>
                    { cell(check.verdict, check.found.as_ref().map(shown_value), language) }
                    { cell(check.verdict, Some(shown_value(&check.wanted)), language) }
                    { verdict_cell(check.verdict, language) }
                </tr>
            }
        </table>
    }
}
