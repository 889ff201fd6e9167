//! What is being asked about: a message, a queue, and the part of the picture that is lit for them.

use std::rc::Rc;

use warren::broker::MessageId;
use warren::scenario::NodeKey;

use super::{Light, Player, Signal};

#[derive(Default)]
pub struct Focus {
    message: Option<MessageId>,
    /// The message that a step is about. The reader's own choice comes first.
    highlighted: Option<MessageId>,
    queue: Option<NodeKey>,
    light: Option<Rc<Light>>,
}

impl Player {
    pub fn selected_message(&self) -> Option<MessageId> {
        self.0.focus.borrow().message
    }

    /// The selected or highlighted message, while its path is lit.
    pub fn followed_message(&self) -> Option<MessageId> {
        self.light().and(self.selected_message().or(self.0.focus.borrow().highlighted))
    }

    pub fn highlight_message(&self, message: Option<MessageId>) {
        self.0.focus.borrow_mut().highlighted = message;
    }

    pub fn select_message(&self, message: Option<MessageId>) {
        self.0.focus.borrow_mut().message = message;
        self.ask_about(None);
        if message.is_some() {
            self.signal(Signal::MessageSelected);
        }
    }

    /// The queue of which someone asks why a message does or does not reach it.
    pub fn asked_about(&self) -> Option<NodeKey> {
        self.0.focus.borrow().queue.clone()
    }

    pub fn ask_about(&self, queue: Option<NodeKey>) {
        self.0.focus.borrow_mut().queue = queue;
        self.signal(Signal::UiTick);
    }

    pub fn light(&self) -> Option<Rc<Light>> {
        self.0.focus.borrow().light.clone()
    }

    pub fn set_light(&self, light: Option<Light>) {
        if self.light().as_deref() != light.as_ref() {
            self.0.focus.borrow_mut().light = light.map(Rc::new);
            self.signal(Signal::Light);
        }
    }
}
