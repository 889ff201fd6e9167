//! The SVG back end of the display list.

use crate::diagram::text::blank_runs;
use crate::drawing::path::number;
use crate::drawing::{Anchor, Font, Item, Text, TextRole};

/// Text as it can stand in XML, between tags or in double quotes.
pub fn escaped(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars() {
        match character {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            '\t' | '\n' | '\r' => out.push(' '),
            // XML cannot hold these, even escaped.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => out.push('\u{fffd}'),
            _ => out.push(character),
        }
    }
    out
}

/// An element that may yet be given more attributes and children.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Element {
    pub tag: &'static str,
    /// Each has a space in front.
    pub attributes: String,
    pub content: String,
}

impl Element {
    pub fn new(tag: &'static str) -> Self {
        Self { tag, attributes: String::new(), content: String::new() }
    }

    pub fn group(content: String) -> Self {
        Self { content, ..Self::new("g") }
    }

    pub fn path(class: &str, outline: &str) -> Self {
        Self::new("path").with("class", class).with("d", outline.trim_end())
    }

    /// An empty value adds nothing.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        if !value.is_empty() {
            self.attributes += &format!(" {name}=\"{}\"", escaped(value));
        }
        self
    }

    pub fn markup(&self) -> String {
        self.markup_with("", "")
    }

    pub fn markup_with(&self, more_attributes: &str, children: &str) -> String {
        let Self { tag, attributes, content } = self;
        if content.is_empty() && children.is_empty() {
            format!("<{tag}{attributes}{more_attributes}/>")
        } else {
            format!("<{tag}{attributes}{more_attributes}>{content}{children}</{tag}>")
        }
    }
}

/// All but the texts that show a figure, which are written with [`text`] once the figure is known.
pub fn items(all: &[Item]) -> String {
    let item = |item: &Item| match item {
        Item::Shape { class, shape } => Element::path(class, &shape.path()).markup(),
        Item::Text(Text { role: TextRole::Count { .. } | TextRole::Live, .. }) => String::new(),
        Item::Text(words) => text(words, "").markup(),
        Item::Tag { style, items: parts } => Element::group(items(parts)).with("data-tag", style).markup(),
    };
    all.iter().map(item).collect()
}

/// `figure` is what a count or a live tag shows.
pub fn text(text: &Text, figure: &str) -> Element {
    let line = |(index, line): (usize, &String)| {
        let at = text.baseline(index);
        format!("<tspan x=\"{}\" y=\"{}\">{}</tspan>", number(at.x), number(at.y), with_marked_blanks(line))
    };
    let content = match (text.role, &text.lines[..]) {
        (TextRole::Count { name, .. }, lines) => {
            format!("<tspan data-count=\"{name}\">{figure}</tspan>{}", escaped(&lines.concat()))
        }
        (TextRole::Live, _) => escaped(figure),
        (_, [only]) => with_marked_blanks(only),
        (_, lines) => lines.iter().enumerate().map(line).collect(),
    };
    let unless = |is_default: bool, value: String| if is_default { String::new() } else { value };
    let (at, Font { size, weight, .. }) = (text.baseline(0), text.font);
    Element { content, ..Element::new("text") }
        .with("class", text.class)
        .with("x", &number(at.x))
        .with("y", &number(at.y))
        .with("text-anchor", &unless(text.anchor == Anchor::Start, text.anchor.keyword().to_owned()))
        .with("font-size", &unless(size == Font::SMALL.size, size.to_string()))
        // Drawing programs know only whole hundreds.
        .with("font-weight", &unless(weight == Font::SMALL.weight, (weight / 100 * 100).to_string()))
}

fn with_marked_blanks(shown: &str) -> String {
    let run = |(plain, blank): (&str, &str)| match blank {
        "" => escaped(plain),
        _ => format!("{}<tspan class=\"blank\">{blank}</tspan>", escaped(plain)),
    };
    blank_runs(shown).map(run).collect()
}
