//! Writes explanations into the SVG: which parts are lit, and why a queue is growing.

use std::rc::Rc;

use warren::explain::Growth;
use warren::text::Language;
use web_sys::Element;

use super::counters::part;
use super::svg;
use crate::diagram::{Diagram, text};
use crate::layout::Rect;
use crate::player::{Glow, Light, Player};

const GROWTH_FONT: f64 = 11.5;

#[derive(Default)]
pub struct Marks {
    diagram: Rc<Diagram>,
    language: Language,
    world: Option<Element>,
    /// Each node's element, and its words on growth.
    nodes: Vec<(Element, Option<String>)>,
    edges: Vec<Element>,
    light: Option<Rc<Light>>,
    /// Whether the elements may still show what was written for an earlier diagram.
    is_stale: bool,
}

impl Marks {
    pub fn attach(&mut self, world: &Element, diagram: &Rc<Diagram>, language: Language) {
        if !Rc::ptr_eq(diagram, &self.diagram) || language != self.language {
            let all = |selector| std::iter::successors(part(world, selector), Element::next_element_sibling);
            let (nodes, edges) =
                (all("[data-node]").map(|node| (node, None)).collect(), all("[data-link]").collect());
            *self = Self {
                diagram: diagram.clone(),
                language,
                world: Some(world.clone()),
                nodes,
                edges,
                light: None,
                is_stale: true,
            };
        }
    }

    pub fn update(&mut self, player: &Player) {
        let light = player.light().filter(|light| Rc::ptr_eq(&light.diagram, &self.diagram));
        if self.is_stale || light.as_ref().map(Rc::as_ptr) != self.light.as_ref().map(Rc::as_ptr) {
            self.light = light;
            self.show_light();
        }
        if std::mem::take(&mut self.is_stale) {
            self.show_growth(player);
        }
    }

    fn show_light(&self) {
        let (nodes, edges) =
            self.light.as_ref().map_or((&[][..], &[][..]), |light| (&light.nodes, &light.edges));
        let nodes = self.nodes.iter().enumerate().map(|(index, (node, _))| (node, nodes.get(index)));
        for (element, glow) in
            nodes.chain(self.edges.iter().enumerate().map(|(index, edge)| (edge, edges.get(index))))
        {
            let _ = match glow {
                None | Some(Glow::Dim) => element.remove_attribute("data-lit"),
                Some(Glow::Missed) => element.set_attribute("data-lit", "missed"),
                Some(Glow::Path) => element.set_attribute("data-lit", "path"),
                Some(Glow::Lost) => element.set_attribute("data-lit", "lost"),
            };
        }
        let _ = self
            .world
            .as_ref()
            .map(|world| world.toggle_attribute_with_force("data-lighting", self.light.is_some()));
    }

    pub fn show_growth(&mut self, player: &Player) {
        player.history(|history| {
            for ((card, shown), node) in self.nodes.iter_mut().zip(&self.diagram.nodes) {
                // A queue that is gone must lose its mark.
                let queue = history.simulation().find_queue(&node.key);
                let growth = queue
                    .and_then(|queue| Growth::of(history, queue))
                    .map(|growth| format!("↗ {}", growth.label.say(self.language)));
                let said = Some(growth.unwrap_or_default());
                if *shown != said {
                    *shown = said;
                    write_growth(card, shown.as_deref().unwrap_or_default());
                }
            }
        });
    }
}

fn write_growth(card: &Element, words: &str) -> Option<()> {
    let mark = part(card, ".growth")?;
    let pill = Rect { left: 0.0, top: -9.5, right: text::width(words, GROWTH_FONT) + 15.0, bottom: 9.5 };
    mark.first_element_child()?.set_attribute("d", &svg::rounded_rect(pill, 9.5)).ok()?;
    mark.last_element_child()?.set_text_content(Some(words));
    mark.toggle_attribute_with_force("data-shown", !words.is_empty()).ok().map(drop)
}
