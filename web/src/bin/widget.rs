//! What web/widget/element.js calls.

use std::rc::Rc;

use js_sys::Function;
use warren::text::Language;
use warren::time::MILLISECOND;
use warren_web::player::Subscription;
use warren_web::widget::{Endings, Offer, Session, Widget, WidgetProps, words};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::{AppHandle, Renderer};

fn main() {
    warren_web::panic::set_hook();
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Playground {
    session: Session,
    run: u32,
    endings: Option<Endings>,
    mounted: Option<(AppHandle<Widget>, Subscription)>,
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn open(&mut self, text: String) {
        self.run += 1;
        self.session.open(Ok(text));
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, address: &str) -> bool {
        self.run += 1;
        self.session.open_link(address)
    }

    pub fn fail(&self, address: &str, cause: &str) {
        self.session.open(Err(words::not_fetched(address, cause)));
    }

    pub fn problem(&self) -> Option<String> {
        let mistake = self.session.document().diagnostics().first().map(ToString::to_string);
        self.session.problem().map(|problem| problem.to_string()).or(mistake)
    }

    /// `changed` is called from inside the player, so it must put off any call back into this.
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
        let props = WidgetProps { session, language, offer, knobs, app, run: self.run };
        match &mut self.mounted {
            Some((app, _)) => app.update(props),
            None => {
                let subscription =
                    self.session.player.subscribe(Rc::new(move |_| drop(changed.call0(&changed))));
                self.mounted = Some((Renderer::with_root_and_props(root, props).render(), subscription));
            }
        }
    }

    pub fn unmount(&mut self) {
        self.mounted.take().into_iter().for_each(|(app, _)| app.destroy());
    }

    #[wasm_bindgen(getter)]
    pub fn playing(&self) -> bool {
        self.session.player.is_playing()
    }

    #[wasm_bindgen(setter)]
    pub fn set_playing(&self, playing: bool) {
        if playing { self.session.player.play() } else { self.session.player.pause() }
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&self, speed: f64) {
        self.session.player.set_speed(speed);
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
