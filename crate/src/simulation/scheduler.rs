//! What producers, consumers and the timeline will do next.

use std::cmp::{Ordering, Reverse};

use dary_heap::QuaternaryHeap;

use super::instances::InstanceId;
use crate::time::{Micros, NEVER};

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

impl TaskId {
    /// Comparing one wide number has no branch to mispredict.
    #[inline]
    fn rank(self) -> u128 {
        u128::from(self.at) << 64 | u128::from(self.sequence)
    }
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Scheduled(TaskId, Task);

impl Ord for Scheduled {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.rank().cmp(&other.0.rank())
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

/// A few producers make every second task. With a heap of their own, those do not pass through that of all the others.
#[derive(Clone, Copy)]
pub enum Lane {
    Emits,
    Others,
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Heap(
    #[borsh(serialize_with = "crate::snapshot::write_heap", deserialize_with = "crate::snapshot::read_heap")]
    QuaternaryHeap<Reverse<Scheduled>>,
);

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Scheduler {
    lanes: [Heap; 2],
    scheduled: u64,
}

impl Scheduler {
    #[inline(always)]
    pub fn schedule(&mut self, at: Micros, task: Task) -> TaskId {
        let task_id = TaskId { at, sequence: self.scheduled };
        self.scheduled += 1;
        let lane = if matches!(task, Task::Emit(_)) { Lane::Emits } else { Lane::Others };
        self.lanes[lane as usize].0.push(Reverse(Scheduled(task_id, task)));
        task_id
    }

    /// When the first task is due, which may be [`NEVER`], and where it waits.
    #[inline]
    pub fn next(&self) -> (Micros, Lane) {
        let first = |lane: Lane| match self.lanes[lane as usize].0.peek() {
            Some(Reverse(Scheduled(task_id, _))) => *task_id,
            None => TaskId { at: NEVER, sequence: 0 },
        };
        let (emit, other) = (first(Lane::Emits), first(Lane::Others));
        if emit.rank() < other.rank() { (emit.at, Lane::Emits) } else { (other.at, Lane::Others) }
    }

    #[inline(always)]
    pub fn pop(&mut self, lane: Lane) -> Option<(TaskId, Task)> {
        self.lanes[lane as usize].0.pop().map(|Reverse(Scheduled(task_id, task))| (task_id, task))
    }
}
