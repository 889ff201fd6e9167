//! What web/widget/element.js calls.

use std::rc::Rc;

use js_sys::Function;
use warren::scenario::units::parse_duration;
use warren::text::Language;
use warren::time::MILLISECOND;
use warren_web::player::Subscription;
use warren_web::story::Note;
use warren_web::widget::{Endings, Offer, Options, Session, Widget, WidgetProps, words};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::{AppHandle, Callback, Renderer};

fn main() {
    warren_web::panic::set_hook();
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Playground {
    session: Session,
    run: u32,
    endings: Option<Endings>,
    mounted: Option<Mounted>,
}

/// All that refers to the page. It is dropped on unmounting, so that the element can be freed.
struct Mounted {
    app: AppHandle<Widget>,
    on_shown: Callback<()>,
    _changes: Subscription,
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn open(&mut self, text: String, plays_steps: bool) {
        self.run += 1;
        self.session.open(Ok(text), plays_steps);
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, address: &str, plays_steps: bool) -> bool {
        self.run += 1;
        self.session.open_link(address, plays_steps)
    }

    pub fn fail(&mut self, address: &str, cause: &str) {
        self.run += 1;
        self.session.open(Err(words::not_fetched(address, cause)), false);
    }

    pub fn problem(&self) -> Option<String> {
        let source = self.session.source();
        source.problem.as_ref().map(ToString::to_string).or(source.mistakes.first().map(ToString::to_string))
    }

    /// `changed` is called from inside the player, so it must put off any call back into this. Its argument is
    /// true when what was last opened has just been drawn.
    pub fn render(
        &mut self,
        root: Element,
        changed: Function,
        language: &str,
        controls: &str,
        knobs: String,
        app: Option<String>,
    ) {
        let offer = match controls {
            "none" => Offer::Picture,
            "play" => Offer::Play,
            _ => Offer::All,
        };
        let (session, language) = (self.session.clone(), Language::from_tag(language));
        let (options, run) = (session.options(), self.run);
        let props = |on_shown| WidgetProps { session, language, offer, knobs, app, run, options, on_shown };
        match &mut self.mounted {
            Some(Mounted { app, on_shown, .. }) => app.update(props(on_shown.clone())),
            None => {
                let tell =
                    Callback::from(move |is_shown: bool| drop(changed.call1(&changed, &is_shown.into())));
                let on_shown = tell.reform(|()| true);
                let app = Renderer::with_root_and_props(root, props(on_shown.clone())).render();
                let _changes = self.session.player.subscribe(Rc::new(move |_| tell.emit(false)));
                self.mounted = Some(Mounted { app, on_shown, _changes });
            }
        }
    }

    pub fn unmount(&mut self) {
        self.mounted.take().into_iter().for_each(|mounted| mounted.app.destroy());
    }

    #[wasm_bindgen(getter)]
    pub fn playing(&self) -> bool {
        self.session.player.is_playing()
    }

    #[wasm_bindgen(setter)]
    pub fn set_playing(&self, playing: bool) {
        if playing { self.session.player.play() } else { self.session.player.pause() }
    }

    /// `length` is a duration, in seconds unless it has a unit.
    #[wasm_bindgen(js_name = setOptions)]
    pub fn set_options(&self, speed: f64, loops: bool, length: &str) {
        let length = parse_duration(length).or_else(|| parse_duration(&[length, "s"].concat()));
        self.session.set_options(Options { speed, loops, length: length.filter(|length| *length > 0) });
    }

    /// The present step from 1, or 0 if there is no story.
    #[wasm_bindgen(getter)]
    pub fn step(&self) -> usize {
        self.session.story().map_or(0, |story| story.index() + 1)
    }

    #[wasm_bindgen(getter, js_name = stepCount)]
    pub fn step_count(&self) -> usize {
        self.session.story().map_or(0, |story| story.item.steps.len())
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&self, step: usize, plays: bool) {
        self.session.go_to(step.saturating_sub(1), plays);
    }

    #[wasm_bindgen(getter, js_name = isAtMoment)]
    pub fn is_at_moment(&self) -> bool {
        self.session.moment().is_some_and(|moment| self.session.player.read(|run| run.now() >= moment))
    }

    /// Whether the present step's prediction was right, once it has been run.
    #[wasm_bindgen(getter, js_name = isRight)]
    pub fn is_right(&self) -> Option<bool> {
        let story = self.session.story()?;
        story.progress.get(story.index(), Note::Guess)?;
        Some(story.progress.get(story.index(), Note::Right).is_some())
    }

    pub fn reset(&self) {
        self.session.player.reset();
    }

    pub fn seek(&self, milliseconds: f64) {
        self.session.player.seek((milliseconds * MILLISECOND as f64) as u64);
    }

    /// `options` holds each name, then its value. Returns what was wrong.
    pub fn publish(&self, exchange: &str, key: &str, options: Vec<String>) -> Option<String> {
        let options: Vec<_> = options.chunks_exact(2).map(|pair| (&*pair[0], &*pair[1])).collect();
        self.session.publish(exchange, key, &options).err().map(|problem| problem.to_string())
    }

    /// As JSON.
    pub fn stats(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.session.player.read(|simulation| simulation.stats()))?)
    }

    /// The copies that have ended since the last call, as JSON. The first call gives none.
    pub fn endings(&mut self) -> Result<String, JsError> {
        let ended = self.session.player.history(|history| {
            self.endings.get_or_insert_with(|| Endings::from_now(history)).catch_up(history)
        });
        Ok(serde_json::to_string(&ended)?)
    }
}
