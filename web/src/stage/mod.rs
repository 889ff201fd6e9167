//! The picture. Nodes and edges are SVG that Yew renders at an edit or a long pan; counts are written into it
//! directly, and all that moves is drawn on a canvas over it.

mod brush;
mod captions;
mod counters;
mod dots;
mod drawing;
mod editing;
mod flags;
mod gauges;
mod gesture;
mod input;
mod level_of_detail;
mod lighting;
mod node;
mod pick;
mod picture;
mod pointer;
mod scene;
mod surroundings;
mod svg;
mod thumbnail;
mod viewport;
pub mod words;

use std::rc::Rc;

pub use drawing::describe;
pub use editing::{Editing, is_touched};
pub use flags::Flag;
pub use gesture::{Gesture, Selection};
pub use thumbnail::thumbnail;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use self::captions::{Legend, Notice};
use self::drawing::{Drawing, Part};
use self::input::{Input, State};
use self::scene::Scene;
use crate::icons::{self, Icon};
use crate::language::use_language;
use crate::player::{Player, Signal};
pub use warren::diagram::Link;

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
            let subscription = player.subscribe(Rc::new(move |signal| match signal {
                Signal::Edit => input.render.force_update(),
                Signal::Frame | Signal::Light | Signal::MessageSelected => input.paint(),
                Signal::UiTick => input.state.borrow_mut().scene.tick(&input.props.player),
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
        move || input.rendered(language, focused)
    });

    let State { scene, pointers, .. } = &mut *input.state.borrow_mut();
    let diagram = props.player.diagram();
    let nodes = props.selection.iter().flat_map(Selection::nodes);
    scene.picture.selected = nodes.filter_map(|key| diagram.find(key)).collect();
    (scene.is_steady, scene.is_figure) = (props.steady, props.editing.is_none());
    if !Rc::ptr_eq(&diagram, &scene.picture.diagram) || (scene.picture.is_held && !props.steady) {
        // A press may itself commit a new name, and the drag that it starts must outlive that.
        if diagram.nodes.len() != scene.picture.diagram.nodes.len() {
            pointers.abandon(scene);
        }
        let show = props.editing.filter(|_| props.steady).map(|editing| editing.show);
        show.unwrap_or(Scene::show)(scene, diagram.clone());
    }
    let selected = props.selection.as_ref().and_then(|selection| Part::of(selection, &diagram));
    scene.picture.level_of_detail = scene.new_level_of_detail().unwrap_or(scene.picture.level_of_detail);
    let drawing = Drawing { picture: &scene.picture, selected, editing: props.editing, language };
    let drag = pointers.drag.as_ref().filter(|_| pointers.travelled);
    let overlay = drag.map(|drag| drag.overlay(scene, language)).unwrap_or_default();
    let prompt = drag.and_then(|drag| drag.prompt(&scene.picture)).map(|prompt| prompt.say(language));
    let (elements, is_editable) = (&scene.elements, props.editing.is_some());
    html! {
        <div class={if is_editable { "stage editing" } else { "stage" }}>
            <div class="stage-surface" ref={&elements.root} tabindex={is_editable.then_some("-1")}>
                <svg role="group" aria-label={words::topology().say(language)}>
                    <g ref={&elements.world}>
                        { drawing.draw() }
                        { flags::draw(&props.flags, &scene.picture, language) }
                        <g class="linking">{ overlay }</g>
                    </g>
                </svg>
                <canvas ref={&elements.canvas} aria-hidden="true" />
                <div class="stage-frame" ref={&elements.frame} />
                <div class="stage-swatches" ref={&elements.swatches}>{ brush::swatches() }</div>
            </div>
            <p class="stage-prompt" role="status">if let Some(prompt) = prompt { { prompt } }</p>
            <Notice player={props.player.clone()} />
            <Legend player={props.player.clone()} />
            { zoom_buttons(&input, language) }
        </div>
    }
}

fn zoom_buttons(input: &Input, language: Language) -> Html {
    let button = |icon: Icon, look, name: Phrase, action: fn(&mut Scene)| {
        let input = input.clone();
        icon.button(look, name.say(language), Callback::from(move |_| input.adjust(action)))
    };
    html! {
        <div class="stage-zoom">
            { button(icons::MINUS, "quiet zoom-out", words::zoom_out(), |scene| scene.zoom(1.0 / ZOOM_STEP)) }
            { button(icons::FIT, "quiet zoom-fit", words::fit(), Scene::fit) }
            { button(icons::PLUS, "quiet zoom-in", words::zoom_in(), |scene| scene.zoom(ZOOM_STEP)) }
        </div>
    }
}
