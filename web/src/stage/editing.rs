//! Moving, linking and deleting. The rest of the stage reaches this only through [`Editing`]'s function
//! pointers, so a page that never calls [`Editing::on`] does not download it.

use warren::scenario::{LinkKind, Position};
use warren::text::Language;
use web_sys::Element;
use yew::prelude::*;

use super::drawing::Part;
use super::node::{label, shape};
use super::pointer::Drag;
use super::scene::{Picture, Scene};
use super::{Gesture, svg, words};
use crate::layout::{Curve, Point, Rect, point};

/// A dragged node lines up with another that is this near.
const SNAP: f64 = 7.0;
const ARROW_KEY_STEP: f64 = 16.0;

#[derive(Clone, Copy)]
pub struct Editing {
    pub(super) handle: fn(Rect, Language) -> Html,
    pub(super) grab: fn(&Scene, &PointerEvent) -> Option<Box<dyn Drag>>,
    pub(super) key: fn(&Picture, Part, &str) -> Option<Gesture>,
}

impl Editing {
    pub fn on() -> Self {
        Self { handle, grab, key }
    }
}

impl PartialEq for Editing {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

fn handle_of(card: Rect) -> Point {
    point(card.right, card.centre().y)
}

fn handle(card: Rect, language: Language) -> Html {
    html! {
        <g class="handle" transform={svg::translate(handle_of(card))}>
            <title>{words::drag_to_link().say(language)}</title>
            <circle class="reach" r="18" />
            <circle class="knob" r="9" />
            <path d="M-4 0h8M0-4v8" />
        </g>
    }
}

fn grab(scene: &Scene, event: &PointerEvent) -> Option<Box<dyn Drag>> {
    let Part::Node(node) = Part::under(event)? else { return None };
    let (centre, at) =
        (scene.picture.layout.nodes.get(node)?.centre(), scene.view.to_picture(scene.locate(event)));
    Some(match event.target_dyn_into::<Element>()?.closest(".handle").ok()? {
        Some(_) => Box::new(Linking { from: node, at }),
        None => Box::new(Moving { node, grip: at - centre, centre }),
    })
}

fn key(picture: &Picture, part: Part, key: &str) -> Option<Gesture> {
    let direction = match key {
        "Delete" | "Backspace" => return part.selection(&picture.diagram).map(Gesture::Delete),
        "ArrowLeft" => point(-1.0, 0.0),
        "ArrowRight" => point(1.0, 0.0),
        "ArrowUp" => point(0.0, -1.0),
        "ArrowDown" => point(0.0, 1.0),
        _ => return None,
    };
    let Part::Node(node) = part else { return None };
    Some(moved(picture, node, picture.layout.nodes.get(node)?.centre() + direction * ARROW_KEY_STEP))
}

fn moved(picture: &Picture, node: usize, centre: Point) -> Gesture {
    let position = Position { x: centre.x.round() as i32, y: centre.y.round() as i32 };
    Gesture::Move { node: picture.diagram.nodes[node].key.clone(), position }
}

struct Moving {
    node: usize,
    /// Where the node is held, from its centre.
    grip: Point,
    centre: Point,
}

impl Drag for Moving {
    fn move_to(&mut self, scene: &mut Scene, at: Point) {
        let wanted = at - self.grip;
        let others = scene.picture.layout.nodes.iter().enumerate().filter(|(node, _)| *node != self.node);
        let snap = |axis: fn(Point) -> f64| {
            let mut lines = others.clone().map(|(_, place)| axis(place.centre()));
            lines.find(|line| (line - axis(wanted)).abs() < SNAP).unwrap_or(axis(wanted).round())
        };
        self.centre = point(snap(|at| at.x), snap(|at| at.y));
        scene.picture.pin(Some((self.node, self.centre)));
    }

    fn finish(&self, scene: &mut Scene) -> Option<Gesture> {
        scene.picture.pin(None);
        Some(moved(&scene.picture, self.node, self.centre))
    }

    fn overlay(&self, _: &Scene, _: Language) -> Html {
        Html::default()
    }
}

struct Linking {
    from: usize,
    at: Point,
}

impl Linking {
    /// Every node that the link may end on.
    fn targets<'a>(&self, picture: &'a Picture) -> impl Iterator<Item = (usize, LinkKind)> + use<'a> {
        let (nodes, from) = (&picture.diagram.nodes, self.from);
        (0..nodes.len())
            .filter(move |&to| to != from && !nodes[to].ghost)
            .filter_map(move |to| Some((to, LinkKind::between(&nodes[from].key, &nodes[to].key)?)))
    }

    fn aimed_at(&self, picture: &Picture) -> Option<(usize, LinkKind)> {
        self.targets(picture).find(|&(to, _)| picture.layout.nodes[to].grown(14.0).contains(self.at))
    }
}

impl Drag for Linking {
    fn move_to(&mut self, _: &mut Scene, at: Point) {
        self.at = at;
    }

    fn finish(&self, scene: &mut Scene) -> Option<Gesture> {
        let (to, kind) = self.aimed_at(&scene.picture)?;
        let [from, to] = [self.from, to].map(|node| scene.picture.diagram.nodes[node].key.clone());
        Some(Gesture::Connect { kind, from, to })
    }

    fn overlay(&self, scene: &Scene, language: Language) -> Html {
        let (picture, aimed_at) = (&scene.picture, self.aimed_at(&scene.picture));
        let lit = self.targets(picture).map(|(to, kind)| {
            let outline =
                svg::outline(picture.diagram.nodes[to].key.kind, picture.layout.nodes[to].grown(6.0));
            shape(if aimed_at == Some((to, kind)) { "target aimed" } else { "target" }, outline)
        });
        let hint = aimed_at.map(|(to, kind)| {
            let verb = match kind {
                LinkKind::Publish => words::will_publish(),
                LinkKind::Consume => words::will_consume(),
                LinkKind::DeadLetter => words::will_dead_letter(),
                _ => words::will_bind(),
            };
            let place = picture.layout.nodes[to];
            label(classes!("label"), point(place.centre().x, place.bottom + 26.0), verb.say(language).into())
        });
        let mut curve = Curve::starting_at(handle_of(picture.layout.nodes[self.from]));
        curve.bend_to(curve.end() + point(50.0, 0.0), self.at - point(50.0, 0.0), self.at);
        html! {
            <g class="linking">
                {for lit}
                {shape("line", svg::curve(&curve))}
                {shape("arrow", svg::arrowhead(&curve))}
                {hint}
            </g>
        }
    }
}
