//! While someone builds by hand, what is on the stage stays where it is, and so does the view unless the new
//! thing would be out of it. None of this is in the text: a link, or Tidy, lays the picture out afresh.

use warren::diagram::Diagram;
use warren::layout::{Flow, Point, Rect, point, size};
use warren::picture::{Arrangement, Pins};
use warren::scenario::NodeKey;

use super::arranging::{Arranging, COLUMN, column_of};
use super::routes::{Old, keep_routes};
use crate::stage::picture::ShownPicture;
use crate::stage::scene::{Scene, Steady};
use crate::stage::viewport::Viewport;

/// Around a new node, for its handles and its tally.
const MARGIN: f64 = 28.0;

/// A stage narrower than this has no room to keep nodes where they are, and is laid out afresh at each edit.
const NARROW: f64 = 560.0;

pub fn update(scene: &mut Scene) {
    let (source, arrangement) = (scene.fitting.source.clone(), scene.picture.arrangement);
    let pin_before = |key: &NodeKey| scene.picture.source.nodes[scene.picture.source.find(key)?].pin;
    let has_new_pins = source.nodes.iter().any(|node| node.pin != pin_before(&node.key));
    let is_pinned = source.nodes.iter().any(|node| node.pin.is_some());
    if !is_pinned && scene.room().width < NARROW {
        scene.moved_by_hand = false;
        return scene.update();
    }
    let (before, seen) = (scene.picture.diagram.clone(), scene.seen());
    let was_whole = scene.picture.layout.nodes.iter().all(|&node| seen.holds(node));
    let old = Old { layout: scene.picture.automatic.clone(), edges: scene.picture.graph.edges.clone() };
    let (places, dropped) = (&old.layout.nodes, scene.steady.dropped.take());
    let pins = if has_new_pins { Pins::Exact } else { arrangement.pins };
    if !scene.update_as(Arrangement { pins, ..arrangement }) {
        return follow_a_move(scene, &before);
    }
    let earlier = predecessors(&before, &scene.picture.diagram);
    let Scene { picture, steady, .. } = scene;
    for node in (0..places.len()).filter(|&node| !before.is_large() && !earlier.contains(&Some(node))) {
        let key = &before.nodes[node].key;
        steady.gone.retain(|(other, _)| other != key);
        steady.gone.push((key.clone(), places[node].centre()));
    }
    let was: Vec<_> = earlier.iter().map(|earlier| earlier.map(|node| places[node])).collect();
    let is_held = hold(picture, steady, &old, &was, dropped).is_some();
    // Nodes that could be kept where they are move only when they can no longer all be read at once.
    let has_outgrown_the_stage = !scene.view.fitting(scene.picture.bounds, scene.frame()).is_legible();
    if was_whole && !is_pinned && has_outgrown_the_stage {
        scene.refit();
        return keep_in_view(scene, None, true);
    }
    if !is_held {
        keep_one_still(scene, &was);
    }
    let new = scene.picture.layout.nodes.iter().zip(&was).filter(|(_, was)| was.is_none());
    let new = new.map(|(place, _)| place.grown(MARGIN)).reduce(Rect::union);
    match scene.picture.diagram.nodes.as_slice() {
        [first] if before.nodes.is_empty() && first.pin.is_none() => leave_room_around_the_first(scene),
        _ => keep_in_view(scene, new, was_whole),
    }
}

/// For each node, its index before the edit. A new name in the place of one that has gone is a rename.
fn predecessors(before: &Diagram, after: &Diagram) -> Vec<Option<usize>> {
    let is_renamed = |index: &usize| {
        let gone = before.nodes.get(*index).filter(|old| after.find(&old.key).is_none());
        gone.is_some_and(|old| old.key.kind == after.nodes[*index].key.kind)
    };
    let nodes = after.nodes.iter().enumerate();
    nodes.map(|(index, node)| before.find(&node.key).or_else(|| Some(index).filter(is_renamed))).collect()
}

/// Puts the nodes back where they were. A large picture, or one of several regions, needs its layout more.
fn hold(
    picture: &mut ShownPicture,
    steady: &Steady,
    old: &Old,
    was: &[Option<Rect>],
    dropped: Option<Point>,
) -> Option<()> {
    let warren::picture::Picture { diagram, graph, automatic, arrangement, .. } = &**picture;
    (arrangement.flow == Flow::Right && arrangement.pins == Pins::Exact).then_some(())?;
    (!diagram.is_large() && diagram.vhosts.len() <= 1).then_some(())?;
    let place = |node: usize| {
        let (pin, size) = (diagram.nodes[node].pin, graph.nodes[node].size);
        // A card grows to the right, so that a column keeps its edge.
        let kept = was[node].map(|was| point(was.left + size.width / 2.0, was.centre().y));
        Some(Rect::around(pin.or(kept)?, size))
    };
    let wish = |node: usize| {
        let known = steady.gone.iter().find(|(key, _)| *key == diagram.nodes[node].key);
        known.map(|(_, centre)| *centre).filter(|_| dropped.is_none() && was.len() > 1)
    };
    let arranging =
        Arranging { diagram, graph, fresh: automatic, places: (0..was.len()).map(place).collect() };
    let places = arranging.finish(wish, dropped)?;
    // Under its pin, a node keeps the place that undo would return it to.
    let centre = |node: usize| {
        was[node].filter(|_| diagram.nodes[node].pin.is_some()).unwrap_or(places[node]).centre()
    };
    let mut held = automatic.pinned(graph, &Vec::from_iter((0..was.len()).map(|node| Some(centre(node)))));
    keep_routes(&mut held, graph, old);
    (!graph.edges.iter().zip(&held.routes).any(|(edge, route)| held.is_hidden(edge, route))).then_some(())?;
    picture.automatic = held;
    picture.is_held = true;
    picture.pin(&[]);
    Some(())
}

/// After a fresh layout, moves the view along with the node that was built on, or else the one in its middle.
fn keep_one_still(scene: &mut Scene, was: &[Option<Rect>]) {
    let picture = &scene.picture;
    let built_on =
        picture.graph.edges.iter().find_map(|edge| was[edge.from].filter(|_| was[edge.to].is_none()));
    let middle = built_on.unwrap_or(scene.seen()).centre();
    let moves = was.iter().enumerate().filter_map(|(node, was)| {
        let to = picture.layout.nodes[node].centre();
        Some((picture.diagram.nodes[node].pin.or(was.map(Rect::centre))?, to))
    });
    if let Some((from, to)) = moves.min_by_key(|(from, _)| (*from - middle).length() as u32) {
        shift(scene, scene.view.panned((from - to) * scene.view.zoom));
    }
}

fn leave_room_around_the_first(scene: &mut Scene) {
    let (first, frame) = (scene.picture.layout.nodes[0], scene.frame());
    let to_middle = (1.5 - f64::from(column_of(scene.picture.diagram.nodes[0].key.kind))) * COLUMN;
    let row = Rect::around(first.centre() + point(to_middle, 0.0), size(4.0 * COLUMN, 0.0));
    shift(scene, scene.view.opening(row, first, frame).including(first.grown(MARGIN), frame));
}

/// Pans as little as it can. It zooms out only to keep a picture whole that was so, and stays readable.
fn keep_in_view(scene: &mut Scene, new: Option<Rect>, was_whole: bool) {
    let (frame, whole) = (scene.frame(), scene.picture.bounds);
    let fitted = scene.view.fitting(whole, frame);
    let framed = scene.framed();
    if new.is_none_or(|new| framed.holds(new)) && (!was_whole || framed.grown(0.5).holds(whole)) {
        return;
    }
    match new {
        _ if was_whole && fitted.zoom >= scene.view.zoom => shift(scene, scene.view.including(whole, frame)),
        _ if was_whole && fitted.is_legible() => shift(scene, fitted),
        Some(new) => scene.look(scene.view.including(new, frame)),
        None => (),
    }
}

/// The arrow keys, or undo, can take a node out of view.
fn follow_a_move(scene: &mut Scene, before: &Diagram) {
    let (diagram, layout) = (&scene.picture.diagram, &scene.picture.layout);
    let moved = (0..before.nodes.len()).find(|&node| before.nodes[node].pin != diagram.nodes[node].pin);
    if let Some(place) =
        moved.map(|node| layout.nodes[node]).filter(|place| !scene.seen().contains(place.centre()))
    {
        scene.look(scene.view.including(place, scene.frame()));
    }
}

/// Changes the view, which goes on following the stage's size if it did.
fn shift(scene: &mut Scene, view: Viewport) {
    let moved_by_hand = scene.moved_by_hand;
    scene.look(view);
    scene.moved_by_hand = moved_by_hand;
}
