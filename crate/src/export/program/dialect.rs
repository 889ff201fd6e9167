//! How one language and its client library spell each step of a program.
//!
//! Every argument is code already. A body comes indented, and nothing ends in a line break.

use crate::definitions::Item;
use crate::export::Format;
use crate::export::literal::Syntax;
use crate::scenario::{Consumer, Property};
use crate::text::Phrase;
use crate::time::Micros;

pub struct Dialect {
    pub format: Format,
    pub syntax: Syntax,
    pub comment: &'static str,
    /// Separated by spaces.
    pub keywords: &'static str,

    /// The file's name, from the lower-case words of the client's.
    pub file: fn(&[String]) -> String,
    pub install: fn() -> Phrase,
    /// The command that runs a file, which may have comments that are not ASCII.
    pub run: fn(file: &str, is_ascii: bool) -> String,
    /// Each import, after the name whose use calls for it. One with no name is always there.
    pub imports: &'static [(&'static str, &'static str)],
    pub helpers: &'static [Helper],
    /// All that follows the imports.
    pub frame: fn(&Frame) -> String,

    /// What ends a statement.
    pub end: &'static str,
    /// A variable's name, from its spelling in snake case.
    pub variable: fn(&str) -> String,
    pub define: fn(name: &str, value: &str) -> String,
    pub define_list: fn(&Syntax, name: &str, ItemType, items: &[String]) -> String,
    pub item: fn(list: &str, index: &str) -> String,
    pub item_in_turn: fn(list: &str, turn: &str) -> String,
    pub item_by_weight: fn(list: &str, weights: &str) -> String,
    pub is_among: fn(value: &str, items: &str) -> String,
    pub equals: &'static str,
    pub or: &'static str,
    /// A number from 0 up to 1.
    pub random: &'static str,
    pub when: fn(condition: &str, body: &str) -> String,
    /// Counts from 0, for ever if there is no `end`.
    pub count: fn(variable: &str, end: Option<&str>, body: &str) -> String,
    pub for_each: fn(variable: &str, list: &str, body: &str) -> String,
    pub try_catch: fn(body: &str, on_error: &str) -> String,
    pub raise: &'static str,
    /// What `try_catch` has caught, as text.
    pub error: &'static str,
    pub exit: &'static str,
    /// Prints plain words, and then some values.
    pub print: fn(words: &str, values: &[&str]) -> String,
    /// A length of time, in the unit that `sleep` takes.
    pub duration: fn(Micros) -> String,
    pub sleep: fn(duration: &str) -> String,
    pub scale: fn(duration: &str, factor: &str) -> String,
    /// An exponential draw with a mean of 1.
    pub exponential: &'static str,
    /// A Pareto draw, which is at least 1.
    pub pareto: fn(shape: &str) -> String,

    /// A queue that the broker names is in `variable`.
    pub declare: fn(&Syntax, &Item, variable: Option<&str>) -> Option<String>,

    /// The bytes of a text.
    pub encode: fn(text: &str) -> String,
    pub decode_base64: fn(text: &str) -> String,
    pub pad: fn(bytes: &str, size: usize) -> String,
    /// From properties under their AMQP names, in snake case.
    pub properties: fn(&Syntax, &[(&str, String)]) -> String,
    /// The property that makes a message persistent.
    pub persistent: (&'static str, &'static str),
    pub timestamp: fn(seconds: u64) -> String,
    /// A property that the library has no way to set.
    pub lacks: Option<Property>,
    pub publish: fn(&Syntax, &Publish) -> String,
    /// Runs `publish`, which is not indented, and then one of two bodies once the broker has answered.
    pub await_confirm: fn(&Syntax, publish: &str, confirmed: &str, nacked: &str) -> String,
    pub on_return: &'static str,
    pub confirmed_return: ConfirmedReturn,

    pub requests: Requests,

    pub prefetch: fn(count: u16, global: bool) -> String,
    /// The parts of a delivery, as a handler and the work function see them.
    pub delivery: Delivery,
    pub define_work: fn(body: &str) -> String,
    pub call_work: &'static str,
    /// Defines the handler. One that `works` takes its time.
    pub handler: fn(body: &str, works: bool) -> String,
    /// Has deliveries wait for the one before, if the library does not see to that.
    pub one_at_a_time: Option<&'static str>,
    pub consume: fn(&Syntax, queue: &str, &Consumer, works: bool) -> String,
    pub ack: &'static str,
    pub reject: fn(requeue: &str) -> String,
    pub nack: fn(requeue: &str) -> String,
    /// The number in a header of the delivery, or 0.
    pub counter: fn(header: &str) -> String,
    /// The delivery's properties for publishing it again, with more headers.
    pub copy_properties: fn(headers: &str) -> String,
}

/// A function that a program has only if it uses its name.
pub struct Helper {
    pub name: &'static str,
    pub purpose: fn() -> Phrase,
    pub code: &'static str,
}

pub struct Frame<'a> {
    pub file: &'a str,
    /// A literal, if the program must choose a vhost whatever its address says.
    pub vhost: Option<String>,
    pub confirms: bool,
    /// Whether it waits for deliveries after `main`. Otherwise it closes the connection.
    pub consumes: bool,
    pub functions: &'a [String],
    pub main: &'a str,
}

/// What a list holds, for a language that must say so.
#[derive(Clone, Copy)]
pub enum ItemType {
    /// Texts or numbers.
    Plain,
    Table,
}

pub struct Publish<'a> {
    pub exchange: &'a str,
    pub key: &'a str,
    pub body: &'a str,
    pub properties: Option<&'a str>,
    pub mandatory: bool,
}

/// How a channel in confirm mode tells of a returned message.
pub enum ConfirmedReturn {
    /// The publish raises an error. This goes after `await_confirm`, and catches it.
    Raises(&'static str),
    /// A listener is called before the confirm arrives.
    Listener { remember: &'static str, was_not_returned: &'static str },
}

pub struct Delivery {
    pub key: &'static str,
    pub tag: &'static str,
    pub body: &'static str,
    pub text: &'static str,
    pub reply_to: &'static str,
    pub has_reply_to: &'static str,
    pub correlation_id: &'static str,
}

/// A client that asks keeps the correlation ids of its open requests in the set `waiting`.
pub struct Requests {
    /// Defines the set, and the handler of replies.
    pub handler: &'static str,
    /// Defines the function that gives a request up, unless `set_timeout` does that in place.
    pub give_up: Option<&'static str>,
    pub consume: fn(queue: &str) -> String,
    pub new_id: &'static str,
    pub set_timeout: fn(duration: &str, id: &str) -> String,
    pub while_waiting: fn(body: &str) -> String,
}

/// `reply_to` as `replyTo`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    words.next().map(str::to_owned).into_iter().chain(words.map(capitalised)).collect()
}

/// `word` is ASCII.
pub fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at(word.len().min(1));
    first.to_ascii_uppercase() + rest
}

/// `millionths` as a decimal number with no zeros at its end.
pub fn decimal(millionths: u64) -> String {
    let number = format!("{}.{:06}", millionths / 1_000_000, millionths % 1_000_000);
    number.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A block of a language with braces.
pub fn braced(head: &str, body: &str) -> String {
    format!("{head} {{\n{body}\n}}")
}

/// The arguments of a function that prints each of them.
pub fn print_arguments(words: &str, values: &[&str]) -> String {
    values.iter().fold(format!("\"{words}\""), |arguments, value| format!("{arguments}, {value}"))
}
