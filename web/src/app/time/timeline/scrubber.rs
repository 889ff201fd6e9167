//! What the pointer and the keyboard do on the timeline.

use std::cell::RefCell;
use std::rc::Rc;

use warren::simulation::History;
use warren::time::{MILLISECOND, Micros};
use web_sys::Element;
use yew::prelude::*;

use super::marks::{Mark, MarkKind};
use crate::app::time::loss_kind;
use crate::player::Player;

/// How many presses of an arrow key cross the timeline.
const KEY_STEPS: u64 = 60;

#[derive(Clone)]
pub struct Scrubber {
    pub player: Player,
    pub track: NodeRef,
    pub marks: Rc<[Mark]>,
    /// The time at the left end.
    pub start: Micros,
    pub span: Micros,
    /// Set during a drag, which keeps the scale that it began with.
    pub dragged_span: Rc<RefCell<Option<Micros>>>,
}

impl Scrubber {
    pub fn on<Event: 'static>(&self, handle: fn(&Self, Event) -> Option<()>) -> Callback<Event> {
        let scrubber = self.clone();
        Callback::from(move |event| _ = handle(&scrubber, event))
    }

    pub fn press(&self, event: PointerEvent) -> Option<()> {
        (event.button() == 0).then_some(())?;
        // A finger covers several marks, so it only drags.
        let target = event.target_unchecked_into::<Element>().get_attribute("data-index");
        if let Some(index) = target.filter(|_| event.pointer_type() != "touch") {
            return self.visit(self.marks.get(index.parse::<usize>().ok()?)?);
        }
        self.track.cast::<Element>()?.set_pointer_capture(event.pointer_id()).ok()?;
        self.dragged_span.replace(Some(self.span));
        self.drag(event)
    }

    pub fn drag(&self, event: PointerEvent) -> Option<()> {
        let span = (*self.dragged_span.borrow())?;
        let track = self.track.cast::<Element>()?.get_bounding_client_rect();
        let share = ((f64::from(event.client_x()) - track.left()) / track.width()).clamp(0.0, 1.0);
        self.go(self.start + (share * (span / MILLISECOND) as f64) as u64 * MILLISECOND)
    }

    pub fn release(&self, _: PointerEvent) -> Option<()> {
        self.dragged_span.take().map(drop)
    }

    pub fn key(&self, event: KeyboardEvent) -> Option<()> {
        (!(event.alt_key() || event.ctrl_key() || event.meta_key())).then_some(())?;
        let (now, stride) = (self.player.position(), self.span / KEY_STEPS);
        let act: &dyn Fn() -> Option<()> = match (event.key().as_str(), event.shift_key()) {
            ("ArrowLeft" | "ArrowDown", false) => &|| self.go(now.saturating_sub(1) / stride * stride),
            ("ArrowRight" | "ArrowUp", false) => &|| self.go((now / stride + 1).saturating_mul(stride)),
            ("ArrowLeft", true) => &|| self.go(self.player.history(History::previous_event_time)?),
            ("ArrowRight", true) => &|| self.go(self.player.history(History::next_event_time)?),
            ("PageDown", _) => &|| self.nearest_mark(now, true),
            ("PageUp", _) => &|| self.nearest_mark(now, false),
            ("Home", _) => &|| self.go(0),
            ("End", _) => &|| self.go(self.player.history(History::end)),
            _ => return None,
        };
        event.prevent_default();
        act()
    }

    fn go(&self, time: Micros) -> Option<()> {
        self.player.pause_at(time);
        Some(())
    }

    fn visit(&self, mark: &Mark) -> Option<()> {
        match mark.sort {
            MarkKind::Losses { .. } => {
                self.first_event(mark).map(|event| loss_kind::show(&self.player, &event))
            }
            _ => self.go(mark.at),
        }
    }

    fn first_event(&self, mark: &Mark) -> Option<warren::broker::Event> {
        let MarkKind::Losses { loss, first, .. } = mark.sort else { return None };
        self.player.history(|history| loss.nth(history, first))
    }

    /// A mark stands up to one sample after its event, so the exact times of the nearest few decide.
    fn nearest_mark(&self, now: Micros, later: bool) -> Option<()> {
        let reach = self.span / KEY_STEPS;
        let mut marks: Vec<_> = self
            .marks
            .iter()
            .filter(|mark| if later { mark.at > now } else { mark.at < now + reach })
            .collect();
        marks.sort_by_key(|mark| mark.at.abs_diff(now));
        let times = marks.iter().take(6).map(|mark| self.first_event(mark).map_or(mark.at, |event| event.at));
        self.go(times
            .filter(|&time| time != now && (time > now) == later)
            .min_by_key(|time| time.abs_diff(now))?)
    }
}
