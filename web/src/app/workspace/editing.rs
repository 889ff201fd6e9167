//! Changes to the document, each with its undo step and what is selected after it.

use std::rc::Rc;

use warren::definitions::{secrets_replaced_in_text, without_secrets};
use warren::scenario::limits::Size;
use warren::scenario::{DEFAULT_VHOST, Document, Edit, LinkKind, NodeKey, words::with_hint};

use super::{Ask, Notice, Version, Workspace, gestures, is_implicit, removal, selection};
use crate::app::words;
use crate::stage::{Gesture, Selection};

impl Workspace {
    /// In a presentation, in a prediction and on the live page, a stray key or drag must not change the scene.
    pub fn is_for_watching(&self) -> bool {
        self.presenting || self.is_prediction || self.is_live()
    }

    /// New nodes join the vhost that is shown, or else that of the selection.
    pub(super) fn vhost(&self) -> &str {
        let selected = || Some(&self.selection()?.nodes().first()?.vhost);
        self.shown_vhost.as_ref().or_else(selected).map_or(DEFAULT_VHOST, String::as_str)
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) {
        let edits = match gesture {
            Gesture::Select(Some(Selection::Node(node))) if self.gathering => return self.toggle(node),
            Gesture::Toggle(node) => return self.toggle(node),
            Gesture::Select(selection) => return self.select(selection),
            _ if self.is_for_watching() => return,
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
            Gesture::Delete(selection) => return self.delete(selection),
        };
        self.edit(&edits);
    }

    /// Says why, if what is selected has no line to remove.
    pub(super) fn delete(&mut self, selection: Selection) {
        let why_not = match &selection {
            Selection::Node(node) if node.is_built_in() => words::built_in_stays(),
            Selection::Node(node) => words::nothing_to_delete(&node.name),
            Selection::Link(link) if is_implicit(link) => words::implicit_binding_stays(),
            _ => words::no_line_to_delete(),
        };
        let (before, notice) = (self.document().clone(), self.notice.take());
        self.edit(&[removal(selection)]);
        let unchanged = (before == *self.document()).then_some(Notice::Problem(why_not));
        self.notice = self.notice.take().or(unchanged).or(notice);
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

    /// However a password came into the text, it goes before the text is saved, shared or kept for undo.
    pub(super) fn replace_secrets(&mut self) {
        let Some(text) = without_secrets(self.document().text()) else { return };
        self.open.history.present.document = Rc::new(Document::parse_within(text, Size::PAGE));
        self.notice = Some(Notice::Problem(secrets_replaced_in_text()));
        if !self.typing {
            self.settle();
        }
    }

    pub(super) fn rewrite(&mut self, text: String) {
        let by_hand = self.by_hand;
        self.settle();
        self.type_text(text);
        self.settle();
        self.by_hand = by_hand;
    }

    pub(super) fn type_text(&mut self, text: String) {
        let document = Rc::new(Document::parse_within(text, Size::PAGE));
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
