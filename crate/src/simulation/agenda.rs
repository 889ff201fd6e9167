//! What producers, consumers and the timeline will do next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::time::Micros;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// A producer's next burst.
    Emit(u32),
    /// A consumer connects.
    Connect(u32),
    /// A consumer's current message is done.
    Finish(u32),
}

/// Identifies one scheduled task. An actor cancels a task by forgetting its ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    pub at: Micros,
    /// Breaks ties: tasks for one instant run in the order in which they were scheduled.
    sequence: u64,
}

#[derive(Clone, Default)]
pub struct Agenda {
    tasks: BinaryHeap<Reverse<(Ticket, Task)>>,
    scheduled: u64,
}

impl Agenda {
    pub fn schedule(&mut self, at: Micros, task: Task) -> Ticket {
        let ticket = Ticket { at, sequence: self.scheduled };
        self.scheduled += 1;
        self.tasks.push(Reverse((ticket, task)));
        ticket
    }

    pub fn next_time(&self) -> Option<Micros> {
        self.tasks.peek().map(|Reverse((ticket, _))| ticket.at)
    }

    pub fn pop(&mut self) -> Option<(Ticket, Task)> {
        self.tasks.pop().map(|Reverse(next)| next)
    }
}
