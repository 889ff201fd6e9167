//! What producers, consumers and the timeline will do next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::time::Micros;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, borsh::BorshSerialize, borsh::BorshDeserialize,
)]
pub enum Task {
    /// A producer's next burst.
    Emit(u32),
    /// A consumer connects.
    Connect(u32),
    /// A consumer's current message is done.
    Finish(u32),
}

/// Identifies one scheduled task. An actor cancels a task by discarding its id.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, borsh::BorshSerialize, borsh::BorshDeserialize,
)]
pub struct TaskId {
    pub at: Micros,
    /// Breaks ties: tasks for one instant run in the order in which they were scheduled.
    sequence: u64,
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Scheduler {
    #[borsh(serialize_with = "crate::snapshot::write_heap", deserialize_with = "crate::snapshot::read_heap")]
    tasks: BinaryHeap<Reverse<(TaskId, Task)>>,
    scheduled: u64,
}

impl Scheduler {
    pub fn schedule(&mut self, at: Micros, task: Task) -> TaskId {
        let task_id = TaskId { at, sequence: self.scheduled };
        self.scheduled += 1;
        self.tasks.push(Reverse((task_id, task)));
        task_id
    }

    pub fn next_time(&self) -> Option<Micros> {
        self.tasks.peek().map(|Reverse((task_id, _))| task_id.at)
    }

    pub fn pop(&mut self) -> Option<(TaskId, Task)> {
        self.tasks.pop().map(|Reverse(next)| next)
    }
}
