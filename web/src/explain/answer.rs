//! Why a message does or does not reach one queue, with what would fix it.

use warren::explain::Explanation;
use yew::prelude::*;

use super::comparison::comparison;
use super::panel::Panel;
use super::parts::rich;

pub fn answer(panel: &Panel, explanation: &Explanation) -> Html {
    let language = &panel.language;
    html! {
        <div class="answer" tabindex="-1">
            <p>{ rich(&explanation.sentence, *language) }</p>
            if let Some(parts) = &explanation.comparison {
                { comparison(parts, *language) }
            }
            for note in &explanation.notes {
                <p class="note">{ rich(note, *language) }</p>
            }
            { panel.show_fixes.emit(explanation.remedies.clone()) }
        </div>
    }
}
