//! Tells the element when a scenario's picture is in the page.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ShownProps {
    pub run: u32,
    pub on_shown: Callback<()>,
}

/// The stage measures its room in one render and draws in the next, and Yew may yield to the browser between the two.
/// This renders twice as well, so its second effect follows the stage's picture.
#[component]
pub fn Shown(ShownProps { run, on_shown }: &ShownProps) -> Html {
    let rendered = use_state_eq(|| None);
    let (set_rendered, on_shown) = (rendered.setter(), on_shown.clone());
    use_effect_with(*run, move |&run| set_rendered.set(Some(run)));
    use_effect_with(*rendered, move |rendered| {
        if rendered.is_some() {
            on_shown.emit(());
        }
    });
    Html::default()
}
