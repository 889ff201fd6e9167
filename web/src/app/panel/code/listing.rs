//! A program's lines, in colour, with a mark on those that an edit has changed.

use std::rc::Rc;

use similar::{Algorithm, DiffTag, capture_diff_slices};
use warren::export::program::{CodeLanguage, Program, TokenKind};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::words;
use crate::language::use_say;

#[derive(Properties, PartialEq)]
pub struct ListingProps {
    pub language: CodeLanguage,
    pub program: Rc<Program>,
    pub earlier: Option<Rc<Program>>,
}

#[derive(Debug, Default, PartialEq)]
struct Changes {
    /// The lines that are new or different, counted from 0.
    changed: Vec<usize>,
    /// The lines that some are gone from above.
    below_a_gap: Vec<usize>,
    removed: usize,
}

impl Changes {
    fn between(earlier: &str, now: &str) -> Self {
        let ((_, old), (numbers, new)) = (written_lines(earlier), written_lines(now));
        let mut changes = Self::default();
        for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
            match operation.as_tag_tuple() {
                (DiffTag::Equal, ..) => {}
                (DiffTag::Delete, gone, place) => {
                    changes.removed += gone.len();
                    changes.below_a_gap.extend(numbers.get(place.start).or(numbers.last()));
                }
                (_, _, lines) => changes.changed.extend(&numbers[lines]),
            }
        }
        changes
    }
}

/// The numbers and texts of the lines that are not blank. A line that has only moved into or out of a block is the same.
fn written_lines(text: &str) -> (Vec<usize>, Vec<&str>) {
    text.lines().map(str::trim_start).enumerate().filter(|(_, line)| !line.is_empty()).unzip()
}

#[component]
pub fn Listing(ListingProps { language, program, earlier }: &ListingProps) -> Html {
    let say = use_say();
    let changes =
        earlier.as_ref().map(|earlier| Changes::between(&earlier.text, &program.text)).unwrap_or_default();
    let listing = use_node_ref();
    use_effect_with((listing.clone(), program.clone()), |(listing, _)| {
        listing.cast::<Element>().and_then(|listing| scroll_to_change(&listing));
    });
    let line = |(number, line): (usize, &str)| {
        let class = classes!(
            changes.changed.contains(&number).then_some("changed"),
            changes.below_a_gap.contains(&number).then_some("below-a-gap"),
        );
        let depth = format!("--depth: {}ch", line.len() - line.trim_start().len());
        html! { <span {class} style={depth}>{ for language.tokens(line).map(token) }{ "\n" }</span> }
    };
    let status = match (changes.changed.len(), changes.removed) {
        (0, 0) => None,
        (changed, 0) => Some(words::changed(changed)),
        (0, removed) => Some(words::removed(removed)),
        (changed, removed) => Some(words::changed_and_removed(changed, removed)),
    };
    html! {
        <>
            <pre ref={listing} class="listing" tabindex="0" role="region" aria-label={program.file.clone()} translate="no">
                { for program.text.lines().enumerate().map(line) }
            </pre>
            <p class="code-changes hint" role="status">{ status.map(say) }</p>
        </>
    }
}

fn token((kind, text): (TokenKind, &str)) -> Html {
    let class = match kind {
        TokenKind::Comment => "token-comment",
        TokenKind::String => "token-string",
        TokenKind::Number => "token-number",
        TokenKind::Keyword => "token-reserved",
        TokenKind::Function => "token-function",
        TokenKind::Name | TokenKind::Other => return text.into(),
    };
    html! { <span {class}>{ text }</span> }
}

/// Brings the first mark into view, or with none the top. Only the listing scrolls, never the page.
fn scroll_to_change(listing: &Element) -> Option<()> {
    let first = listing.query_selector(".changed, .below-a-gap").ok()?;
    let top = first.map_or(0, |line| line.unchecked_into::<HtmlElement>().offset_top());
    let (scrolled, height) = (listing.scroll_top(), listing.client_height());
    (top < scrolled || top > scrolled + height * 3 / 4).then(|| listing.set_scroll_top(top - height / 3))
}

#[test]
fn marks_what_is_new_and_where_lines_are_gone() {
    let changes = Changes::between("a\nb\nc\nd\n\ne\nf\n", "a\nB\n    c\ne\n\nnew\nf\n");
    assert_eq!(changes, Changes { changed: vec![1, 5], below_a_gap: vec![3], removed: 1 });
    assert_eq!(Changes::between("a\nb\n", "a\n").below_a_gap, [0]);
}
