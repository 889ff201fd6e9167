//! The stage's state outside Yew: where things are, what is in view, and the drawing of each frame.

use std::rc::Rc;

use warren::drawing::path;
use warren::frame::{dots, gauges};
use warren::layout::{Point, Rect, Size, point, size};
use warren::picture::LARGEST_FIGURE_ZOOM;
use warren::scenario::{NodeKey, NodeKind};
use web_sys::Element;
use yew::prelude::*;

use super::counters::Counters;
use super::fitting::Fitting;
use super::holding::Hold;
use super::level_of_detail::LevelOfDetail;
use super::lighting::Lighting;
use super::painter::CanvasPainter;
use super::picture::ShownPicture;
use super::ring::ring;
use super::viewport::Viewport;
use crate::player::{Moment, Player};

/// The blank rim of a label, which a message may brush as it passes below.
const LABEL_MARGIN: f64 = 3.0;
/// How far a selected node's handles stick out.
pub const HANDLES: f64 = 14.0;
const MOST_BLANK_ABOVE: f64 = 16.0;
const USUAL_TEXT_SIZE: f64 = 16.0;
/// With this many levels, a slot is not seen to drain in steps.
const SMOOTH: f64 = 200.0;

#[derive(Clone, Default)]
pub struct Elements {
    pub root: NodeRef,
    /// An unseen box that CSS places: the part of the stage that no control covers.
    pub frame: NodeRef,
    pub world: NodeRef,
    pub canvas: NodeRef,
    pub swatches: NodeRef,
    pub details: NodeRef,
}

/// What building by hand remembers from one edit to the next.
#[derive(Default)]
pub struct Steady {
    /// Where each node that has gone stood, since undo or the timeline may bring it back.
    pub gone: Vec<(NodeKey, Point)>,
    /// Where the link to a node that is about to be made was let go.
    pub dropped: Option<Point>,
}

#[derive(Default)]
pub struct Scene {
    pub elements: Elements,
    pub picture: ShownPicture,
    pub fitting: Fitting,
    /// Whether the picture has changed since Yew rendered it.
    pub is_render_due: bool,
    pub view: Viewport,
    /// Until someone pans or zooms, the view follows the picture.
    pub moved_by_hand: bool,
    /// While the picture is built by hand, the view stays for as long as it shows all of it.
    pub is_steady: bool,
    pub steady: Steady,
    pub hold: Option<Hold>,
    /// Someone has asked to see all of it, however small that makes it.
    shows_all: bool,
    /// Not all of the picture can be read at once.
    shows_part: bool,
    pub screen: Rect,
    painter: Option<CanvasPainter>,
    counters: Counters,
    lighting: Lighting,
    /// Whether the last frame had a crowd of dots.
    crowded: bool,
    pub reduces_motion: bool,
}

/// Where an element is in the window.
pub fn client_rect(element: &NodeRef) -> Rect {
    let rect = element.cast::<Element>().map(|element| element.get_bounding_client_rect());
    rect.map(|rect| Rect { left: rect.left(), top: rect.top(), right: rect.right(), bottom: rect.bottom() })
        .unwrap_or_default()
}

impl Scene {
    /// Takes hold of the elements that Yew has just rendered.
    pub fn attach(&mut self) {
        if let Some(world) = self.elements.world.cast::<Element>() {
            self.counters.attach(&world, &self.picture, self.fitting.language);
            self.lighting.attach(world, &self.picture);
        }
        if self.painter.is_none() {
            self.painter = self.elements.canvas.cast().and_then(CanvasPainter::new);
            self.restyle();
            self.resize();
        }
    }

    pub fn restyle(&mut self) {
        if let (Some(painter), Some(swatches)) = (&mut self.painter, self.elements.swatches.cast()) {
            painter.read_colours(&swatches);
        }
        self.reduces_motion = crate::media::holds("(prefers-reduced-motion: reduce)");
    }

    pub fn resize(&mut self) {
        self.read_text_scale();
        self.screen = self.on_screen(client_rect(&self.elements.root));
        if self.hold_view() {
            return;
        }
        let is_left_alone = self.fitting.room.is_some()
            && (self.moved_by_hand || (self.is_steady && self.framed().holds(self.picture.bounds)));
        match (is_left_alone, self.is_fitted() || (self.is_steady && self.fitting.room.is_some())) {
            (true, _) => self.include_selected(),
            (false, true) => self.follow(),
            (false, false) => self.refit(),
        }
    }

    /// Shows all of the picture, however small that makes it.
    pub fn fit(&mut self) {
        self.shows_all = true;
        if self.is_steady || self.is_fitted() { self.follow() } else { self.refit() }
    }

    /// The first view of a picture.
    pub fn open(&mut self) {
        self.shows_all = false;
        self.fold_again();
    }

    /// Whether this is a figure that shows all of itself, so that there is nothing to pan or zoom to.
    pub fn is_at_rest(&self) -> bool {
        self.fitting.is_figure && !self.moved_by_hand && !self.shows_part
    }

    pub fn follow(&mut self) {
        self.screen = self.on_screen(client_rect(&self.elements.root));
        let (bounds, frame, selected) = (self.picture.bounds, self.frame(), &self.picture.selected);
        let (diagram, layout) = (&self.picture.diagram, &self.picture.layout);
        // Where not all can be read at once, producers are the least missed.
        let rank = |node: &usize| {
            (diagram.nodes[*node].key.kind == NodeKind::Producer, layout.nodes[*node].left as i32)
        };
        let start = (0..layout.nodes.len()).min_by_key(rank).map(|node| layout.nodes[node]);
        let chosen = selected.first().and_then(|&node| layout.nodes.get(node));
        let opening = self.view.opening(bounds, start.unwrap_or(bounds), frame);
        let whole = self.view.fitting(bounds, frame);
        let mut view = match chosen {
            _ if start.is_none() && layout.groups.is_empty() && self.picture.notes.is_empty() => {
                Viewport { origin: Point::default(), zoom: self.view.text_scale, ..self.view }
            }
            _ if self.shows_all => whole,
            Some(chosen) if !opening.showing(frame).grown(1.0).holds(bounds) => {
                opening.including(chosen.grown(HANDLES), frame)
            }
            _ => opening,
        };
        self.shows_part = !opening.showing(frame).grown(1.0).holds(bounds);
        if self.fitting.room.is_some_and(|room| room.height.is_none()) {
            // A story keeps room for its tallest scene, and a shorter one stands straight under its words.
            view = view.zoomed((LARGEST_FIGURE_ZOOM * view.text_scale / view.zoom).min(1.0), frame.centre());
            let blank = view.to_screen(bounds.corner()).y - frame.top;
            view = view.panned(point(0.0, -(blank - MOST_BLANK_ABOVE).max(0.0)));
        }
        self.look(view);
        self.moved_by_hand = false;
    }

    pub fn look(&mut self, view: Viewport) {
        (self.view, self.moved_by_hand) = (view, true);
        self.show_details(None);
        if let Some(world) = self.elements.world.cast::<Element>() {
            let transform = format!("{}scale({:.5})", path::translate(view.origin), view.zoom);
            let _ = world.set_attribute("transform", &transform);
        }
    }

    /// What to render in place of the picture's own level of detail, if the view has left that behind.
    pub fn new_level_of_detail(&self) -> Option<LevelOfDetail> {
        let needed = LevelOfDetail::needed(
            self.picture.diagram.is_large(),
            self.seen(),
            self.view.zoom / self.view.text_scale,
        );
        (!self.picture.level_of_detail().serves(needed)).then(|| needed.with_margin())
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

    /// The frame's size in the picture's units, at the reader's size of text.
    pub fn room(&self) -> Size {
        let Size { width, height } = self.frame().size();
        size(width / self.view.text_scale, height / self.view.text_scale)
    }

    /// The computed value of one of the stage's CSS properties.
    pub fn style(&self, property: &str) -> Option<String> {
        let style =
            gloo::utils::window().get_computed_style(&self.elements.root.cast::<Element>()?).ok()??;
        style.get_property_value(property).ok()
    }

    pub fn read_text_scale(&mut self) -> Option<()> {
        let pixels = js_sys::parse_float(&self.style("font-size")?);
        self.view.text_scale = (pixels / USUAL_TEXT_SIZE).max(1.0);
        Some(())
    }

    /// The part of the picture that is in the frame.
    pub fn framed(&self) -> Rect {
        self.view.showing(self.frame())
    }

    /// Shows the selected node near enough to read, with as much of the picture around it as fits.
    pub fn close_in(&mut self) {
        let Some(&node) = self.picture.selected.first() else { return };
        let (bounds, frame) = (self.picture.bounds, self.frame());
        if self.view.fitting(bounds, frame).is_legible() {
            return self.follow();
        }
        let (place, fills_width) =
            (self.picture.layout.nodes[node], frame.size().width / bounds.size().width);
        // A picture that can be read at its full width needs only to be panned up or down.
        let across = Viewport { zoom: fills_width.min(self.view.text_scale), ..self.view };
        let view = if across.is_legible() {
            let middle = point(bounds.centre().x, place.centre().y);
            Viewport { origin: frame.centre() - middle * across.zoom, ..across }
        } else {
            self.view.centred(place.centre(), frame)
        };
        self.look(view.within(bounds, frame).including(place, frame));
    }

    /// Pans as little as shows all of the selected node.
    pub fn include_selected(&mut self) {
        let place = self.picture.selected.first().map(|&node| self.picture.layout.nodes[node]);
        if let Some(place) = place.filter(|&place| !self.seen().holds(place)) {
            self.look(self.view.including(place.grown(10.0), self.frame()));
        }
    }

    /// Brings a node as near the middle of the view as the picture's edges allow, unless part of it is in view already.
    pub fn reveal(&mut self, node: usize) {
        let seen = self.seen();
        if let Some(place) = self.picture.layout.nodes.get(node).filter(|place| !place.overlaps(seen)) {
            let centred = self.view.panned((seen.centre() - place.centre()) * self.view.zoom);
            self.look(centred.within(self.picture.bounds.grown(HANDLES), self.frame()));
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
        self.counters.update(
            player,
            &self.picture,
            self.view.showing(self.screen),
            true,
            self.fitting.typesetter(),
        );
    }

    pub fn paint(&mut self, player: &Player) {
        let (seen, picture, zoom) = (self.seen(), &self.picture, self.view.zoom);
        self.lighting.update(player);
        self.counters.update(player, picture, seen, false, self.fitting.typesetter());
        player.view(|moment: &Moment| {
            // After an edit, wait for Yew to render the new diagram.
            let Some(painter) = self.painter.as_mut().filter(|_| Rc::ptr_eq(moment.diagram, &picture.source))
            else {
                return;
            };
            painter.begin(self.screen.size(), self.view);
            let lettered = zoom > 0.55 && moment.palette.has_several_keys();
            let style =
                gauges::Style { is_distant: picture.level_of_detail().is_distant, lettered, levels: SMOOTH };
            for (index, node) in picture.diagram.nodes.iter().enumerate() {
                if picture.layout.nodes[index].overlaps(seen) {
                    gauges::paint(painter, moment, node, picture.slots(index), style);
                }
            }
            let style = dots::Style { zoom, seen, reduces_motion: self.reduces_motion, lettered };
            dots::paint(painter, moment, picture, style, &mut self.crowded);
            // Messages pass behind words, as their edges do. One at rest there would never be seen.
            if !self.reduces_motion && !picture.diagram.is_large() {
                let labels = picture.layout.labels().map(|label| label.grown(-LABEL_MARGIN));
                labels.chain(self.counters.badges(picture)).for_each(|words| painter.erase(words));
            }
            if let Some(message) = player.followed_message() {
                ring(painter, moment, picture, message, self.reduces_motion);
            }
        });
    }
}
