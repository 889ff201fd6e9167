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

use self::drawing::{Drawing, Part};
use self::input::{Input, State};
use self::scene::{Elements, Scene};
use crate::icons::{self, Icon};
use crate::language::use_language;
use crate::markup::{Tag, div, tag};
use crate::player::{Player, Signal, live};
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
                Signal::Frame | Signal::Light | Signal::Pick => input.paint(),
                Signal::Pulse => input.state.borrow_mut().scene.pulse(&input.props.player),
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
    let prompt = drag.and_then(|drag| drag.prompt(&scene.picture)).map(|prompt| prompt.say(language).into());
    let world = (drawing.fill(tag("g").node_ref(&scene.elements.world)))
        .child(flags::draw(&props.flags, &scene.picture, language))
        .child(tag("g").class("linking").child(overlay));
    let surface = surface(world, &scene.elements, language);
    div(if props.editing.is_some() { "stage editing" } else { "stage" })
        .child(if props.editing.is_some() { surface.set("tabindex", "-1") } else { surface })
        .child(
            tag("p").class("stage-prompt").set("role", "status").child(prompt.unwrap_or_else(Html::default)),
        )
        .child(live(&props.player, captions::notice))
        .child(live(&props.player, captions::legend))
        .child(zoom_buttons(&input, language))
        .into()
}

fn surface(world: Tag, elements: &Elements, language: Language) -> Tag {
    div("stage-surface")
        .node_ref(&elements.root)
        .child(tag("svg").set("role", "group").label("aria-label", words::topology(), language).child(world))
        .child(tag("canvas").node_ref(&elements.canvas).state("aria-hidden", true))
        .child(div("stage-frame").node_ref(&elements.frame))
        .child(brush::swatches().node_ref(&elements.swatches))
}

fn zoom_buttons(input: &Input, language: Language) -> Tag {
    let button = |icon: Icon, look, name: Phrase, action: fn(&mut Scene)| {
        let input = input.clone();
        icon.square(look, name.say(language)).on_click(move |_| input.adjust(action))
    };
    div("stage-zoom")
        .child(button(icons::MINUS, "quiet zoom-out", words::zoom_out(), |scene| scene.zoom(1.0 / ZOOM_STEP)))
        .child(button(icons::FIT, "quiet zoom-fit", words::fit(), Scene::fit))
        .child(button(icons::PLUS, "quiet zoom-in", words::zoom_in(), |scene| scene.zoom(ZOOM_STEP)))
}
