//! The correct lines that a mistake on another line keeps from working.

use rustc_hash::FxHashSet;

use crate::scenario::references::{Name, Reference, Role};
use crate::scenario::{Document, Kind, Statement};

fn names_used(statement: &Statement) -> impl Iterator<Item = Name> {
    let is_use = |reference: &Reference| reference.is_wiring() && reference.role != Role::Declaration;
    statement.references().into_iter().filter(is_use).filter_map(|reference| reference.to_name())
}

impl Document {
    /// The lines that use a name whose declaration has a mistake, or is on one of the lines `refused`.
    pub fn dependents_of_mistakes(&self, refused: &FxHashSet<usize>) -> FxHashSet<usize> {
        let is_sound = |line: &usize| self.statement(*line).is_some() && !refused.contains(line);
        let faulty = self.above_script().filter(|(line, _)| !is_sound(line));
        let mut missing: FxHashSet<Name> = faulty.filter_map(|(_, line)| line.declared_name()).collect();
        if missing.is_empty() {
            return FxHashSet::default();
        }
        let sound = self.statements().filter(|(line, _)| is_sound(line));
        sound.filter_map(|(_, line)| line.declared_name()).for_each(|name| _ = missing.remove(&name));
        // A refused declaration is reported itself, or two that name each other would both go unreported.
        let depends = |statement: &Statement| {
            !statement.declared_name().is_some_and(|name| missing.contains(&name))
                && names_used(statement).any(|name| missing.contains(&name))
        };
        self.statements().filter(|(_, statement)| depends(statement)).map(|(line, _)| line).collect()
    }

    /// Works out [`Scenario::near_mistakes`](crate::scenario::Scenario::near_mistakes).
    pub(in crate::scenario) fn lines_near_mistakes(&self) -> Vec<usize> {
        let dependents = self.dependents_of_mistakes(&FxHashSet::default());
        let is_out = |line: &usize| self.statement(*line).is_none() || dependents.contains(line);
        let wires = self.above_script().filter(|(line, wire)| is_out(line) && wire.is_wire());
        let cut_off: FxHashSet<Name> = wires.flat_map(|(_, wire)| names_used(wire)).collect();
        let is_near = |(line, statement): &(usize, &Statement)| {
            dependents.contains(line) || statement.declared_name().is_some_and(|name| cut_off.contains(&name))
        };
        self.statements().filter(is_near).map(|(line, _)| line).collect()
    }
}

impl Statement {
    /// Whether it joins the nodes that it names, within one vhost.
    pub(in crate::scenario) fn is_wire(&self) -> bool {
        self.kind.node_kind().is_some() || matches!(self.kind, Kind::Bind | Kind::Unbind | Kind::Publish)
    }
}
