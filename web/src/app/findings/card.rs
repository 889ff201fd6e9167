//! One finding, with its fix.

use warren::lint::Severity;
use warren::text::Language;
use yew::prelude::*;

use super::words;
use crate::app::workspace::{Command, Handle, on};
use crate::icons::{self, Icon};
use crate::jobs::check::{Finding, Subject};
use crate::stage::Selection;

/// The most findings that the list shows, and the most subjects that one finding shows.
pub const MOST_SHOWN: usize = 100;

pub fn icon(severity: Severity) -> Icon {
    match severity {
        Severity::Fault => icons::FAULT,
        Severity::Risk => icons::WARNING,
        Severity::Advice => icons::ADVICE,
    }
}

/// Says how many of `count` things are left out of a list.
pub fn rest(count: usize, language: Language) -> Html {
    html! { if count > MOST_SHOWN { <p class="hint">{ words::rest(count - MOST_SHOWN).say(language) }</p> } }
}

pub struct Cards<'a> {
    pub workspace: &'a Handle,
    /// A fix was tried on the text that was checked, so it can be made only while that is still the text.
    pub is_current: bool,
    pub language: Language,
}

impl Cards<'_> {
    pub fn in_form(&self, finding: &Finding, subject: &Subject) -> Html {
        self.card(finding, subject, Html::default(), Html::default())
    }

    pub fn in_list(&self, finding: &Finding) -> Html {
        let (first, others, language) = (&finding.subjects[0], &finding.subjects[1..], self.language);
        let others = html! {
            if !others.is_empty() {
                <details>
                    <summary>{ words::more(others.len()).say(language) }</summary>
                    <ul>
                        for subject in others.iter().take(MOST_SHOWN) {
                            <li>
                                <span>{ self.problem(subject) }</span>
                                { self.show(subject) }
                            </li>
                        }
                    </ul>
                    { rest(others.len(), language) }
                </details>
            }
        };
        self.card(finding, first, others, self.show(first))
    }

    /// The live page checks a text that its reader never sees.
    fn has_lines(&self) -> bool {
        !self.workspace.is_live()
    }

    fn problem(&self, subject: &Subject) -> String {
        match self.has_lines() {
            true => words::with_line(subject.line, &subject.problem).say(self.language),
            false => subject.problem.to_string(),
        }
    }

    fn show(&self, subject: &Subject) -> Html {
        let Some(node) = subject.node.clone() else { return Html::default() };
        let onclick = on(self.workspace, move || Command::Select(Some(Selection::Node(node.clone()))));
        html! { <button type="button" class="button quiet" {onclick}>{ words::show().say(self.language) }</button> }
    }

    fn card(&self, finding: &Finding, subject: &Subject, others: Html, show: Html) -> Html {
        let severity = match finding.severity {
            Severity::Fault => words::fault(),
            Severity::Risk => words::risk(),
            Severity::Advice => words::advice(),
        };
        let label = if self.has_lines() { words::on_line(severity, subject.line) } else { severity };
        let fix = finding.fix.clone().filter(|_| !self.workspace.is_live()).map(|(label, text)| {
            let onclick = on(self.workspace, move || Command::Rewrite(text.clone()));
            html! { <button type="button" class="button" disabled={!self.is_current} {onclick}>{ label }</button> }
        });
        html! {
            <article class="finding" data-severity={finding.severity.code()} data-rule={finding.rule.clone()}>
                <p class="severity">
                    { icon(finding.severity).html() }{ label.say(self.language) }
                </p>
                <p><strong>{ &subject.problem }</strong>{" "}{ &finding.consequence }</p>
                { others }
                <div class="actions">{ fix }{ show }</div>
            </article>
        }
    }
}
