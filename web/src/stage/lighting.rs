//! Marks in the SVG which parts are lit.

use std::rc::Rc;

use warren::diagram::Diagram;
use web_sys::Element;

use super::counters::{mark, siblings};
use crate::player::{Glow, Light, Player};

#[derive(Default)]
pub struct Lighting {
    diagram: Rc<Diagram>,
    world: Option<Element>,
    /// As the elements show it.
    light: Option<Rc<Light>>,
}

impl Lighting {
    pub fn attach(&mut self, world: Element, diagram: &Rc<Diagram>) {
        (self.world, self.diagram) = (Some(world), diagram.clone());
    }

    pub fn update(&mut self, player: &Player) {
        let light = player.light().filter(|light| Rc::ptr_eq(&light.diagram, &self.diagram));
        let is_shown = light.as_ref().map(Rc::as_ptr) == self.light.as_ref().map(Rc::as_ptr);
        let Some(world) = self.world.as_ref().filter(|_| !is_shown) else { return };
        let (nodes, edges) = light.as_ref().map_or((&[][..], &[][..]), |light| (&light.nodes, &light.edges));
        for (selector, glows) in [("[data-node]", nodes), ("[data-link]", edges)] {
            for (index, element) in siblings(world, selector).iter().enumerate() {
                let glow = match glows.get(index) {
                    None | Some(Glow::Dim) => None,
                    Some(Glow::Missed) => Some("missed"),
                    Some(Glow::Path) => Some("path"),
                    Some(Glow::Lost) => Some("lost"),
                };
                mark(element, "data-lit", glow);
            }
        }
        mark(world, "data-lighting", light.is_some().then_some(""));
        self.light = light;
    }
}
