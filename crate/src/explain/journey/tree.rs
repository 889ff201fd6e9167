//! The steps of a journey as they are found, kept small however long the message loops.

use std::cmp::Reverse;

use super::step::{Step, StepKind};
use super::words;
use crate::broker::{CopyId, ExchangeId, QueueId};

const MOST_STEPS: usize = 1_000;
/// Rounds of a loop that are shown before the latest.
const FIRST_ROUNDS: usize = 3;

/// Stays valid after its step has been folded away, and for a step that was never kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct StepId(u64);

/// What makes two steps the start of the same round of a loop.
#[derive(Clone, Copy, PartialEq)]
pub enum Round {
    Delivery(CopyId),
    Death(QueueId),
    Forward(ExchangeId),
}

#[derive(Clone)]
struct Node {
    id: StepId,
    parent: Option<StepId>,
    round: Option<Round>,
    /// How many rounds it stands for, if it is a fold.
    folded: u64,
    step: Step,
}

#[derive(Clone, Default)]
pub struct Tree {
    /// In order of id, so a parent comes before its children.
    nodes: Vec<Node>,
    next_id: u64,
    pub left_out: u64,
}

impl Tree {
    pub fn add(&mut self, mut parent: Option<StepId>, round: Option<Round>, step: Step) -> StepId {
        let id = StepId(self.next_id);
        self.next_id += 1;
        if let Some(previous) = round.and_then(|round| self.round_to_fold(parent?, round)) {
            parent = Some(self.fold(previous));
        }
        if self.nodes.len() < MOST_STEPS
            && parent.map_or(self.nodes.is_empty(), |parent| self.index(parent).is_some())
        {
            self.nodes.push(Node { id, parent, round, folded: 0, step });
        } else {
            self.left_out += 1;
        }
        id
    }

    pub fn last_where(&self, test: impl Fn(&Step) -> bool) -> Option<StepId> {
        self.nodes.iter().rfind(|node| test(&node.step)).map(|node| node.id)
    }

    fn index(&self, id: StepId) -> Option<usize> {
        self.nodes.binary_search_by_key(&id, |node| node.id).ok()
    }

    /// The latest start of `round` on the way to `from`, if enough earlier ones are shown.
    fn round_to_fold(&self, from: StepId, round: Round) -> Option<usize> {
        let way = std::iter::successors(self.index(from), |&index| self.index(self.nodes[index].parent?));
        let mut starts = way.filter(|&index| self.nodes[index].round == Some(round));
        starts.next().filter(|_| starts.nth(FIRST_ROUNDS - 1).is_some())
    }

    /// Replaces a step, and all that follows from it, with one more round of a fold.
    fn fold(&mut self, index: usize) -> StepId {
        let mut gone = vec![self.nodes[index].id];
        for node in self.nodes.split_off(index + 1) {
            if node.parent.is_some_and(|parent| gone.binary_search(&parent).is_ok()) {
                gone.push(node.id);
            } else {
                self.nodes.push(node);
            }
        }
        let parent = self.nodes[index].parent.and_then(|parent| self.index(parent));
        let earlier_fold = parent.filter(|&parent| self.nodes[parent].folded > 0);
        if earlier_fold.is_some() {
            self.nodes.remove(index);
        }
        let fold = &mut self.nodes[earlier_fold.unwrap_or(index)];
        (fold.round, fold.folded) = (None, fold.folded + 1);
        let phrase = if fold.folded == 1 { words::one_more_round() } else { words::more_rounds(fold.folded) };
        fold.step = Step { kind: StepKind::Repeated, phrase, leg: None, content: None, ..fold.step };
        fold.id
    }

    /// Depth first. Of a fork's branches the shortest goes first, so that the long story reads on unbroken.
    pub fn into_steps(self) -> Vec<Step> {
        let mut sizes = vec![1; self.nodes.len()];
        let mut children: Vec<Vec<usize>> = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let Some(parent) = node.parent.and_then(|parent| self.index(parent)) else { continue };
            sizes[parent] += sizes[index];
            children[parent].push(index);
        }
        children
            .iter_mut()
            .for_each(|branches| crate::sort::by_key(branches, |&branch| Reverse(sizes[branch])));
        let mut steps = Vec::new();
        let mut open = Vec::from_iter(self.nodes.first().map(|_| (0, None, 0)));
        while let Some((index, after, depth)) = open.pop() {
            let depth_below = depth + usize::from(children[index].len() > 1);
            open.extend(children[index].iter().map(|&child| (child, Some(steps.len()), depth_below)));
            steps.push(Step { after, depth, ..self.nodes[index].step.clone() });
        }
        steps
    }
}
