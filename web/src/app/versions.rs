//! The switch between versions of RabbitMQ, and the report of what an upgrade changes.

use std::rc::Rc;

use warren::broker::Version;
use warren::text::Phrase;
use yew::prelude::*;

use super::transfer::{Status, report, use_job};
use super::workspace::{Command, Handle, Popup, WorkspaceProps, on};
use crate::icons;
use crate::jobs::{Job, WorkerReply};
use crate::language::{use_language, use_say};
use crate::version_switch::version_switch;

warren::phrases! {
    upgrade_report() = "Upgrade report", "升级报告";
    already_latest(version) = "This scenario runs on RabbitMQ {version}, the latest that Warren knows. Which version does your broker run now?", "这个场景运行在 RabbitMQ {version} 上，这已是 Warren 支持的最新版本。你的 broker 现在是哪个版本？";
    report_for(version) = "Report for {version}", "查看升级到 {version} 的报告";
    only_switch(version) = "Switch to {version}", "切换到 {version}";
    switch_and_fix(version) = "Switch to {version} with the fixes", "切换到 {version} 并应用修复";
}

fn switching(workspace: &Handle) -> Callback<Version> {
    let workspace = workspace.clone();
    Callback::from(move |version| workspace.dispatch(Command::SwitchTo(version)))
}

#[component]
pub fn Versions(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let (say, version) = (use_say(), workspace.staged().version);
    let choose = (!workspace.is_for_watching()).then(|| switching(workspace));
    html! {
        <div class="versions">
            { version_switch(version, choose.as_ref()) }
            if version < Version::LATEST && choose.is_some() {
                { icons::UPGRADE.button("quiet", say(upgrade_report()), on(workspace, || Command::Show(Some(Popup::Upgrade)))) }
            }
        </div>
    }
}

#[component]
pub fn Upgrade(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let say = |phrase: Phrase| phrase.say(language);
    let (from, target) = (workspace.document().scenario().version, use_state(|| Version::LATEST));
    let to = *target;
    let job = use_memo((workspace.document().text().to_owned(), to), |(text, to)| {
        (from < *to).then(|| Rc::new(Job::Upgrade { scenario: text.clone(), to: to.name().to_owned() }))
    });
    let (reply, retry) = use_job((*job).clone());
    if job.is_none() {
        return html! {
            <>
                <p>{ say(already_latest(from.name())) }</p>
                { version_switch(from, Some(&switching(workspace))) }
            </>
        };
    }
    let Some(WorkerReply::Done(done)) = reply.as_deref() else {
        return html! { <Status {reply} {retry} /> };
    };
    let action = |class: &'static str, label: Phrase, onclick: Callback<MouseEvent>| {
        html! { <button type="button" {class} {onclick}>{ say(label) }</button> }
    };
    let leaving = |command: Box<dyn Fn() -> Command>| {
        let workspace = workspace.clone();
        Callback::from(move |_| {
            [command(), Command::Show(None)].into_iter().for_each(|one| workspace.dispatch(one))
        })
    };
    let other_targets = Version::ALL.into_iter().filter(|other| *other > from && *other != to).map(|other| {
        let target = target.setter();
        action("button quiet", report_for(other.name()), Callback::from(move |_| target.set(other)))
    });
    let fixed = done.text.clone();
    html! {
        <>
            <p role="status">{ &done.summary }</p>
            { report::groups(done, &["plain"], language) }
            <div class="dialog-actions">
                { Html::from_iter(other_targets) }
                if !workspace.is_for_watching() {
                    { action("button", only_switch(to.name()), leaving(Box::new(move || Command::SwitchTo(to)))) }
                    if !fixed.is_empty() {
                        { action("button primary", switch_and_fix(to.name()), leaving(Box::new(move || Command::Rewrite(fixed.clone())))) }
                    }
                }
            </div>
        </>
    }
}
