use super::{Role, highlight};
use crate::scenario::syntax::parse_line;
use crate::scenario::{
    DIRECT_REPLY_TO, Field, FieldName, Kind, Literal, NodeKind, Place, Scenario, Shape, Statement,
};
use crate::text::Phrase;

/// A word that nobody types. Put at the caret, it makes the parser say which field is being written.
const PROBE: &str = "\u{1}";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completions {
    /// The byte of the line from which a suggestion replaces what is typed.
    pub start: usize,
    pub suggestions: Vec<Suggestion>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub text: String,
    /// An example, or the default.
    pub detail: &'static str,
    pub help: Option<Phrase>,
}

/// What may be written at the end of `typed`, a line up to the caret. Narrowing it down to the letters
/// typed so far is left to the editor.
pub fn complete(scenario: &Scenario, typed: &str) -> Completions {
    let start = match highlight(typed).pop().filter(|token| token.span.end == typed.len()) {
        Some(token) if token.role == Role::Comment => return Completions::default(),
        Some(token) if token.role != Role::Symbol => token.span.start,
        _ => typed.len(),
    };
    let mut offer = Offer { scenario, suggestions: Vec::new() };
    let head = &typed[..start];
    let parsed = parse_line(head, true);
    match &parsed.statement {
        None => offer.keywords(head),
        Some(statement) => offer.continuations(head, statement, parsed.error.is_none()),
    }
    Completions { start, suggestions: offer.suggestions }
}

struct Offer<'a> {
    scenario: &'a Scenario,
    suggestions: Vec<Suggestion>,
}

impl Offer<'_> {
    fn add(&mut self, text: &str, detail: &'static str, help: Option<Phrase>) {
        self.suggestions.push(Suggestion { text: text.to_owned(), detail, help });
    }

    fn keywords(&mut self, head: &str) {
        for kind in Kind::ALL {
            let line = [head, kind.keyword()].concat();
            if parse_line(&line, true).statement.is_some() {
                self.add(kind.keyword(), kind.example(), None);
            }
        }
        if head.trim().is_empty() {
            self.add(FieldName::At.as_str(), Kind::Publish.example(), None);
        }
    }

    fn continuations(&mut self, head: &str, statement: &Statement, is_whole: bool) {
        let kind = statement.kind;
        let unnamed = kind
            .fields()
            .iter()
            .rev()
            .filter(|field| matches!(field.place, Place::Position | Place::Arrow(_)));
        let next = unnamed.take_while(|field| !statement.has(field.name)).last();
        let may_follow = next.filter(|_| !head.contains('='));
        match (probe(head), may_follow) {
            (None, _) if is_whole && !head.ends_with(char::is_whitespace) => return,
            (Some((field, value)), _) => self.values(kind, field, &value),
            (None, Some(&Field { place: Place::Arrow(arrow), .. })) if !head.contains(arrow) => {
                self.add(arrow, "", None)
            }
            (None, Some(field)) => self.values(kind, field, &Literal::flag()),
            (None, None) => {}
        }
        if is_whole && !head.trim_end().ends_with(',') {
            self.options(statement);
        }
    }

    fn options(&mut self, statement: &Statement) {
        let named = statement.kind.fields().iter().filter(|field| field.place == Place::Named);
        for field in named.filter(|field| !statement.has(field.name)) {
            let text = [field.name.as_str(), if field.shape == Shape::Flag { "" } else { "=" }].concat();
            self.add(&text, field.default.unwrap_or_default(), Some(field.help(statement.kind)));
        }
    }

    /// `read` is what the parser made of the probe.
    fn values(&mut self, kind: Kind, field: &Field, read: &Literal) {
        match field.shape {
            Shape::Choice(choices) | Shape::BrokerChoice(choices) => {
                choices.iter().for_each(|choice| self.add(choice, "", Some(field.help(kind))))
            }
            Shape::Reference(kind) => {
                self.names(kind);
                if field.name == FieldName::ReplyTo {
                    self.add(DIRECT_REPLY_TO, "", Some(field.help(Kind::Producer)));
                }
            }
            Shape::Node(kinds) => match *read {
                Literal::Node(kind, _) => self.names(kind),
                _ => kinds.iter().for_each(|kind| self.add(kind.keyword(), "", None)),
            },
            Shape::Key => self.keys(),
            Shape::Name | Shape::Text | Shape::Count { .. } | Shape::Integer | Shape::Comparison => {}
            _ => self.add(field.example(), "", Some(field.help(kind))),
        }
    }

    fn names(&mut self, kind: NodeKind) {
        let declared = self.scenario.nodes().filter(|(node, _)| node.kind == kind);
        let default = (kind == NodeKind::Exchange).then_some("");
        for name in declared.map(|(node, _)| node.name.as_str()).chain(default) {
            self.add(&Literal::text(name).to_string(), kind.keyword(), None);
        }
    }

    /// The keys in use, and the queues' names, which are keys on the default exchange.
    fn keys(&mut self) {
        let Scenario { producers, bindings, .. } = self.scenario;
        let published = producers.iter().flat_map(|producer| &producer.messages.routing_key.choices);
        for key in published.chain(bindings.iter().map(|binding| &binding.routing_key)) {
            if !key.is_empty() {
                self.add(&Literal::text(key).to_string(), "", None);
            }
        }
        self.names(NodeKind::Queue);
    }
}

/// The field that a word typed after `head` would belong to, and that field's value with the probe in it.
fn probe(head: &str) -> Option<(&'static Field, Literal)> {
    ["", "]"].into_iter().find_map(|closing| {
        let statement = parse_line(&[head, PROBE, closing].concat(), true).statement?;
        let entry = statement.entries.last()?;
        entry.value.items().last()?.as_text().filter(|text| *text == PROBE)?;
        let field =
            entry.field(statement.kind).or_else(|| statement.kind.field_for_argument(entry.name.as_str()));
        Some((field?, entry.value.clone()))
    })
}
