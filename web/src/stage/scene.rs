//! The stage's state outside Yew: where things are, what is in view, and the drawing of each frame.

use std::rc::Rc;

use warren::diagram::Diagram;
use warren::layout::{Point, Rect, point};
use warren::scenario::NodeKind;
use web_sys::Element;
use yew::prelude::*;

use super::brush::Brush;
use super::counters::Counters;
use super::editing::Steady;
use super::level_of_detail::LevelOfDetail;
use super::lighting::Lighting;
use super::picture::Picture;
use super::viewport::Viewport;
use super::{dots, gauges, pick, svg};
use crate::player::{Moment, Player};

#[derive(Clone, Default)]
pub struct Elements {
    pub root: NodeRef,
    /// An unseen box that CSS places: the part of the stage that no control covers.
    pub frame: NodeRef,
    pub world: NodeRef,
    pub canvas: NodeRef,
    pub swatches: NodeRef,
}

#[derive(Default)]
pub struct Scene {
    pub elements: Elements,
    pub picture: Picture,
    pub view: Viewport,
    /// Until someone pans or zooms, the view follows the picture.
    pub moved_by_hand: bool,
    /// While the picture is built by hand, the view stays for as long as it shows all of it.
    pub is_steady: bool,
    pub steady: Steady,
    /// It cannot be edited, as in the widget or a presentation.
    pub is_figure: bool,
    /// Someone has asked to see all of it, however small that makes it.
    wholly: bool,
    screen: Rect,
    brush: Option<Brush>,
    counters: Counters,
    lighting: Lighting,
    /// Whether the last frame had a crowd of dots.
    crowded: bool,
    pub calm: bool,
}

/// Where an element is in the window.
fn client_rect(element: &NodeRef) -> Rect {
    let rect = element.cast::<Element>().map(|element| element.get_bounding_client_rect());
    rect.map(|rect| Rect { left: rect.left(), top: rect.top(), right: rect.right(), bottom: rect.bottom() })
        .unwrap_or_default()
}

impl Scene {
    pub fn show(&mut self, diagram: Rc<Diagram>) {
        if self.picture.is_held {
            (self.picture.graph, self.picture.automatic, self.picture.is_held, self.steady) =
                Default::default();
        }
        let changed = self.picture.show(diagram);
        // A node dropped within sight must not make the view jump.
        if !self.moved_by_hand && (changed || !self.seen().holds(self.picture.extent())) {
            self.follow();
        }
    }

    /// Takes hold of the elements that Yew has just rendered.
    pub fn attach(&mut self, language: warren::text::Language) {
        if self.brush.is_none() {
            self.brush = self.elements.canvas.cast().and_then(Brush::new);
            self.restyle();
            self.resize();
        }
        if let Some(world) = self.elements.world.cast::<Element>() {
            self.counters.attach(&world, &self.picture, language);
            self.lighting.attach(world, &self.picture.diagram);
        }
    }

    pub fn restyle(&mut self) {
        if let (Some(brush), Some(swatches)) = (&mut self.brush, self.elements.swatches.cast()) {
            brush.read_colours(&swatches);
        }
        self.calm = crate::media::holds("(prefers-reduced-motion: reduce)");
    }

    pub fn resize(&mut self) {
        self.screen = self.on_screen(client_rect(&self.elements.root));
        let may_stay = self.is_steady && self.framed().holds(self.picture.extent());
        if !self.moved_by_hand && !may_stay {
            self.follow();
        }
    }

    pub fn fit(&mut self) {
        self.wholly = true;
        self.follow();
    }

    /// The first view of a picture.
    pub fn open(&mut self) {
        self.wholly = false;
        self.follow();
    }

    fn follow(&mut self) {
        let (bounds, frame) = (self.picture.bounds(), self.frame());
        let Picture { diagram, layout, selected, .. } = &self.picture;
        // Where not all can be read at once, producers are the least missed.
        let rank = |node: &usize| {
            (diagram.nodes[*node].key.kind == NodeKind::Producer, layout.nodes[*node].left as i32)
        };
        let start = (0..layout.nodes.len()).min_by_key(rank).map(|node| layout.nodes[node]);
        let chosen = selected.first().and_then(|&node| layout.nodes.get(node));
        self.look(match start {
            None => Viewport::default(),
            Some(_) if self.wholly => Viewport::fitting(bounds, frame),
            Some(start) => Viewport::opening(bounds, start, frame, self.is_figure)
                .including(chosen.unwrap_or(&start).grown(8.0), frame),
        });
        self.moved_by_hand = false;
    }

    pub fn look(&mut self, view: Viewport) {
        (self.view, self.moved_by_hand) = (view, true);
        if let Some(world) = self.elements.world.cast::<Element>() {
            let transform = format!("{}scale({:.5})", svg::translate(view.origin), view.zoom);
            let _ = world.set_attribute("transform", &transform);
        }
    }

    /// What to render in place of the picture's own sight, if the view has left that behind.
    pub fn new_level_of_detail(&self) -> Option<LevelOfDetail> {
        let needed = LevelOfDetail::needed(self.picture.diagram.is_large(), self.seen(), self.view.zoom);
        (!self.picture.level_of_detail.serves(needed)).then(|| needed.with_margin())
    }

    pub fn zoom(&mut self, factor: f64) {
        self.look(self.view.zoomed(factor, self.screen.centre()));
    }

    /// The part of the picture that is in view.
    pub fn seen(&self) -> Rect {
        self.view.showing(self.screen)
    }

    /// The part of the stage that no control covers.
    pub fn frame(&self) -> Rect {
        self.on_screen(client_rect(&self.elements.frame))
    }

    /// The part of the picture that is in the frame.
    pub fn framed(&self) -> Rect {
        self.view.showing(self.frame())
    }

    /// Puts the selected node in the middle, near enough to read.
    pub fn close_in(&mut self) {
        if let Some(&node) = self.picture.selected.first() {
            self.look(self.view.centred(self.picture.layout.nodes[node].centre(), self.screen));
        }
    }

    /// Brings a node that has taken focus, or been selected, into view.
    pub fn reveal(&mut self, node: usize) {
        let seen = self.seen();
        if let Some(place) = self.picture.layout.nodes.get(node).filter(|place| !place.overlaps(seen)) {
            self.look(self.view.panned((seen.centre() - place.centre()) * self.view.zoom));
        }
    }

    fn on_screen(&self, in_window: Rect) -> Rect {
        let root = client_rect(&self.elements.root);
        in_window.moved(point(-root.left, -root.top))
    }

    /// Where the pointer is, from the stage's top left corner.
    pub fn locate(&self, event: &MouseEvent) -> Point {
        self.on_screen(Rect::at(point(event.client_x().into(), event.client_y().into()))).centre()
    }

    pub fn tick(&mut self, player: &Player) {
        self.counters.update(player, &self.picture, self.view.showing(self.screen), true);
    }

    pub fn paint(&mut self, player: &Player) {
        let (seen, picture, zoom) = (self.seen(), &self.picture, self.view.zoom);
        self.lighting.update(player);
        self.counters.update(player, picture, seen, false);
        player.view(|moment: &Moment| {
            // After an edit, wait for Yew to render the new diagram.
            let Some(brush) = self.brush.as_mut().filter(|_| Rc::ptr_eq(moment.diagram, &picture.diagram))
            else {
                return;
            };
            brush.begin(self.screen.size(), self.view);
            let lettered = zoom > 0.55 && moment.palette.has_several_keys();
            gauges::paint(brush, moment, picture, seen, lettered);
            let style = dots::Style { zoom, seen, calm: self.calm, lettered };
            dots::paint(brush, moment, picture, style, &mut self.crowded);
            if let Some(message) = player.followed_message() {
                pick::ring(brush, moment, picture, message, self.calm);
            }
        });
    }
}
