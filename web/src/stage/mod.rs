//! The picture. Nodes and edges are SVG that Yew renders at an edit or a long pan; counts are written into it
//! directly, and all that moves is drawn on a canvas over it.

mod captions;
mod counters;
mod details;
mod drawing;
mod editing;
mod fitting;
mod flags;
mod gesture;
mod holding;
mod input;
mod items;
mod level_of_detail;
mod lighting;
mod measurer;
mod node;
mod painter;
mod part;
mod pick;
mod picture;
mod pointer;
mod refit;
mod ring;
mod scene;
mod thumbnail;
mod viewport;
pub mod words;

use std::rc::Rc;

pub use editing::is_touched;
pub use flags::Flag;
pub use gesture::{Gesture, Selection};
pub use input::Editing;
pub use thumbnail::thumbnail;
use warren::diagram::Diagram;
pub use warren::diagram::Link;
pub use warren::drawing::describe;
use warren::scenario::Scenario;
use warren::simulation::Simulation;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use self::captions::{Legend, Notice};
use self::drawing::Drawing;
use self::input::{Input, State};
use self::scene::Scene;
use crate::icons::{self, Icon};
use crate::language::use_language;
use crate::player::{Player, Signal};

const ZOOM_STEP: f64 = 1.3;

#[derive(Clone, PartialEq, Properties)]
pub struct StageProps {
    pub player: Player,
    #[prop_or_default]
    pub selection: Option<Selection>,
    #[prop_or_default]
    pub on_gesture: Callback<Gesture>,
    /// Without it, the stage can be looked at and selected from, but not changed.
    #[prop_or_default]
    pub editing: Option<Editing>,
    /// Whether the picture is being built by hand, so that an edit should move as little of it as it can.
    #[prop_or_default]
    pub steady: bool,
    /// Whether a picture that cannot be read whole may open folded until it can.
    #[prop_or_default]
    pub allows_overview: bool,
    /// Whether it asks for the height that its picture needs, and shows controls only where they help.
    #[prop_or_default]
    pub is_figure: bool,
    /// All the scenarios that a figure will be given. It keeps room for each, so that its height stays the same.
    #[prop_or_default]
    pub scenes: Rc<[Rc<Scenario>]>,
    /// Any change to this fits the picture into view again.
    #[prop_or_default]
    pub fit: u32,
    /// Any change to this closes in on the selected node.
    #[prop_or_default]
    pub close_in: u32,
    #[prop_or_default]
    pub flags: Rc<[Flag]>,
}

#[component]
pub fn Stage(props: &StageProps) -> Html {
    let language = use_language();
    let input =
        Input { state: use_mut_ref(State::default), props: props.clone(), render: use_force_update() };

    use_effect_with((props.player.clone(), props.on_gesture.clone(), props.editing), {
        let input = input.clone();
        move |(player, ..)| {
            let listening = input.listen();
            // On a busy page, the run can move on between the first render and this effect.
            if !Rc::ptr_eq(&player.diagram(), &input.state.borrow().scene.fitting.source) {
                input.render.force_update();
            }
            let subscription = player.subscribe(Rc::new(move |signal| match signal {
                Signal::Edit => input.render.force_update(),
                Signal::Frame | Signal::Light | Signal::MessageSelected => input.paint(),
                Signal::UiTick => input.state.borrow_mut().scene.tick(&input.props.player),
                Signal::LoopEnded => {}
            }));
            move || drop((listening, subscription))
        }
    });
    use_effect({
        let input = input.clone();
        // Yew puts nodes in order by moving them, and replaces a renamed one. Both take its focus away.
        let focused = gloo::utils::document()
            .active_element()
            .filter(|element| element.matches(".stage-surface *") == Ok(true));
        move || input.rendered(focused)
    });

    let state = &mut *input.state.borrow_mut();
    follow_props(state, props, language);
    let State { scene, pointers, has_zoom_buttons, .. } = state;
    (scene.is_render_due, *has_zoom_buttons) = (false, !scene.is_at_rest());
    let drawing =
        Drawing { picture: &scene.picture, handles: props.editing.map(|editing| editing.handles), language };
    let drag = pointers.drag.as_ref().filter(|_| pointers.travelled);
    let overlay = drag.map(|drag| drag.overlay(scene, language)).unwrap_or_default();
    let prompt = drag.and_then(|drag| drag.prompt(&scene.picture)).map(|prompt| prompt.say(language));
    let (elements, is_editable, is_figure) = (&scene.elements, props.editing.is_some(), props.is_figure);
    let button = |icon: Icon, look, name: Phrase, action: fn(&mut Scene)| {
        let input = input.clone();
        icon.button(look, name.say(language), Callback::from(move |_| input.adjust(action)))
    };
    // A figure keeps a row for its notice. In the app it takes the legend's place, so that the picture stays still.
    let notice = html! { <Notice player={props.player.clone()} scenes={props.scenes.clone()} {is_figure} /> };
    let (notice_above, notice_within) = if is_figure { (Some(notice), None) } else { (None, Some(notice)) };
    html! {
        <div class={classes!("stage", is_editable.then_some("editing"), scene.is_at_rest().then_some("at-rest"), scene.picture.graph.style.is_down().then_some("downward"))}>
            <div class="stage-surface" ref={&elements.root} tabindex={is_editable.then_some("-1")}>
                <svg role="group" aria-label={words::topology().say(language)}>
                    <g ref={&elements.world}>
                        { drawing.draw() }
                        { flags::draw(&props.flags, &scene.picture) }
                        <g class="linking">{ overlay }</g>
                    </g>
                </svg>
                <canvas ref={&elements.canvas} aria-hidden="true" />
                <div class="stage-frame" ref={&elements.frame} />
                <div class="stage-swatches" ref={&elements.swatches}>{ painter::swatches() }</div>
                <div class="stage-details" ref={&elements.details} aria-hidden="true" hidden=true />
            </div>
            <p class="stage-prompt" role="status">if let Some(prompt) = prompt { { prompt } }</p>
            { notice_above }
            <div class="stage-footer">
                { notice_within }
                <Legend player={props.player.clone()} scenes={props.scenes.clone()} {is_figure} />
                if !scene.fitting.unfolded.is_empty() {
                    <div class="stage-zoom">{ button(icons::SEVERAL, "quiet", words::fold_again(), Scene::fold_again) }</div>
                }
                if *has_zoom_buttons {
                    <div class="stage-zoom">
                        { button(icons::MINUS, "quiet zoom-out", words::zoom_out(), |scene| scene.zoom(1.0 / ZOOM_STEP)) }
                        { button(icons::FIT, "quiet zoom-fit", words::fit(), Scene::fit) }
                        { button(icons::PLUS, "quiet zoom-in", words::zoom_in(), |scene| scene.zoom(ZOOM_STEP)) }
                    </div>
                }
            </div>
        </div>
    }
}

/// Brings the picture up to date with the player's diagram, the language and the selection.
fn follow_props(State { scene, pointers, fit, .. }: &mut State, props: &StageProps, language: Language) {
    let diagram = props.player.diagram();
    // A press may itself commit a new name, and the drag that it starts must outlive that.
    if diagram.nodes.len() != scene.fitting.source.nodes.len() {
        pointers.abandon(scene);
    }
    let is_edited = !Rc::ptr_eq(&diagram, &scene.fitting.source) || (scene.picture.is_held && !props.steady);
    let is_translated = std::mem::replace(&mut scene.fitting.language, language) != language;
    (scene.fitting.source, scene.fitting.is_figure, scene.is_steady) =
        (diagram, props.is_figure, props.steady);
    scene.fitting.allows_overview = props.allows_overview && props.selection.is_none();
    let opens = fit.replace(props.fit) != Some(props.fit);
    if opens {
        let mut upcoming = if props.is_figure { props.player.read(Diagram::upcoming) } else { Vec::new() };
        for start in props.scenes.iter().map(|scenario| Simulation::new(scenario.clone())) {
            upcoming.push(Diagram::of(&start));
            upcoming.extend(Diagram::upcoming(&start));
        }
        scene.fitting.upcoming = upcoming.into_iter().map(Rc::new).collect();
        scene.open();
    } else if is_translated {
        scene.refit();
    } else if is_edited {
        let editing = props.editing.filter(|_| props.steady && scene.fitting.room.is_some());
        editing.map_or(Scene::update as fn(&mut Scene), |editing| editing.update)(scene);
    }
    let selected = props.selection.iter().flat_map(Selection::nodes);
    let hidden = selected
        .filter(|key| scene.picture.diagram.find(key).is_some_and(|node| scene.picture.is_folded(node)));
    let hidden: Vec<_> = hidden.cloned().collect();
    if !hidden.is_empty() {
        scene.fitting.unfolded.extend(hidden);
        scene.refit();
    }
    scene.picture.select(props.selection.as_ref());
    if opens && !scene.picture.selected.is_empty() {
        // Revealing the selection later would count as a move by hand, which ends all fitting.
        scene.follow();
    }
    if let Some(level) = scene.new_level_of_detail() {
        scene.picture.set_level_of_detail(level, scene.fitting.typesetter());
    }
}
