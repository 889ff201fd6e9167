//! The scenario and its picture as files.

use std::rc::Rc;

use js_sys::Promise;
use warren::scenario::Document;
use warren::text::{Language, Phrase};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::File;
use yew::prelude::*;

use super::moment::Moment;
use super::svg_files::SvgFiles;
use super::words;
use crate::app::files;
use crate::player::Player;

const VIDEO_SECONDS: u32 = 6;

// Each promises a `File` whose name is only its extension.
#[wasm_bindgen(module = "/src/app/share/pictures.js")]
extern "C" {
    fn png() -> Promise;
    fn video(seconds: u32) -> Promise;
}

#[derive(Clone)]
pub struct Downloads {
    pub document: Rc<Document>,
    pub moment: Rc<Moment>,
    pub player: Player,
    pub report: Callback<Phrase>,
}

impl Downloads {
    pub fn buttons(&self, is_recording: bool, language: Language) -> Html {
        let button = |label: Phrase, onclick: Callback<MouseEvent>| {
            html! { <button type="button" class="button" disabled={is_recording} {onclick}>{ label.say(language) }</button> }
        };
        let saving = |make: fn(&Self) -> Promise| {
            let this = self.clone();
            Callback::from(move |_| spawn_local(this.clone().save(make)))
        };
        let document = self.document.clone();
        html! {
            <div class="share-files">
                { button(words::file(), Callback::from(move |_| files::save(&document))) }
                <SvgFiles
                    scenario={self.moment.text.clone()}
                    at={self.moment.bookmark.at}
                    stem={files::stem(&self.document).to_owned()}
                    report={self.report.clone()}
                />
                { button(words::png(), saving(|_| png())) }
                { button(words::video(VIDEO_SECONDS), saving(Self::record)) }
            </div>
        }
    }

    fn record(&self) -> Promise {
        self.report.emit(words::recording());
        self.player.play();
        video(VIDEO_SECONDS)
    }

    async fn save(self, make: fn(&Self) -> Promise) {
        if self.player.view(|moment| moment.diagram.nodes.is_empty()) {
            return self.report.emit(words::nothing_drawn());
        }
        let was_playing = self.player.is_playing();
        let saved = JsFuture::from(make(&self)).await.map(File::from).and_then(|file| {
            let name = [files::stem(&self.document), &file.name()].concat();
            files::download_blob(&name, &file).map(|()| name)
        });
        if !was_playing {
            self.player.pause();
        }
        self.report.emit(saved.map_or_else(|_| words::not_made(), words::saved));
    }
}
