//! What connects a run to the real clients: their requests on a page, and their notices on the server.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{External, Request};
use crate::broker::Notice;
use crate::simulation::Simulation;
use crate::time::Micros;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Record {
    pub at: Micros,
    pub request: Request,
}

/// It is shared by all clones of a run, each of which has its own place in it.
pub struct Feed {
    records: RefCell<Vec<Record>>,
    horizon: Cell<Micros>,
    /// `None` on a page, where nobody waits for them.
    notices: Option<RefCell<VecDeque<Notice>>>,
}

impl Feed {
    pub fn for_server() -> Rc<Self> {
        let notices = Some(RefCell::default());
        Rc::new(Self { records: RefCell::default(), horizon: Cell::new(Micros::MAX), notices })
    }

    pub fn for_page(horizon: Micros) -> Rc<Self> {
        Rc::new(Self { records: RefCell::default(), horizon: Cell::new(horizon), notices: None })
    }

    /// Adds every request up to `horizon`. More may still come at that very time.
    pub fn extend(&self, records: &[Record], horizon: Micros) {
        self.records.borrow_mut().extend_from_slice(records);
        self.horizon.set(horizon);
    }

    #[inline]
    pub fn next_notice(&self) -> Option<Notice> {
        self.notices.as_ref()?.borrow_mut().pop_front()
    }
}

/// A run reaches its feed only through this trait, so that a program that makes no feed, as the widget does not, has
/// none of the code behind it.
pub(in crate::simulation) trait Attachment {
    fn horizon(&self) -> Micros;
    fn time_of(&self, record: usize) -> Option<Micros>;
    fn perform_next(&self, simulation: &mut Simulation);
    fn notify(&self, simulation: &mut Simulation, notice: Notice);
    /// Lets a run that has stopped at a limit go on, since a server cannot stand still.
    fn recover(&self, simulation: &mut Simulation);
}

impl Attachment for Feed {
    fn horizon(&self) -> Micros {
        self.horizon.get()
    }

    fn time_of(&self, record: usize) -> Option<Micros> {
        self.records.borrow().get(record).map(|record| record.at)
    }

    fn perform_next(&self, simulation: &mut Simulation) {
        let request = self.records.borrow()[simulation.records_played].request.clone();
        simulation.records_played += 1;
        // The client had its answer from the server.
        let _ = simulation.answer_request(request);
    }

    fn notify(&self, simulation: &mut Simulation, notice: Notice) {
        let (external, broker) = simulation.external_mut();
        if external.note_notice(broker, &notice)
            && let Some(notices) = &self.notices
        {
            notices.borrow_mut().push_back(notice);
        }
    }

    fn recover(&self, simulation: &mut Simulation) {
        let producers = simulation.producers().map(|producer| &producer.spec.key);
        let nodes = producers.chain(simulation.consumers().map(|consumer| &consumer.spec.key));
        let nodes: Vec<_> = nodes.cloned().collect();
        nodes.iter().for_each(|node| simulation.pause(node, None, true));
        let reason = simulation.guard.stop_reason.take();
        if !nodes.is_empty() {
            simulation.external_mut().0.halt = reason;
        }
    }
}

impl Simulation {
    /// Opens the run to real clients. It goes on from the start of `feed`.
    pub fn attach(&mut self, feed: Rc<Feed>) {
        if self.external.is_none() {
            self.external = Some(Rc::new(External::new(&self.broker)));
        }
        if self.stop_reason().is_some() {
            feed.recover(self);
        }
        self.attachment = Some(feed);
        self.records_played = 0;
    }
}
