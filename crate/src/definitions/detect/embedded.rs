//! Finds the definitions in a text: alone, among console output, or inside YAML or JSON such as a Kubernetes
//! ConfigMap, a Secret or Helm values.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::content::{Content, has_section};
use super::foreign::foreign_format;
use crate::definitions::json::{self, Keys, RawKeys};
use crate::definitions::{ImportError, MAX_FILE_BYTES, Section, words};
use crate::value::Value;

/// How many times a file may be quoted or encoded within another.
const MAX_LAYERS: usize = 3;
/// Under this key, kubectl keeps an earlier copy of the whole resource.
const EARLIER_COPY: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The search holds a whole text as values, which take several times its size.
const MAX_SEARCHED_BYTES: usize = 64 << 20;

/// The top level of `text`, if it is a definitions file and nothing else.
pub fn as_definitions(text: &str) -> Result<Option<RawKeys<'_>>, ImportError> {
    if text.len() > MAX_FILE_BYTES {
        return Err(ImportError::too_large());
    }
    let keys: RawKeys = match json::parse(text) {
        Ok(keys) => keys,
        Err(error) if text.len() > MAX_SEARCHED_BYTES => return Err(error),
        Err(_) => return Ok(None),
    };
    for (key, value) in &keys {
        let has_entries = value.get().starts_with('[') && value.get().contains('{');
        if let Some(section) = Section::misspelt_as(key).filter(|_| has_entries) {
            return Err(words::section_misspelt(key, section.key()).into());
        }
    }
    if keys.is_empty() || keys.iter().any(|(key, _)| Section::is_top_level_key(key)) {
        return Ok(Some(keys));
    }
    if text.len() > MAX_SEARCHED_BYTES { Err(words::not_definitions().into()) } else { Ok(None) }
}

/// The JSON of the one definitions file that is somewhere in `text`.
pub fn find_embedded(text: &str) -> Result<String, ImportError> {
    let as_json = json::parse::<Value>(text).err();
    let mut search = Search::default();
    search.text(text, 0);
    let content = Content::of(text);
    let is_one_object = text.trim_start().starts_with('{');
    if search.found.is_empty()
        && search.broken.is_none()
        && let Some(format) = foreign_format(text)
    {
        return Err(format.into());
    }
    match (search.found.pop(), search.broken) {
        (Some(_), None) if !search.found.is_empty() => {
            Err(words::several_files(search.found.len() + 1).into())
        }
        (Some(keys), None) => Ok(json::object_to_json(&keys)),
        _ if matches!(content, Content::DeadLetter | Content::Log | Content::Binary) => {
            Err(content.refusal().into())
        }
        (_, Some(broken)) => Err(as_json.filter(|_| is_one_object).unwrap_or(broken)),
        (None, None) => {
            let is_meant_as_json = is_one_object || content == Content::Json || text.trim().is_empty();
            Err(as_json.filter(|_| is_meant_as_json).unwrap_or_else(|| content.refusal().into()))
        }
    }
}

#[derive(Default)]
struct Search {
    found: Vec<Keys>,
    /// Why some definitions could not be read. Importing the others would lose them unnoticed.
    broken: Option<ImportError>,
}

impl Search {
    fn text(&mut self, text: &str, layer: usize) {
        if layer > MAX_LAYERS {
            return;
        }
        if let Some(decoded) = from_base64(text) {
            return self.inner_text(&decoded, layer);
        }
        let (mut in_yaml, mut in_place) = (Self::default(), Self::default());
        if !text.trim_start().starts_with('{') {
            in_yaml.yaml_values(text, layer);
        }
        // YAML has to undo its own quoting, but only a search in place can say on which line JSON is broken.
        if in_yaml.found.is_empty() {
            in_place.json_objects(text, layer);
        }
        in_yaml.found.into_iter().chain(in_place.found).for_each(|keys| self.add(keys));
        let errors = [self.broken.take(), in_place.broken, in_yaml.broken];
        self.broken = errors.into_iter().flatten().next();
    }

    /// A line and column in it would not be those of the file.
    fn inner_text(&mut self, text: &str, layer: usize) {
        let was_whole = self.broken.is_none();
        self.text(text.trim_start_matches('\u{feff}'), layer + 1);
        if let Some(error) = self.broken.as_mut().filter(|error| was_whole && error.place.is_some()) {
            *error = words::broken_inside(error.phrase()).into();
        }
    }

    fn yaml_values(&mut self, text: &str, layer: usize) {
        // A prompt and its command may come first.
        let is_key = |line: &str| line.split_whitespace().next().is_some_and(|word| word.ends_with(':'));
        let start: usize = text.split_inclusive('\n').take_while(|line| !is_key(line)).map(str::len).sum();
        let (mut parser, mut is_earlier_copy) = (Parser::new_from_str(&text[start..]), false);
        while let Some((event, _)) = parser.next_token().ok().filter(|(event, _)| *event != Event::StreamEnd)
        {
            let Event::Scalar(value, style, ..) = event else { continue };
            let is_skipped = std::mem::replace(&mut is_earlier_copy, value == EARLIER_COPY);
            if !is_skipped && (style != TScalarStyle::Plain || !value.contains('{')) {
                self.string(&value, layer);
            }
        }
    }

    fn json_objects(&mut self, text: &str, layer: usize) {
        let (mut searched, mut outside, mut first_error) = (0, 0, None);
        let mut has_stray_section = false;
        while let Some(start) = text[searched..].find('{').map(|offset| searched + offset) {
            searched = start + 1;
            if !text[searched..].trim_start().starts_with('"') {
                continue;
            }
            match json::parse_prefix(&text[start..]) {
                Ok((keys, length)) => {
                    has_stray_section |= has_section(&text[outside..start]);
                    (searched, outside) = (start + length, start + length);
                    self.object(keys, layer);
                }
                Err(length) => {
                    searched = searched.max(start + length);
                    first_error.get_or_insert(start);
                }
            }
        }
        if has_stray_section || has_section(&text[outside..]) {
            let error = first_error.and_then(|start| json::error_at(text, start));
            self.broken.get_or_insert(error.unwrap_or_else(|| words::definitions_not_whole().into()));
        }
    }

    fn object(&mut self, keys: Keys, layer: usize) {
        if keys.iter().any(|(key, value)| Section::from_key(key).is_some() && value.as_list().is_some()) {
            return self.add(keys);
        }
        keys.into_iter()
            .filter(|(key, _)| key != EARLIER_COPY)
            .for_each(|(_, value)| self.value(value, layer));
    }

    fn value(&mut self, value: Value, layer: usize) {
        match value {
            Value::Text(text) => self.string(&text, layer),
            Value::List(items) => items.into_iter().for_each(|item| self.value(item, layer)),
            Value::Table(table) => self.object(table.into_iter().collect(), layer),
            _ => {}
        }
    }

    fn string(&mut self, text: &str, layer: usize) {
        match from_base64(text) {
            Some(decoded) => self.inner_text(&decoded, layer),
            None if text.contains('{') => self.inner_text(text, layer),
            None => {}
        }
    }

    fn add(&mut self, keys: Keys) {
        if self.found.last() != Some(&keys) {
            self.found.push(keys);
        }
    }
}

/// The text with JSON in it that `text` encodes, if it does.
fn from_base64(text: &str) -> Option<String> {
    let bytes = BASE64.decode(text.split_whitespace().collect::<String>()).ok()?;
    String::from_utf8(bytes).ok().filter(|decoded| decoded.contains('{'))
}
