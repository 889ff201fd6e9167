//! Shows which version of RabbitMQ runs, and switches it. The app and the widget share it.

use warren::broker::Version;
use yew::prelude::*;

/// Without `choose`, it only names the version.
pub fn version_switch(current: Version, choose: Option<&Callback<Version>>) -> Html {
    html! {
        <div class="version-switch" role="group" aria-label="RabbitMQ">
            <span aria-hidden="true">{ "RabbitMQ" }</span>
            if let Some(choose) = choose {
                for version in Version::ALL.into_iter().rev() {
                    <button
                        type="button"
                        class="version"
                        title={["RabbitMQ ", version.name()].concat()}
                        aria-pressed={if version == current { "true" } else { "false" }}
                        onclick={(version != current).then(|| choose.reform(move |_| version))}
                    >
                        { version.name() }
                    </button>
                }
            } else {
                <b>{ current.name() }</b>
            }
        </div>
    }
}
