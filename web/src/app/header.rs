use warren::scenario::Document;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::preferences::{Theme, use_theme};
use super::workspace::{Command, Handle, Origin, Popup, on};
use super::{files, storage, transfer, versions, words};
use crate::events;
use crate::icons::{self, Icon};
use crate::language::use_language;

/// Each language goes by its own name, so that a reader lost in the other can find it.
const LANGUAGES: [(Language, &str); 2] = [(Language::English, "English"), (Language::Chinese, "简体中文")];

#[derive(Properties, PartialEq)]
pub struct HeaderProps {
    pub workspace: Handle,
    pub choose_language: Callback<String>,
}

#[component]
pub fn Header(HeaderProps { workspace, choose_language }: &HeaderProps) -> Html {
    let language = use_language();
    let say = |phrase: Phrase| phrase.say(language);

    let title = workspace.staged().title.clone();
    use_effect_with(title.clone(), |title| {
        gloo::utils::document()
            .set_title(&title.as_ref().map_or("Warren".to_owned(), |title| format!("{title} · Warren")));
    });

    let show = |popup| on(workspace, move || Command::Show(Some(popup)));
    let saving = workspace.clone();
    let save = Callback::from(move |_| match &saving.lesson {
        // An author who is trying a lesson saves all of it. A reader saves the scene that they have changed.
        Some(lesson) if lesson.origin == Origin::Editor => files::save(&Document::parse(&*lesson.source)),
        _ => files::save(saving.document()),
    });
    let item = |class, icon, label, onclick| menu_item(class, icon, say(label), onclick);
    let panel_label = if workspace.panel_hidden { words::show_panel() } else { words::hide_panel() };
    let menu = [
        item("save-file", icons::SAVE, words::save_as_file(), save),
        item("", icons::IMPORT, transfer::words::import_definitions(), show(Popup::Import)),
        item("", icons::EXPORT, transfer::words::export(), show(Popup::Export)),
        item("", icons::COMPARE, transfer::words::compare_topologies(), show(Popup::Compare)),
        item("", icons::UPGRADE, versions::upgrade_report(), show(Popup::Upgrade)),
        item("", icons::PRODUCER, transfer::words::add_traffic(), show(Popup::Traffic)),
        item("", icons::PRESENT, words::present(), on(workspace, || Command::TogglePresenting)),
        item("", icons::TEXT, words::topology_as_text(), show(Popup::Outline)),
        item("", icons::KEYBOARD, words::keyboard_shortcuts(), show(Popup::Help)),
        item("", icons::PANEL, panel_label, on(workspace, || Command::TogglePanel)),
    ];
    let button = |class, icon, label, onclick| button(class, icon, say(label), onclick);
    let dispatcher = workspace.dispatcher();
    let rename = Callback::from(move |_| {
        dispatcher.dispatch(Command::Select(None));
        dispatcher.dispatch(Command::Rename);
    });

    html! {
        <header class="header" hidden={workspace.presenting || workspace.is_embedded_lesson()}>
            <Brand />
            <p class="title">
                <button type="button" title={say(words::rename_the_scenario())} onclick={rename}>
                    { title.unwrap_or_else(|| say(words::untitled())) }
                </button>
                if workspace.unsaved { <strong>{ icons::WARNING.html() }{ say(words::unsaved()) }</strong> }
            </p>
            <versions::Versions workspace={workspace.clone()} />
            { button("button quiet", icons::BOOK, super::teach::learn(), show(Popup::Gallery)) }
            { button("button quiet", icons::NEW, words::new(), on(workspace, || Command::Open(storage::blank()))) }
            { button("button quiet", icons::FOLDER, words::open(), show(Popup::Library)) }
            <span class="divider" />
            { icons::UNDO.button("quiet", say(words::undo()), workspace.can_undo().then(|| on(workspace, || Command::Undo))) }
            { icons::REDO.button("quiet", say(words::redo()), workspace.can_redo().then(|| on(workspace, || Command::Redo))) }
            <span class="divider" />
            <Menus items={Html::from_iter(menu)} {choose_language} />
            { button("button share-button", icons::SHARE, words::share(), show(Popup::Share)) }
        </header>
    }
}

#[component]
pub fn Brand() -> Html {
    html! { <h1><img src="logo.svg" alt="" width="28" height="28" /><span>{ "Warren" }</span></h1> }
}

/// Its label is shown only where there is room.
pub fn button(class: &'static str, icon: Icon, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" {class} aria-label={label.clone()} {onclick}>
            { icon.html() }<span class="wide-only">{ label }</span>
        </button>
    }
}

pub fn menu_item(class: &'static str, icon: Icon, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class={classes!("row", class)} popovertarget="more" popovertargetaction="hide" {onclick}>
            { icon.html() }{ label }
        </button>
    }
}

#[derive(Properties, PartialEq)]
pub struct MenusProps {
    pub items: Html,
    pub choose_language: Callback<String>,
}

/// The choice of language, and the More menu with `items` and the choice of theme.
#[component]
pub fn Menus(MenusProps { items, choose_language }: &MenusProps) -> Html {
    let language = use_language();
    let say = |phrase: Phrase| phrase.say(language);
    let (theme, choose_theme) = use_theme();
    let themes = Theme::ALL.map(|other| (other.name(), say(other.label()), other == theme));
    let languages = LANGUAGES.map(|(other, name)| (other.tag(), name.to_owned(), other == language));
    html! {
        <>
            <span class="button quiet square icon-select">
                { icons::GLOBE.html() }{ select(say(words::language()), &languages, choose_language) }
            </span>
            <button type="button" class="button quiet square" popovertarget="more" aria-label={say(words::more())} title={say(words::more())}>
                { icons::MORE.html() }
            </button>
            <div id="more" class="menu" popover="auto">
                { items.clone() }
                <div class="row icon-select">
                    { theme.icon().html() }{ say(words::theme()) }<span class="hint">{ say(theme.label()) }</span>
                    { select(say(words::theme()), &themes, &choose_theme) }
                </div>
            </div>
        </>
    }
}

/// Each option is a value, its label and whether it is the chosen one.
fn select(label: String, options: &[(&'static str, String, bool)], choose: &Callback<String>) -> Html {
    let onchange = choose.reform(|event: Event| events::input_value(&event));
    html! {
        <select aria-label={label.clone()} title={label} {onchange}>
            for (value, label, selected) in options {
                <option value={*value} selected={*selected}>{ label }</option>
            }
        </select>
    }
}
