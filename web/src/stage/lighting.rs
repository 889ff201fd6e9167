//! Marks in the SVG which parts are lit.

use std::rc::Rc;

use warren::diagram::{Diagram, Folded};
use web_sys::Element;

use super::counters::{mark, siblings};
use crate::player::{Glow, Light, Player};

#[derive(Default)]
pub struct Lighting {
    source: Rc<Diagram>,
    folded: Rc<Folded>,
    world: Option<Element>,
    /// As the elements show it, unless `is_stale`.
    light: Option<Rc<Light>>,
    is_stale: bool,
}

impl Lighting {
    pub fn attach(&mut self, world: Element, picture: &warren::picture::Picture) {
        self.is_stale |= self.light.is_some() && !Rc::ptr_eq(&self.folded, &picture.folded);
        (self.world, self.source, self.folded) =
            (Some(world), picture.source.clone(), picture.folded.clone());
    }

    pub fn update(&mut self, player: &Player) {
        let light = player.light().filter(|light| Rc::ptr_eq(&light.diagram, &self.source));
        let is_shown = !std::mem::take(&mut self.is_stale)
            && light.as_ref().map(Rc::as_ptr) == self.light.as_ref().map(Rc::as_ptr);
        let Some(world) = self.world.as_ref().filter(|_| !is_shown) else { return };
        let (nodes, edges) = light.as_ref().map_or((&[][..], &[][..]), |light| (&light.nodes, &light.edges));
        let Folded { node_members, edge_members, .. } = &*self.folded;
        for (selector, glows, members) in
            [("[data-node]", nodes, node_members), ("[data-link]", edges, edge_members)]
        {
            for (element, members) in siblings(world, selector).iter().zip(members) {
                let glow = match members.iter().filter_map(|&member| glows.get(member)).max() {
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
