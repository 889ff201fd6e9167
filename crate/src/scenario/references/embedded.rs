//! Names that stand inside a longer text.

use super::Namespace;
use super::slot::{Escape, Slot};
use crate::broker::local_vhost;
use crate::scenario::NodeKind;
use crate::scenario::syntax::tokens;

/// The names that a regular expression spells out whole, as `^a$|^b$` and `^(a|b)$` do. Any other pattern is a
/// rule about names, and refers to none of them.
pub fn in_pattern<'a>(pattern: &Slot<'a>) -> Vec<Slot<'a>> {
    let text = &*pattern.text;
    let group = |open: &str| Some((open.len(), text.strip_prefix(open)?.strip_suffix(")$")?));
    let group = group("^(?:").or_else(|| group("^("));
    let (offset, body) = group.unwrap_or((0, text));
    let (anchor, separator) = if group.is_some() { (0, "|") } else { (1, "$|^") };
    let (mut names, mut start) = (Vec::new(), offset);
    let mut letters = body.char_indices().chain([(body.len(), '|')]);
    while let Some((index, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '(' | ')' | '[' => return Vec::new(),
            '|' => {
                let end = offset + index;
                let branch = &text[start..end];
                let whole = group.map(|_| branch).or_else(|| branch.strip_prefix('^')?.strip_suffix('$'));
                let escape = Escape::Pattern { separator, keeps_old: false };
                let name = whole.and_then(unescaped);
                names.extend(name.map(|name| pattern.within(start + anchor..end - anchor, escape, name)));
                start = end + 1;
            }
            _ => {}
        }
    }
    names
}

/// A dot counts as itself, since that is what people mean by `^billing.retry$`.
fn unescaped(pattern: &str) -> Option<String> {
    let (mut name, mut letters) = (String::new(), pattern.chars());
    while let Some(letter) = letters.next() {
        name.push(match letter {
            '\\' => letters.next().filter(|escaped| !escaped.is_alphanumeric())?,
            '^' | '$' | '?' | '*' | '+' | '{' => return None,
            _ => letter,
        });
    }
    Some(name)
}

/// The names in the broker's words, as in `access to exchange 'orders' in vhost '/'`.
pub fn in_refusal<'a>(refusal: &Slot<'a>) -> Vec<(Namespace, Slot<'a>)> {
    let leads = [
        ("queue '", Namespace::Node(NodeKind::Queue)),
        ("exchange '", Namespace::Node(NodeKind::Exchange)),
        ("user '", Namespace::User),
        ("vhost '", Namespace::Vhost),
    ];
    let names =
        |(lead, namespace)| between(refusal, lead, '\'').into_iter().map(move |name| (namespace, name));
    leads.into_iter().flat_map(names).collect()
}

/// What a text for people marks as code.
pub fn in_backticks<'a>(prose: &Slot<'a>) -> Vec<Slot<'a>> {
    between(prose, "`", '`')
}

fn between<'a>(whole: &Slot<'a>, open: &str, close: char) -> Vec<Slot<'a>> {
    let (mut found, mut rest) = (Vec::new(), &*whole.text);
    while let Some((name, after)) = rest.split_once(open).and_then(|(_, rest)| rest.split_once(close)) {
        let end = whole.text.len() - after.len() - close.len_utf8();
        found.push(whole.within(end - name.len()..end, Escape::None, name.to_owned()));
        rest = after;
    }
    found
}

/// The vhost that a URI leads to, if that is on this broker.
pub fn in_uri<'a>(uri: &Slot<'a>, default: &str) -> Option<Slot<'a>> {
    let vhost = local_vhost(&(*uri.text).into(), default)?;
    let address = uri.text.split('?').next()?;
    Some(match address.splitn(4, '/').nth(3) {
        Some(path) => uri.within(address.len() - path.len()..address.len(), Escape::Uri, vhost),
        None => Slot::implied(vhost),
    })
}

/// The members of a JSON object whose values are text.
pub fn in_json<'a>(json: &Slot<'a>) -> Vec<(String, Slot<'a>)> {
    let (mut members, mut depth) = (Vec::new(), 0);
    for window in tokens(&json.text).windows(3) {
        match window[0].source {
            "{" | "[" => depth += 1,
            "}" | "]" => depth -= 1,
            name if depth == 1 && window[1].source == ":" => {
                let [name, text] = [name, window[2].source].map(serde_json::from_str::<String>);
                let value = text.ok().map(|text| json.within(window[2].span.clone(), Escape::Json, text));
                members.extend(name.ok().zip(value));
            }
            _ => {}
        }
    }
    members
}
