//! One widget's scenario and run. It holds no DOM, so it outlasts the element's time off the page.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use warren::broker::Version;
use warren::scenario::link::{self, Bookmark};
use warren::scenario::{Document, FieldName, Kind, Literal, Statement};
use warren::teaching::Step;
use warren::text::Phrase;
use warren::time::Micros;
use yew::Callback;

use super::length::length_of;
use super::source::Source;
use super::words;
use crate::player::{Player, Stop};
use crate::story::{Cue, Story};

/// The real milliseconds that a loop waits at its end, and what each byte of a caption adds for reading it.
const LOOP_WAIT: u32 = 1_200;
const WAIT_A_BYTE: u32 = 30;

#[derive(Clone)]
pub struct Session {
    pub player: Player,
    state: Rc<State>,
}

#[derive(Default)]
struct State {
    source: RefCell<Rc<Source>>,
    /// What plays: the source or one of its scenes, with the reader's changes.
    document: RefCell<Rc<Document>>,
    /// The [length](length_of) of that, before those changes.
    length: Cell<Micros>,
    shows_solution: Cell<bool>,
    options: Cell<Options>,
    on_change: RefCell<Callback<()>>,
}

/// What the page asks for.
#[derive(Clone, Copy, PartialEq)]
pub struct Options {
    pub speed: f64,
    pub loops: bool,
    /// The length of a run that has no moment to pause at.
    pub length: Option<Micros>,
}

impl Default for Options {
    fn default() -> Self {
        Self { speed: 1.0, loops: false, length: None }
    }
}

impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        self.player == other.player
    }
}

impl Default for Session {
    fn default() -> Self {
        Self { player: Player::new(Rc::default()), state: Rc::default() }
    }
}

impl Session {
    pub fn source(&self) -> Rc<Source> {
        self.state.source.borrow().clone()
    }

    pub fn document(&self) -> Rc<Document> {
        self.state.document.borrow().clone()
    }

    pub fn story(&self) -> Option<Rc<Story>> {
        self.source().story.clone()
    }

    pub fn options(&self) -> Options {
        self.state.options.get()
    }

    pub fn shows_solution(&self) -> bool {
        self.state.shows_solution.get()
    }

    /// The time at which the present run pauses or loops, or else what is worth watching of it.
    pub fn length(&self) -> Micros {
        self.moment().or(self.options().length).unwrap_or(self.state.length.get())
    }

    /// `changed` hears of each new step or document.
    pub fn listen(&self, changed: Callback<()>) {
        self.state.on_change.replace(changed);
    }

    /// Opens a scenario, paused at its start. Its script is passed over unless it `plays_steps`.
    pub fn open(&self, text: Result<String, Phrase>, plays_steps: bool) {
        let source = Rc::new(Source::read(text, plays_steps));
        self.state.source.replace(source.clone());
        self.state.shows_solution.set(false);
        self.player.pause();
        self.load(source.document.clone());
        self.set_speed();
        self.set_stop();
    }

    /// Opens a share link, or only its fragment. Returns whether it names a moment to stop at.
    pub fn open_link(&self, address: &str, plays_steps: bool) -> bool {
        let fragment = address.split_once('#').map_or(address, |(_, fragment)| fragment);
        let bookmark = Bookmark::read(fragment);
        self.open(link::decode(fragment), plays_steps && bookmark.at.is_none());
        self.player.open_at(bookmark);
        bookmark.at.is_some()
    }

    pub fn set_options(&self, options: Options) {
        if self.state.options.replace(options).speed != options.speed {
            self.set_speed();
        }
        self.set_stop();
    }

    /// Plays a step, counted from 0. Unless it `plays`, the step is shown at its moment.
    pub fn go_to(&self, index: usize, plays: bool) {
        let Some(story) = self.story() else { return };
        let speed = story.step().speed;
        story.progress.set_step(index);
        if story.step().speed != speed {
            self.set_speed();
        }
        self.play_step(false, story.is_asking());
        match story.step().moment().filter(|_| !story.is_asking()) {
            _ if plays => {}
            Some(moment) => self.player.pause_at(moment),
            None if story.step().from > 0 => {}
            None => self.player.pause(),
        }
    }

    /// Plays the present step as its author wrote it, or the solution of its task.
    pub fn play_step(&self, shows_solution: bool, waits: bool) {
        let Some(story) = self.story() else { return };
        let step = story.step();
        let trial = step.fixes.first().filter(|_| shows_solution).unwrap_or(&step.start);
        self.state.shows_solution.set(shows_solution);
        self.load(Rc::new(trial.scene.document()));
        self.cue(step, waits);
    }

    /// Goes on from the end of a loop, or of one of its steps. A prediction waits for its reader even so.
    pub fn go_round(&self) {
        match self.story() {
            Some(story) if story.is_asking() => self.player.pause(),
            Some(story) if !story.step().fixes.is_empty() && !self.shows_solution() => {
                self.play_step(true, false)
            }
            Some(story) => self.go_to(if story.is_at_last() { 0 } else { story.index() + 1 }, true),
            None => self.player.reset(),
        }
    }

    /// Takes the scenario that a knob gives. A step that has a moment plays to it again, to show the difference.
    pub fn turn(&self, document: Document) {
        let scenario = self.replace_document(Rc::new(document));
        match self.story().filter(|story| story.step().moment().is_some()) {
            Some(story) => {
                self.player.load(scenario);
                self.cue(story.step(), story.is_asking());
            }
            None => self.player.update(scenario),
        }
    }

    /// Plays the scenario on another version, from its start.
    pub fn switch_to(&self, version: Version) {
        self.turn(self.document().on_version(version));
        self.player.reset();
    }

    /// Each option is a name, and a value as a `publish` line would have it.
    pub fn publish(&self, exchange: &str, key: &str, options: &[(&str, &str)]) -> Result<(), Phrase> {
        let mut statement = Statement::new(Kind::Publish)
            .with(FieldName::Exchange, Literal::text(exchange))
            .with(FieldName::Key, Literal::text(key));
        for (name, input) in options {
            let field = Kind::Publish.field_spelled(name).ok_or_else(|| words::unknown_option(*name))?;
            statement.set(field.name, field.read_input(input)?);
        }
        self.player.act(statement)
    }

    pub fn moment(&self) -> Option<Micros> {
        self.story()?.step().moment()
    }

    fn cue(&self, step: &Step, waits: bool) {
        Cue::of(step, waits).start(&self.player);
        self.set_stop();
        if self.options().loops && !waits {
            self.player.play();
        }
    }

    fn set_speed(&self) {
        let of_step = self.story().map_or(1, |story| story.step().speed);
        self.player.set_speed(self.options().speed * f64::from(of_step));
    }

    fn set_stop(&self) {
        let Options { loops, length, .. } = self.options();
        let caption = self.story().map_or(0, |story| {
            let step = story.step();
            step.text.original.len() + step.because.as_ref().map_or(0, |because| because.original.len())
        });
        let loop_wait = loops.then_some(LOOP_WAIT + WAIT_A_BYTE * caption as u32);
        let stops = loops || length.or(self.moment()).is_some();
        self.player.set_stop(stops.then(|| Stop { at: self.length(), loop_wait }));
    }

    fn load(&self, document: Rc<Document>) {
        let scenario = self.replace_document(document);
        self.state.length.set(length_of(&scenario));
        self.player.load(scenario);
    }

    fn replace_document(&self, document: Rc<Document>) -> Rc<warren::scenario::Scenario> {
        let scenario = Rc::new(document.scenario().clone());
        self.state.document.replace(document);
        self.state.on_change.borrow().emit(());
        scenario
    }
}
