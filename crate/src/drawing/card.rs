//! A node's card at each density: how big it is, and what stands where on it.

use super::{Anchor, Font, Item, Shape, Text, TextRole, Typesetter, path, words};
use crate::diagram::{self, Node, TagStyle, text};
use crate::layout::{Point, Rect, Size, point, size};
use crate::scenario::NodeKind;
use crate::text::Phrase;

const TAG_GAP: f64 = 4.0;
const TAG_PADDING: f64 = 6.0;
/// Tags widen a card to this much, and then go on in another row.
const TAG_ROW: f64 = 172.0;
/// A count has room for at least this many characters.
const COUNT_CHARACTERS: usize = 4;
const COUNT_GAP: f64 = 8.0;
const SLOT_GAP: f64 = 3.0;
/// How far the cards behind a folded one or a stack stick out.
const STACK: f64 = 4.0;

/// How much a card says. Its text is never made smaller to save room.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Density {
    #[default]
    Full,
    /// No caption where the shape says it, facts as plain lines, and small slots.
    Compact,
    /// A name and a count.
    Minimal,
    /// A name with a bare count beside it.
    OneLine,
}

/// Places are measured from the card's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// With the cards behind it, so that those cover no arrowhead and lie under no badge.
    pub size: Size,
    /// Its outline, and those of the cards behind it if it is folded or a stack.
    pub outline: Vec<Item>,
    pub face: Vec<Item>,
    pub slots: Slots,
}

/// The row of message slots on a queue's or a consumer's card.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slots {
    first: Rect,
    pitch: f64,
    pub count: u64,
}

impl Slots {
    pub fn iter(self) -> impl Iterator<Item = Rect> {
        (0..self.count).map(move |index| self.first.moved(point(self.pitch * index as f64, 0.0)))
    }

    /// On a card that is drawn `scale` times as large, from `corner`.
    pub fn placed(self, corner: Point, scale: f64) -> Self {
        let Size { width, height } = self.first.size();
        let first =
            Rect::from_corner(corner + self.first.corner() * scale, size(width * scale, height * scale));
        Self { first, pitch: self.pitch * scale, ..self }
    }
}

/// A node's `data-node`, as in `queue:billing`. A folded one is `folded:` and the name of its first member.
pub fn node_id(node: &Node) -> String {
    format!("{}{}:{}", if node.count > 1 { "folded:" } else { "" }, node.key.kind.keyword(), node.key.name)
}

/// The classes by which the style sheet colours a node.
pub fn node_classes(node: &Node) -> String {
    let (missing, folded) =
        (if node.is_missing { " missing" } else { "" }, if node.count > 1 { " folded" } else { "" });
    format!("node {}{missing}{folded}", node.key.kind.keyword())
}

/// What a node is called on its card: its name or, if it is folded, how many it holds.
pub(crate) fn title(node: &Node, shared_prefix: &str, typesetter: Typesetter) -> String {
    if node.count == 1 {
        return without_prefix(&node.name_in(typesetter.language), shared_prefix);
    }
    let count = text::with_commas(node.count);
    typesetter.say(&match node.key.kind {
        NodeKind::Producer => words::producers(count),
        NodeKind::Exchange => words::exchanges(count),
        NodeKind::Consumer => words::consumers(count),
        NodeKind::Queue if node.is_stream => words::streams(count),
        NodeKind::Queue if node.caption == diagram::words::quorum_queue() => words::quorum_queues(count),
        NodeKind::Queue => words::queues(count),
    })
}

pub(super) fn without_prefix(name: &str, prefix: &str) -> String {
    match name.strip_prefix(prefix).filter(|rest| !prefix.is_empty() && !rest.is_empty()) {
        Some(rest) => format!("…{rest}"),
        None => name.to_owned(),
    }
}

impl Card {
    /// `is_consumed` says whether a queue has a consumer, without which nothing is ever unacked.
    pub fn new(
        node: &Node,
        density: Density,
        is_consumed: bool,
        shared_prefix: &str,
        typesetter: Typesetter,
    ) -> Self {
        let (kind, is_full) = (node.key.kind, density == Density::Full);
        let margin = if is_full { 12.0 } else { 8.0 };
        let [left, right] = match kind {
            NodeKind::Producer => [margin, margin + path::bevel(kind) - 3.0],
            NodeKind::Exchange => [margin + path::bevel(kind) - 3.0; 2],
            NodeKind::Queue => [margin; 2],
            NodeKind::Consumer => [margin + 4.0; 2],
        };
        let anchor =
            if kind == NodeKind::Exchange || node.is_missing { Anchor::Middle } else { Anchor::Start };
        let (y, counts) = (margin / 2.0 + 1.0, counts(node, density, is_consumed, typesetter));
        let mut face = Face {
            node,
            typesetter,
            anchor,
            counts,
            left,
            width: 0.0,
            y,
            items: Vec::new(),
            slots: Slots::default(),
        };
        let title = title(node, shared_prefix, typesetter);
        match density {
            Density::Full => face.fill_in_full(&title),
            Density::Compact | Density::Minimal => face.fill_briefly(&title, density),
            Density::OneLine => face.fill_one_line(&title),
        }
        let size = size(((left + face.width + right) / 2.0).ceil() * 2.0, ((face.y + y) / 2.0).ceil() * 2.0);
        let outline = |class, by: f64| {
            Item::shape(class, Shape::Node { kind, rect: Rect::from_corner(point(by, by), size) })
        };
        let stack = if node.count > 1 || node.is_stack { STACK } else { 0.0 };
        let behind = [stack, stack / 2.0].into_iter().filter(|_| stack > 0.0).map(|by| outline("stack", by));
        Self {
            size: Size { width: size.width + stack, height: size.height + stack },
            outline: behind.chain([outline("card", 0.0)]).collect(),
            face: face.items,
            slots: face.slots,
        }
    }
}

struct Count {
    name: &'static str,
    unit: String,
    width: f64,
}

fn counts(node: &Node, density: Density, is_consumed: bool, typesetter: Typesetter) -> Vec<Count> {
    let shows_unacked = density == Density::Full || (density == Density::Compact && is_consumed);
    let counts = match node.key.kind {
        _ if node.is_missing => Vec::new(),
        NodeKind::Exchange => Vec::new(),
        NodeKind::Producer => vec![("published", words::sent())],
        NodeKind::Consumer => vec![("acked", words::acked())],
        NodeKind::Queue => {
            let ready = ("ready", if node.is_stream { words::stored() } else { words::ready() });
            [ready].into_iter().chain(shows_unacked.then(|| ("unacked", words::unacked()))).collect()
        }
    };
    let count = |(name, unit): (_, Phrase)| {
        let unit =
            if density == Density::OneLine { String::new() } else { format!(" {}", typesetter.say(&unit)) };
        Count {
            name,
            width: typesetter.width("000M", Font::COUNT) + typesetter.width(&unit, Font::SMALL),
            unit,
        }
    };
    counts.into_iter().map(count).collect()
}

/// A card's content, which is added row by row.
struct Face<'a> {
    node: &'a Node,
    typesetter: Typesetter<'a>,
    anchor: Anchor,
    counts: Vec<Count>,
    left: f64,
    width: f64,
    /// The top of the next row.
    y: f64,
    items: Vec<Item>,
    slots: Slots,
}

impl Face<'_> {
    fn fill_in_full(&mut self, title: &str) {
        const WIDEST: f64 = 230.0;
        let (node, typesetter) = (self.node, self.typesetter);
        let name = typesetter.wrap(title, Font::NAME, WIDEST);
        let caption = typesetter.wrap(&self.caption(), Font::CAPTION, WIDEST);
        let limits = node.limits.iter().map(|limit| ("limit", limit));
        let tags = limits.chain(node.tags.iter().map(|tag| (tag.style.keyword(), &tag.words)));
        let tag = |(style, words)| {
            let lines = typesetter.wrap(&typesetter.say(words), Font::SMALL, WIDEST - 2.0 * TAG_PADDING);
            let Size { width, height } = typesetter.size(&lines, Font::SMALL);
            (style, size(width + 2.0 * TAG_PADDING, height), lines)
        };
        let mut tags: Vec<_> = tags.map(tag).collect();
        let caption_width = typesetter.size(&caption, Font::CAPTION).width;
        let in_a_row: f64 = tags.iter().map(|(_, size, _)| size.width + TAG_GAP).sum();
        let has_slots = node.key.kind == NodeKind::Consumer && self.has_slots();
        let slots =
            if has_slots { node.capacity.map_or(4, |most| most.clamp(2, 8)) as f64 * 14.0 } else { 0.0 };
        let counts = self.counts.iter().map(|count| count.width + COUNT_GAP).sum::<f64>() - COUNT_GAP + slots;
        let widths = [
            typesetter.size(&name, Font::NAME).width,
            caption_width,
            counts,
            (caption_width + TAG_GAP + in_a_row).min(TAG_ROW),
        ];
        self.width = tags.iter().map(|(_, size, _)| size.width).chain(widths).fold(64.0, f64::max);

        // The first limit stands beside the caption if there is room.
        let is_beside = |(style, size, _): &(&str, Size, _)| {
            *style == "limit" && caption_width + TAG_GAP + size.width <= self.width
        };
        let beside =
            (self.anchor == Anchor::Start && tags.first().is_some_and(is_beside)).then(|| tags.remove(0));
        let mut row = self.row(caption.len() as f64 * Font::CAPTION.line_height());
        if let Some((style, size, lines)) = beside {
            row.right -= size.width;
            self.add_tag(style, Rect::from_corner(point(row.right, row.top), size), lines);
        }
        self.items.push(Item::Text(Text::new("caption", row, self.anchor, Font::CAPTION, caption)));
        self.add_lines("name", Font::NAME, name);
        if node.key.kind == NodeKind::Queue && self.has_slots() {
            self.add_slots(16.0, 19.0);
        }
        let top = self.y;
        self.add_counts(slots);
        if has_slots {
            self.set_slots(
                Rect { left: self.left, top: top + 2.0, right: self.left + slots, bottom: self.y - 2.0 },
                14.0,
            );
        }
        while !tags.is_empty() {
            let mut used = -TAG_GAP;
            let fitting = tags.iter().take_while(|(_, size, _)| {
                used += size.width + TAG_GAP;
                used <= self.width
            });
            let in_row = Vec::from_iter(tags.drain(..fitting.count().max(1)));
            let used = in_row.iter().map(|(_, size, _)| size.width + TAG_GAP).sum::<f64>() - TAG_GAP;
            let row = self.row(in_row.iter().fold(0.0, |height, (_, size, _)| size.height.max(height)) + 3.0);
            let mut x = if self.anchor == Anchor::Middle { row.centre().x - used / 2.0 } else { row.left };
            for (style, size, lines) in in_row {
                self.add_tag(style, Rect::from_corner(point(x, row.top + 1.0), size), lines);
                x += size.width + TAG_GAP;
            }
        }
    }

    fn fill_briefly(&mut self, title: &str, density: Density) {
        const WIDEST: f64 = 150.0;
        let (node, typesetter, is_compact) = (self.node, self.typesetter, density == Density::Compact);
        let name = typesetter.wrap(title, Font::SMALL_NAME, WIDEST);
        let is_captioned =
            node.is_missing || node.count > 1 || (is_compact && node.caption != node.key.kind.noun());
        let caption =
            if is_captioned { typesetter.wrap(&self.caption(), Font::SMALL, WIDEST) } else { Vec::new() };
        let facts: Vec<String> =
            node.facts().filter(|_| is_compact).map(|fact| typesetter.say(fact)).collect();
        let live = node.tags.iter().find(|tag| is_compact && tag.style == TagStyle::Live);
        let live = live.map(|tag| vec![typesetter.say(&tag.words)]).unwrap_or_default();
        let widths = [
            typesetter.size(&name, Font::SMALL_NAME),
            typesetter.size(&caption, Font::SMALL),
            typesetter.size(&live, Font::SMALL),
        ];
        let widths =
            widths.map(|size| size.width).into_iter().chain(self.counts.iter().map(|count| count.width));
        self.width = widths.fold(typesetter.size(&facts, Font::SMALL).width.clamp(40.0, WIDEST), f64::max);

        self.add_lines("name", Font::SMALL_NAME, name);
        self.add_lines("caption", Font::SMALL, caption);
        let mut lines: Vec<String> = Vec::new();
        for fact in facts {
            match lines.last_mut() {
                Some(line) if typesetter.width(&format!("{line} · {fact}"), Font::SMALL) <= self.width => {
                    *line += &format!(" · {fact}")
                }
                _ => lines.extend(typesetter.wrap(&fact, Font::SMALL, self.width)),
            }
        }
        // The space keeps the facts apart when the lines are read or searched as one text.
        self.add_lines("facts", Font::SMALL, lines.into_iter().map(|line| line + " ").collect());
        // A consumer's slots are often empty, and then pass for the margin under its count.
        if node.key.kind == NodeKind::Consumer {
            self.add_counts(0.0);
        }
        if is_compact && self.has_slots() {
            self.add_slots(11.0, 10.0);
        }
        self.add_counts(0.0);
        if !live.is_empty() {
            let row = self.row(Font::SMALL.line_height());
            self.add_tag(
                TagStyle::Live.keyword(),
                Rect { left: row.left - 3.0, right: row.right + 3.0, ..row },
                live,
            );
        }
    }

    fn fill_one_line(&mut self, title: &str) {
        const WIDEST: f64 = 210.0;
        let name = self.typesetter.wrap(title, Font::SMALL_NAME, WIDEST);
        let name_width = self.typesetter.size(&name, Font::SMALL_NAME).width;
        self.width = name_width;
        self.add_lines("name", Font::SMALL_NAME, name);
        if let Some(count) = self.counts.first() {
            self.width += count.width + TAG_GAP;
            self.y -= Font::COUNT.line_height();
            self.add_counts(name_width + TAG_GAP);
            // The handle on the card's right stays clear of the count.
            self.width += 2.0;
        }
    }

    fn caption(&self) -> String {
        if self.node.count > 1 { self.node.name.clone() } else { self.typesetter.say(&self.node.caption) }
    }

    fn has_slots(&self) -> bool {
        matches!(self.node.key.kind, NodeKind::Queue | NodeKind::Consumer)
            && !self.node.is_missing
            && self.node.count == 1
    }

    fn row(&mut self, height: f64) -> Rect {
        self.y += height;
        Rect::from_corner(point(self.left, self.y - height), size(self.width, height))
    }

    fn add_lines(&mut self, class: &'static str, font: Font, lines: Vec<String>) {
        if !lines.is_empty() {
            let row = self.row(lines.len() as f64 * font.line_height());
            self.items.push(Item::Text(Text::new(class, row, self.anchor, font, lines)));
        }
    }

    fn add_tag(&mut self, style: &'static str, place: Rect, lines: Vec<String>) {
        let role = if style == TagStyle::Live.keyword() { TextRole::Live } else { TextRole::Plain };
        let text = Text { role, ..Text::new("chip-text", place, Anchor::Middle, Font::SMALL, lines) };
        self.items.push(Item::Tag { style, items: vec![Item::rect("chip", place, 6.0), Item::Text(text)] });
    }

    /// Side by side if they fit after `indent`, and else one under the other.
    fn add_counts(&mut self, indent: f64) {
        let counts = std::mem::take(&mut self.counts);
        let slack = |row: &[Count]| {
            row.iter().fold(COUNT_GAP - indent, |slack, count| slack - count.width - COUNT_GAP)
        };
        let in_a_row = if self.width + slack(&counts) > -0.5 { counts.len().max(1) } else { 1 };
        for counts in counts.chunks(in_a_row) {
            let (row, extra) = (
                self.row(Font::COUNT.line_height()),
                (self.width + slack(counts)).max(0.0) / counts.len() as f64,
            );
            let characters = COUNT_CHARACTERS + (extra / self.typesetter.width("0", Font::COUNT)) as usize;
            for (index, Count { name, unit, width }) in counts.iter().enumerate() {
                let (anchor, place) = match index > 0 || indent > 0.0 {
                    true => (Anchor::End, Rect { left: row.right - width - extra, ..row }),
                    false => (Anchor::Start, Rect { right: row.left + width + extra, ..row }),
                };
                let text = Text::new("count", place, anchor, Font::SMALL, vec![unit.clone()]);
                self.items.push(Item::Text(Text { role: TextRole::Count { name, characters }, ..text }));
            }
        }
    }

    /// The row leaves room underneath for the line that shows a limit or a stream's readers.
    fn add_slots(&mut self, pitch: f64, height: f64) {
        let row = self.row(height + 6.0);
        self.set_slots(Rect { top: row.top + 2.0, bottom: row.bottom - 4.0, ..row }, pitch);
    }

    fn set_slots(&mut self, row: Rect, least_pitch: f64) {
        let (node, Size { width, height }) = (self.node, row.size());
        let fitting = ((width + SLOT_GAP) / least_pitch) as u64;
        let count = node.capacity.map_or(fitting, |capacity| capacity.min(fitting));
        self.slots = if node.key.kind == NodeKind::Queue {
            // The head of the queue is on the right, where messages leave.
            let pitch = ((width + SLOT_GAP) / count.max(1) as f64).min(2.0 * least_pitch);
            Slots { first: Rect { left: row.right - pitch + SLOT_GAP, ..row }, pitch: -pitch, count }
        } else {
            Slots {
                first: Rect::from_corner(row.corner(), size(least_pitch - SLOT_GAP, height)),
                pitch: least_pitch,
                count,
            }
        };
        // Empty slots on a consumer with no prefetch limit would suggest one.
        if node.key.kind == NodeKind::Queue || node.capacity.is_some() {
            self.items.push(Item::shape("slots", Shape::Slots(self.slots)));
        }
    }
}
