//! Changes to the document, each with its undo step and what is selected after it.

use std::rc::Rc;

use warren::scenario::{DEFAULT_VHOST, Document, Edit, LinkKind, NodeKey, words::with_hint};

use super::{Ask, Version, Workspace, gestures, removal, selection};
use crate::app::notice::Notice;
use crate::stage::{Gesture, Selection};

impl Workspace {
    /// New nodes join the vhost of the selection.
    pub(super) fn vhost(&self) -> &str {
        self.selection()
            .and_then(|selected| selected.nodes().first())
            .map_or(DEFAULT_VHOST, |node| &node.vhost)
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) {
        let edits = match gesture {
            Gesture::Select(Some(Selection::Node(node))) if self.gathering => return self.toggle(node),
            Gesture::Toggle(node) => return self.toggle(node),
            Gesture::Select(selection) => return self.select(selection),
            Gesture::Add { kind, position } => {
                gestures::add(self.staged(), kind, self.vhost(), Some(position))
            }
            Gesture::Move(places) => {
                vec![Edit::Together(
                    places.into_iter().map(|(node, position)| Edit::Pin { node, position }).collect(),
                )]
            }
            Gesture::Connect { kind, from, to } => vec![Edit::Connect { link: kind, from, to }],
            Gesture::Extend { from, link, kind } => {
                gestures::extend(self.document().scenario(), from, link, kind)
            }
            Gesture::Delete(selection) => vec![removal(selection)],
        };
        self.edit(&edits);
    }

    fn toggle(&mut self, node: NodeKey) {
        let mut nodes = self.selection().map_or(&[][..], Selection::nodes).to_vec();
        match nodes.iter().position(|other| *other == node) {
            Some(place) => drop(nodes.remove(place)),
            None => nodes.push(node),
        }
        self.select(Selection::of(nodes));
    }

    pub(super) fn duplicate(&mut self) {
        let before = self.document().clone();
        self.edit(&[Edit::Duplicate(self.selection().map_or(&[][..], Selection::nodes).to_vec())]);
        let nodes = self.document().scenario().nodes().map(|(node, _)| node);
        let copies = nodes.filter(|node| before.scenario().line_of(node).is_none()).cloned().collect();
        if let Some(copies) = Selection::of(copies) {
            self.select(Some(copies));
        }
    }

    pub(super) fn edit(&mut self, edits: &[Edit]) {
        let (mut next, mut added) = (self.open.history.present.clone(), None);
        for edit in edits {
            let edited = match next.document.edit(edit) {
                Ok(edited) => edited,
                Err(fault) => {
                    return self.notice = Some(Notice::Problem(with_hint(fault.problem, fault.hint)));
                }
            };
            let (before, after) = (next.document.scenario(), edited.document.scenario());
            added = added.or_else(|| selection::at_line(after, edited.added_line?));
            next.selection =
                next.selection.and_then(|selected| selection::after_edit(&selected, edit, before, after));
            next.document = Rc::new(edited.document);
        }
        self.by_hand = true;
        if matches!(edits, [Edit::UnpinAll]) {
            self.lay_out();
        }
        if next.document == *self.document() {
            return;
        }
        self.open.history.push(next);
        if added.is_some() {
            self.select(added);
            let is_bound = matches!(edits, [Edit::Add(_), Edit::Connect { link: LinkKind::Bind, .. }]);
            self.ask(if is_bound { Ask::Key } else { Ask::Name });
        }
        self.settle();
    }

    pub(super) fn rewrite(&mut self, text: String) {
        let by_hand = self.by_hand;
        self.settle();
        self.type_text(text);
        self.settle();
        self.by_hand = by_hand;
    }

    pub(super) fn type_text(&mut self, text: String) {
        let document = Rc::new(Document::parse(text));
        let selection =
            self.selection().filter(|selected| selection::is_declared(selected, document.scenario()));
        let version = Version { selection: selection.cloned(), document };
        if self.typing {
            self.open.history.present = version
        } else {
            self.open.history.push(version)
        }
        (self.typing, self.by_hand, self.asks) = (true, false, None);
    }
}
