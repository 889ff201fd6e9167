//! Comments that accept a known finding.
//!
//! `// accept RULE, RULE: why` covers the statement on its line, or else the next one. `// accept-all RULE` covers all.

const FOR_ONE_LINE: &str = "accept";
const FOR_ALL_LINES: &str = "accept-all";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AcceptedFindings {
    everywhere: Vec<String>,
    /// In the order of their lines.
    by_line: Vec<(usize, String)>,
    /// The rules of comments that wait for the next statement.
    pending: Vec<String>,
    /// Every rule that a comment names, with the line of the comment.
    named: Vec<(usize, String)>,
}

impl AcceptedFindings {
    pub fn covers(&self, rule: &str, line: usize) -> bool {
        let from_line = &self.by_line[self.by_line.partition_point(|(other, _)| *other < line)..];
        let on_line = from_line.iter().take_while(|(other, _)| *other == line).map(|(_, accepted)| accepted);
        on_line.chain(&self.everywhere).any(|accepted| accepted == rule)
    }

    pub fn named(&self) -> &[(usize, String)] {
        &self.named
    }

    /// `rest` is what follows the code of `line`.
    pub(super) fn read(&mut self, rest: &str, line: usize, has_statement: bool) {
        for comment in rest.split("//").skip(1).map(str::trim_start) {
            let (keyword, rules) = comment.split_once([' ', '\t', ':']).unwrap_or((comment, ""));
            if keyword.eq_ignore_ascii_case(FOR_ONE_LINE) {
                self.pending.extend(rules_in(rules));
            } else if keyword.eq_ignore_ascii_case(FOR_ALL_LINES) {
                self.everywhere.extend(rules_in(rules));
            } else {
                continue;
            }
            self.named.extend(rules_in(rules).map(|rule| (line, rule)));
        }
        if has_statement {
            self.by_line.extend(self.pending.drain(..).map(|rule| (line, rule)));
        }
    }
}

/// The words that `text` starts with, for as long as commas join them. Whatever follows is the reason.
fn rules_in(text: &str) -> impl Iterator<Item = String> {
    let mut has_ended = false;
    text.split([',', '，']).map(str::trim).map_while(move |item| {
        let length =
            item.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').unwrap_or(item.len());
        (!std::mem::replace(&mut has_ended, length < item.len())).then(|| item[..length].to_ascii_lowercase())
    })
}
