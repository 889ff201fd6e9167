use warren::lint::{Finding, Severity};
use warren::text::Language;
use yew::prelude::*;

use super::words;
use crate::app::workspace::{Command, Handle, on};
use crate::icons::{self, Icon};
use crate::stage::Selection;

pub fn icon(severity: Severity) -> Icon {
    match severity {
        Severity::Fault => icons::FAULT,
        Severity::Risk => icons::WARNING,
        Severity::Advice => icons::ADVICE,
    }
}

/// An edit may have made a fix needless, so it is offered only while the finding `is_current`.
pub fn card(
    workspace: &Handle,
    finding: &Finding,
    is_current: bool,
    is_in_list: bool,
    language: Language,
) -> Html {
    let severity = match finding.severity {
        Severity::Fault => words::fault(),
        Severity::Risk => words::risk(),
        Severity::Advice => words::advice(),
    };
    let can_fix = is_current && **workspace.staged() == *workspace.document().scenario();
    let fix = finding.fix.as_ref().map(|fix| {
        let edits = fix.edits.clone();
        let onclick = on(workspace, move || Command::Edits(edits.clone()));
        html! { <button type="button" class="button" disabled={!can_fix} {onclick}>{ fix.label.say(language) }</button> }
    });
    let show = finding.node.clone().filter(|_| is_in_list).map(|node| {
        let onclick = on(workspace, move || Command::Select(Some(Selection::Node(node.clone()))));
        html! { <button type="button" class="button quiet" {onclick}>{ words::show().say(language) }</button> }
    });
    html! {
        <article class="finding" data-severity={finding.severity.code()} data-rule={finding.rule}>
            <p class="severity">{ icon(finding.severity).html() }{ words::on_line(severity, finding.line).say(language) }</p>
            <p><strong>{ finding.problem.say(language) }</strong>{" "}{ finding.consequence.say(language) }</p>
            <div class="actions">{ fix }{ show }</div>
            if is_in_list && finding.more > 0 { <p class="hint">{ words::more(finding.more).say(language) }</p> }
        </article>
    }
}
