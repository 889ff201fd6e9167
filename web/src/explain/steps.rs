//! A journey's ends and steps, and a message's headers.

use warren::broker::Message;
use warren::explain::{End, Journey, shown_value, visible};
use warren::scenario::units::print_duration;
use warren::text::Language;
use warren::time::{MILLISECOND, Micros, clock};
use warren::value::{Table, Value};

use super::parts::{code, look, note, rich};
use super::words;
use crate::markup::{Tag, div, tag};

const MOST_ENDS: usize = 6;
const MOST_STEPS: usize = 200;
/// Deeper forks are not indented further, or the words would have no room.
const DEEPEST: usize = 4;

/// Drops come first: they are what people look for.
pub fn ends(ends: &[End], language: Language) -> Tag {
    let mut list = tag("ul").class("ends");
    let ordered =
        ends.iter().filter(|end| end.drop.is_some()).chain(ends.iter().filter(|end| end.drop.is_none()));
    for end in ordered.take(MOST_ENDS) {
        let (class, icon) = look(end.kind);
        let mut said = rich("span", &end.phrase, language);
        if end.copies > 1 {
            said = said.child(" ").child(note("span", words::copies(end.copies), language));
        }
        list.add(tag("li").class(class).child(icon).child(said));
    }
    list.maybe(
        (ends.len() > MOST_ENDS).then(|| note("li", words::and_more(ends.len() - MOST_ENDS), language)),
    )
}

pub fn steps(journey: &Journey, now: Micros, language: Language) -> Tag {
    let mut list = tag("ol").class("steps");
    for step in journey.steps.iter().take(MOST_STEPS) {
        let ((class, icon), before) = (look(step.kind), step.after.map(|index| &journey.steps[index]));
        let fork = if before.is_some_and(|before| before.depth < step.depth) { " fork" } else { "" };
        let is_later = before.is_none_or(|before| before.at != step.at);
        // A dot sets off before the broker has its message.
        let when = match step.at.saturating_sub(now).next_multiple_of(10 * MILLISECOND) {
            0 => clock(step.at),
            wait => words::still_to_come(print_duration(wait)).say(language),
        };
        list.add(
            tag("li")
                .set("class", class.to_owned() + fork)
                .set("data-depth", step.depth.min(DEEPEST).to_string())
                .child(tag("time").class(if is_later { "" } else { "same" }).child(when))
                .child(div("").child(icon).child(rich("span", &step.phrase, language))),
        );
    }
    let left_out = journey.left_out + journey.steps.len().saturating_sub(MOST_STEPS) as u64;
    tag("section")
        .child(tag("h3").say(words::journey(), language))
        .child(list)
        .maybe((left_out > 0).then(|| note("p", words::steps_left_out(left_out), language)))
}

/// As a consumer would see them. Each death of `x-death` gets a list of its own.
pub fn headers(content: &Message, language: Language) -> Option<Tag> {
    let (headers, has_died) = (content.headers_with_deaths(), !content.deaths.is_empty());
    if headers.is_empty() {
        return None;
    }
    let mut section = tag("section").class("headers").child(tag("h3").say(words::headers(), language));
    if has_died {
        section.add(code("x-death"));
        for death in headers.get("x-death").and_then(Value::as_list).unwrap_or_default() {
            if let Value::Table(death) = death {
                section.add(fields(death, None).class("death"));
            }
        }
    }
    Some(section.child(fields(&headers, has_died.then_some("x-death"))))
}

fn fields(table: &Table, except: Option<&str>) -> Tag {
    let mut list = tag("dl");
    for (name, value) in table.iter().filter(|(name, _)| Some(*name) != except) {
        list = list
            .child(tag("dt").child(code(&visible(name))))
            .child(tag("dd").child(code(&shown_value(value))));
    }
    list
}
