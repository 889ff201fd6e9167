//! The lines that are not nodes: the broker's rules, and what happens when. Each opens into its form.

mod effective;
mod reach;
mod starters;
mod words;

use warren::scenario::{Document, Edit, FieldName, Kind, Statement, Target};
use warren::text::{Language, Phrase};
use yew::prelude::*;

pub use self::effective::Effective;
use self::reach::Reach;
pub use self::words::summary;
use super::faults::{faults_on, use_faults};
use super::line_form::form;
use crate::app::form::Select;
use crate::app::parts::rows;
use crate::app::workspace::{Command, Handle, Notice};
use crate::app::{PlayerProps, words as app_words};
use crate::icons;
use crate::language::use_language;
use crate::player::Player;

const RULES: [Kind; 5] = [Kind::Vhost, Kind::User, Kind::Policy, Kind::Upstream, Kind::Shovel];
const REMARKS: [Kind; 2] = [Kind::Expect, Kind::Note];

fn is_rule(statement: &Statement) -> bool {
    RULES.contains(&statement.kind) && !statement.has(FieldName::At)
}

fn is_in_story(statement: &Statement) -> bool {
    statement.kind == Kind::Note || statement.has(FieldName::At)
}

/// Whether [`Rules`] has a line that changes what the run shows. Vhosts and users, which every import has,
/// do so only once there is a client.
pub fn has_notable_line(document: &Document) -> bool {
    let statements = || document.statements().map(|(_, statement)| statement);
    let has_client = statements().any(|statement| matches!(statement.kind, Kind::Producer | Kind::Consumer));
    statements().any(|statement| {
        let is_idle = !has_client && matches!(statement.kind, Kind::Vhost | Kind::User);
        is_in_story(statement) || (is_rule(statement) && !is_idle)
    })
}

#[component]
pub fn Rules(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let open = use_state_eq(|| None);
    let lines = Lines { workspace, player, open: &open, language };
    let add = {
        let (workspace, player, open) = (workspace.clone(), player.clone(), open.clone());
        Callback::from(move |(kind, timed): (Kind, bool)| {
            let now = player.read(|simulation| simulation.now());
            match starters::starter(workspace.document(), kind, timed.then_some(now)) {
                Ok(statement) => add_and_open(&workspace, statement, &open),
                Err(problem) => workspace.dispatch(Notice::Problem(problem).into()),
            }
        })
    };
    let button = |kind: Kind| {
        let name = words::name_of(kind, false);
        html! {
            <button type="button" class="button" aria-label={app_words::add_a(name.clone()).say(language)}
                title={words::purpose_of(kind).map(|purpose| purpose.say(language))}
                onclick={add.reform(move |_| (kind, kind == Kind::Expect))}>
                { icons::PLUS.html() }{ name.say(language) }
            </button>
        }
    };
    let events: Vec<Kind> = Kind::ALL
        .iter()
        .copied()
        .filter(|kind| kind.field(FieldName::At).is_some() && !REMARKS.contains(kind))
        .collect();
    let options: Vec<String> = [words::add_event()]
        .into_iter()
        .chain(events.iter().map(|&kind| words::name_of(kind, true)))
        .map(|name| name.say(language))
        .collect();
    let add_event = add.clone();
    let on_choose = Callback::from(move |chosen: usize| {
        events.get(chosen.wrapping_sub(1)).inspect(|&&kind| add_event.emit((kind, true)));
    });
    html! {
        <>
            <section>
                <h3>{ words::broker().say(language) }</h3>
                { lines.list(|_, statement| is_rule(statement)) }
                <div class="adders">{ for RULES.map(button) }</div>
            </section>
            <section>
                <h3>{ words::story().say(language) }</h3>
                { lines.list(|_, statement| is_in_story(statement)) }
                <div class="adders">
                    <Select label={options[0].clone()} {options} chosen=0 {on_choose} />
                    <>{ for REMARKS.map(button) }</>
                </div>
            </section>
        </>
    }
}

fn add_and_open(workspace: &Handle, statement: Statement, open: &UseStateHandle<Option<usize>>) {
    let edit = Edit::Add(statement);
    open.set(workspace.document().edit(&edit).ok().and_then(|edited| edited.added_line));
    workspace.dispatch(Command::Edit(edit));
}

/// A list of lines, one of which may be open.
struct Lines<'a> {
    workspace: &'a Handle,
    player: &'a Player,
    open: &'a UseStateHandle<Option<usize>>,
    language: Language,
}

impl Lines<'_> {
    fn list(&self, wanted: impl Fn(usize, &Statement) -> bool) -> Html {
        let statements = self.workspace.document().statements();
        let listed: Vec<_> = statements.filter(|(line, statement)| wanted(*line, statement)).collect();
        rows(listed.into_iter().map(|(line, statement)| self.row(line, statement)), self.language)
    }

    fn row(&self, line: usize, statement: &Statement) -> Html {
        let (is_open, text) = (**self.open == Some(line), statement.to_string());
        let open = self.open.clone();
        let toggle = Callback::from(move |_| open.set((!is_open).then_some(line)));
        let (workspace, open, is_rule) = (self.workspace.clone(), self.open.clone(), is_rule(statement));
        let shown = workspace.document().clone();
        let remove = Callback::from(move |_| {
            let Some(target) = Target::at(shown.scenario(), line) else { return };
            open.set(None);
            remove_line(&workspace, if is_rule { Edit::RemoveRule(target) } else { Edit::Remove(target) });
        });
        html! {
            <li key={line} class="line">
                <button type="button" class="row" aria-expanded={is_open.to_string()} title={text.clone()} onclick={toggle}>
                    <code class="name">{ &text }</code>
                </button>
                { icons::TRASH.button("quiet", app_words::remove(text).say(self.language), remove) }
                if is_open {
                    <OpenLine workspace={self.workspace.clone()} player={self.player.clone()} {line} open={self.open.clone()} />
                }
            </li>
        }
    }
}

/// Says so if other lines change with it.
fn remove_line(workspace: &Handle, edit: Edit) {
    let others = super::changes::lines_changed(workspace.document(), &edit).saturating_sub(1);
    workspace.dispatch(Command::Edit(edit));
    if others > 0 {
        workspace.dispatch(Notice::Done(words::others_went_too(others)).into());
    }
}

#[derive(Properties, PartialEq)]
struct OpenLineProps {
    workspace: Handle,
    player: Player,
    line: usize,
    open: UseStateHandle<Option<usize>>,
}

#[component]
fn OpenLine(OpenLineProps { workspace, player, line, open }: &OpenLineProps) -> Html {
    let (language, line, sheet) = (use_language(), *line, use_node_ref());
    use_effect_with(sheet.clone(), |sheet| {
        let row = sheet.cast::<web_sys::Element>().and_then(|sheet| sheet.parent_element());
        row.inspect(|row| row.scroll_into_view());
    });
    let faults = use_faults(workspace, player);
    let Some(statement) = workspace.document().statement(line) else { return Html::default() };
    let Some(target) = Target::at(workspace.document().scenario(), line) else { return Html::default() };
    let faults = faults_on(&faults, Some(line), language);
    let say = |phrase: Phrase| phrase.say(language);
    let at = statement.text(FieldName::At).and_then(warren::scenario::units::parse_duration);
    let is_past = !REMARKS.contains(&statement.kind)
        && at.is_some_and(|at| player.read(|simulation| at < simulation.now()));
    let (adder, opener) = (workspace.clone(), open.clone());
    let on_add = Callback::from(move |statement| add_and_open(&adder, statement, &opener));
    html! {
        <div ref={sheet} class="line-form" role="group" aria-label={say(words::name_of(statement.kind, at.is_some()))}>
            if let Some(purpose) = words::purpose_of(statement.kind) { <p class="hint">{ say(purpose) }</p> }
            { faults }
            if is_past {
                <p class="tip">{ say(words::time_has_passed()) }</p>
            }
            <Reach workspace={workspace.clone()} player={player.clone()} statement={statement.clone()} {on_add} />
            { form(workspace, target, language) }
        </div>
    }
}
