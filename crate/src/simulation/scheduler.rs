//! What producers, consumers and the timeline will do next.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::instances::InstanceId;
use crate::time::Micros;

#[derive(Clone, Copy, Debug, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Task {
    /// A producer's next burst.
    Emit(InstanceId),
    /// A producer's message reaches the broker.
    Publish(InstanceId),
    /// The broker's confirm reaches a producer.
    Receipt(InstanceId),
    /// A producer's next try at a publish reaches the broker.
    Resend(InstanceId),
    /// A reply reaches a producer.
    Reply(InstanceId),
    /// A producer's oldest request may have timed out.
    Timeout(InstanceId),
    /// A producer subscribes to its replies again.
    Listen(InstanceId),
    /// A consumer connects.
    Connect(InstanceId),
    /// A consumer's current message is done.
    Finish(InstanceId),
    /// A consumer's answer reaches the broker.
    Answer(InstanceId),
}

/// Identifies one scheduled task. An actor cancels a task by discarding its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct TaskId {
    pub at: Micros,
    /// Breaks ties: tasks for one instant run in the order in which they were scheduled.
    sequence: u64,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Scheduled(TaskId, Task);

impl Ord for Scheduled {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // One wide comparison has no branch to mispredict.
        let rank = |id: TaskId| u128::from(id.at) << 64 | u128::from(id.sequence);
        rank(self.0).cmp(&rank(other.0))
    }
}

impl PartialOrd for Scheduled {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Scheduled {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Scheduled {}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Scheduler {
    #[borsh(serialize_with = "crate::snapshot::write_heap", deserialize_with = "crate::snapshot::read_heap")]
    tasks: BinaryHeap<Reverse<Scheduled>>,
    scheduled: u64,
}

impl Scheduler {
    pub fn schedule(&mut self, at: Micros, task: Task) -> TaskId {
        let task_id = TaskId { at, sequence: self.scheduled };
        self.scheduled += 1;
        self.tasks.push(Reverse(Scheduled(task_id, task)));
        task_id
    }

    pub fn next_time(&self) -> Option<Micros> {
        self.tasks.peek().map(|Reverse(Scheduled(task_id, _))| task_id.at)
    }

    pub fn pop(&mut self) -> Option<(TaskId, Task)> {
        self.tasks.pop().map(|Reverse(Scheduled(task_id, task))| (task_id, task))
    }
}
