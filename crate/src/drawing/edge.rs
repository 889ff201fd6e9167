//! An edge's line and its label.

use super::card::without_prefix;
use super::{Anchor, Density, Font, Item, Shape, Text, TextRole, Typesetter, words};
use crate::diagram::{self, Diagram, Edge, text};
use crate::layout::{Curve, Rect, Size, point, size};
use crate::scenario::LinkKind;
use crate::text::{Language, Phrase};

/// Parallel edges with more different labels than this show the first of them, and their count.
const MOST_LISTED: usize = 3;
const PADDING: f64 = 3.0;

pub fn edge_line(curve: &Curve) -> [Item; 2] {
    [Item::shape("line", Shape::Line(curve.clone())), Item::shape("arrow", Shape::Arrowhead(curve.clone()))]
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub size: Size,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    class: &'static str,
    font: Font,
    lines: Vec<String>,
    role: TextRole,
}

impl Label {
    /// The label of the edges `members` of `source`, which are drawn as one.
    pub fn new(
        source: &Diagram,
        members: &[usize],
        density: Density,
        shared_prefix: &str,
        typesetter: Typesetter,
    ) -> Option<Self> {
        let (font_size, widest) = if density == Density::Full { (13, 220.0) } else { (12, 150.0) };
        let entry = |said: &str, is_monospace, role| {
            let font = Font { size: font_size, weight: 500, is_monospace };
            Entry {
                class: if is_monospace { "label code" } else { "label" },
                font,
                lines: typesetter.wrap(said, font, widest),
                role,
            }
        };
        let said = |edge: &Edge| {
            let code = edge.code.as_ref().map(|code| without_prefix(code, shared_prefix));
            code.or_else(|| Some(typesetter.say(&edge.caption()?)))
        };
        let mut distinct: Vec<(usize, String)> = Vec::new();
        for (member, said) in
            members.iter().filter_map(|&member| Some((member, said(&source.edges[member])?)))
        {
            if distinct.iter().all(|(_, other)| *other != said) {
                distinct.push((member, said));
            }
            if distinct.len() > MOST_LISTED {
                distinct.truncate(1);
                distinct[0].1 += " …";
                break;
            }
        }
        let listed = distinct
            .iter()
            .map(|(member, said)| entry(said, source.edges[*member].code.is_some(), TextRole::Edge(*member)));
        let mut entries: Vec<Entry> = listed.collect();
        let (kind, count) = (source.edges[members[0]].kind, text::with_commas(members.len()));
        let count = match kind {
            _ if members.len() <= entries.len().max(1) => None,
            LinkKind::Bind => Some(words::bindings(count)),
            LinkKind::Shovel => Some(words::shovels(count)),
            LinkKind::Federation => Some(words::federation_links(count)),
            _ => None,
        };
        if let Some(count) = count {
            // One key of many says what sort they are. One name of many says nothing, and nor does a very long key.
            entries.retain(|entry| entry.font.is_monospace && entry.lines.len() == 1);
            entries.push(entry(&typesetter.say(&count), false, TextRole::Plain));
        }
        let sizes = entries.iter().map(|entry| typesetter.size(&entry.lines, entry.font));
        let Size { mut width, height } =
            sizes.reduce(|one, other| size(one.width.max(other.width), one.height + other.height))?;
        if kind == LinkKind::Consume {
            // Room for either word, so that nothing moves when another consumer becomes the active one.
            let both =
                [diagram::words::active(), diagram::words::standby()].map(|word| typesetter.say(&word));
            width = typesetter.size(&both, entries[0].font).width;
        }
        Some(Self { size: size(width + 2.0 * PADDING, height), entries })
    }

    /// It has a backing, since lines may pass behind it.
    pub fn items(&self, place: Rect) -> Vec<Item> {
        let mut top = place.top;
        let texts = self.entries.iter().cloned().map(|Entry { class, font, lines, role }| {
            let row = Rect::from_corner(
                point(place.left, top),
                size(self.size.width, lines.len() as f64 * font.line_height()),
            );
            top = row.bottom;
            Item::Text(Text { role, ..Text::new(class, row, Anchor::Middle, font, lines) })
        });
        [Item::rect("backing", place, 5.0)].into_iter().chain(texts).collect()
    }
}

/// The `data-link` by which the style sheet knows an edge's kind.
pub fn link_keyword(kind: LinkKind) -> &'static str {
    wording(kind).0
}

/// An edge's keyword, and what it does.
fn wording(kind: LinkKind) -> (&'static str, fn(String, String) -> Phrase) {
    match kind {
        LinkKind::Publish => ("publish", words::publishes),
        LinkKind::Bind => ("bind", words::is_bound),
        LinkKind::Consume => ("consume", words::consumes),
        LinkKind::DeadLetter => ("dead-letter", words::dead_letters),
        LinkKind::Alternate => ("alternate", words::falls_back),
        LinkKind::Reply => ("reply", words::replies),
        LinkKind::Forward => ("forward", words::forwards),
        LinkKind::Retry => ("retry", words::retries),
        LinkKind::Federation => ("federation", words::federates),
        LinkKind::Shovel => ("shovel", words::is_shovelled),
    }
}

/// An edge as a sentence, with its key.
pub fn describe(diagram: &Diagram, edge: &Edge, language: Language) -> String {
    let name = |node: usize| diagram.nodes[node].name_in(language);
    let mut name = wording(edge.kind).1(name(edge.from), name(edge.to)).say(language);
    if let Some(key) = edge.key.as_ref().filter(|key| !key.is_empty()).or(edge.code.as_ref()) {
        name = format!("{name}: {key}");
    }
    if edge.idle { words::idle(name).say(language) } else { name }
}
