//! The options that an author lets the reader change: `[KIND ]NAME.OPTION[=LOW..HIGH[UNIT]]`, with commas between.

use super::words;
use crate::scenario::{Document, Field, FieldName, Kind, Literal, NamedOption, Shape, Statement, units};
use crate::text::Phrase;

const USUAL_MOST: u64 = 20;

#[derive(Debug, PartialEq)]
pub struct Knob<'a> {
    pub name: &'a str,
    pub line: usize,
    pub field: &'static Field,
    /// As an input box shows it.
    pub value: String,
    pub range: Option<Range<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range<'a> {
    pub low: u64,
    pub high: u64,
    pub unit: &'a str,
}

impl<'a> Knob<'a> {
    pub fn list(specs: &'a str, document: &'a Document) -> impl Iterator<Item = Result<Self, Phrase>> {
        let specs = specs.split(',').map(str::trim).filter(|spec| !spec.is_empty());
        specs.map(|spec| Self::read(spec, document).ok_or_else(|| words::bad_knob(spec)))
    }

    /// `document` with the option `field` of the statement on `line` set to what was typed.
    pub fn turn(document: &Document, line: usize, field: &Field, input: &str) -> Result<Document, Phrase> {
        let Some(mut statement) = document.statement(line).cloned() else { return Ok(document.clone()) };
        statement.set(field.name, field.read_input(input)?);
        let turned = document.with_statement(line, &statement);
        match turned.diagnostics().iter().find(|fault| fault.line == line && !fault.loaded) {
            Some(fault) => Err(fault.problem.clone()),
            None => Ok(turned),
        }
    }

    /// Reads `[KIND ]NAME.ACTION[=INSTANCES]`, which pauses, resumes or crashes a producer or consumer.
    pub fn action(spec: &str, document: &Document) -> Option<Statement> {
        let (target, count) = spec.split_once('=').unwrap_or((spec, ""));
        let (subject, action) = target.trim().rsplit_once('.')?;
        let kind =
            [Kind::Pause, Kind::Resume, Kind::Crash].into_iter().find(|kind| kind.keyword() == action)?;
        let mut clients =
            document.statements().filter(|(_, line)| matches!(line.kind, Kind::Producer | Kind::Consumer));
        let (client, name) = clients.find_map(|(_, line)| Some((line, line.name_in(subject)?)))?;
        let node = Literal::Node(client.kind.node_kind()?, name.to_owned());
        let mut statement = Statement::new(kind).with(FieldName::Node, node).in_vhost(client.vhost());
        statement.set(FieldName::Instances, kind.field(FieldName::Instances)?.read_input(count).ok()?);
        Some(statement)
    }

    fn read(spec: &'a str, document: &Document) -> Option<Self> {
        let (target, range) = match spec.split_once('=') {
            Some((target, range)) => (target.trim_end(), Some(Range::read(range.trim_start())?)),
            None => (spec, None),
        };
        let NamedOption { name, line, field } = document.named_option(target)?;
        let statement = document.statement(line)?;
        let value = statement
            .get(field.name)
            .map_or(field.default.unwrap_or_default().into(), |value| field.show(value));
        let usual = match field.shape {
            Shape::Chance => Some(Range { low: 0, high: 100, unit: "%" }),
            Shape::Count { least, .. }
                if matches!(field.name, FieldName::Prefetch | FieldName::Instances) =>
            {
                Some(Range { low: least, high: USUAL_MOST.max(units::parse_count(&value)?), unit: "" })
            }
            _ => None,
        };
        Some(Self { name, line, field, value, range: range.or(usual) })
    }

    /// The value as a number of the range's units, which may not be those that it is written in.
    pub fn position(&self, unit: &str) -> Option<u64> {
        let measure = |text: &str| match self.field.shape {
            Shape::Duration | Shape::Milliseconds | Shape::Age => units::parse_duration(text),
            Shape::Rate => {
                units::parse_rate(text).map(|rate| rate.count.saturating_mul(crate::time::DAY) / rate.per)
            }
            Shape::Chance => units::parse_chance(text),
            _ => units::parse_size(text),
        };
        measure(&self.value)?.checked_div(measure(&format!("1{unit}"))?)
    }
}

impl<'a> Range<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (low, high) = text.split_once('.')?;
        let high = high.strip_prefix('.')?;
        let unit = high.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let low = units::parse_count(low.strip_suffix(unit).unwrap_or(low))?;
        let high = units::parse_count(high.strip_suffix(unit)?)?;
        (low < high).then_some(Self { low, high, unit })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "exchange e topic\nqueue a.b ttl=2s\nbind e -> a.b x.*\nconsumer a.b <- a.b prefetch=50\n\
        producer p -> e rate=120/min";

    /// A knob's line, value and slider range.
    type Shown<'a> = (usize, &'a str, Option<(u64, u64)>);

    fn check(spec: &str, expected: Option<Shown>) {
        let document = Document::parse(TEXT);
        let knob = Knob::list(spec, &document).next().unwrap().ok();
        let found = knob.as_ref().map(|knob| {
            (
                knob.line,
                &*knob.value,
                knob.range.map(|range| (knob.position(range.unit).unwrap(), range.high)),
            )
        });
        assert_eq!(found, expected, "{spec}");
    }

    #[test]
    fn a_knob_finds_the_line_that_has_its_option() {
        check("a.b.prefetch", Some((4, "50", Some((50, 50)))));
        check("consumer a.b.fail", Some((4, "0%", Some((0, 100)))));
        check("bind a.b.key", Some((3, "x.*", None)));
        check("p.key", Some((5, "", None)));
    }

    #[test]
    fn a_slider_counts_in_its_own_unit() {
        check("a.b.ttl = 100ms..5000ms", Some((2, "2s", Some((2_000, 5_000)))));
        check("p.rate=1..10/s", Some((5, "120/min", Some((2, 10)))));
    }

    #[test]
    fn a_stack_has_a_slider_and_buttons() {
        check("a.b.instances", Some((4, "1", Some((1, 20)))));
        let action = |spec| Knob::action(spec, &Document::parse(TEXT)).map(|statement| statement.to_string());
        assert_eq!(action(" a.b.crash = 2").as_deref(), Some("crash consumer a.b instances=2"));
        assert_eq!(action("p.pause").as_deref(), Some("pause producer p"));
        assert_eq!(["e.crash", "p.crash=x", "p.purge"].map(action), [None, None, None]);
    }

    #[test]
    fn a_knob_for_nothing_is_refused() {
        for spec in ["nobody.prefetch", "p.prefetch", "p", "p.name", "p.rate=9..1", "p.rate=fast"] {
            check(spec, None);
        }
    }
}
