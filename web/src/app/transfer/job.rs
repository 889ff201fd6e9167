//! A job of the worker's, as the state of a component.

use std::rc::Rc;

use yew::prelude::*;

use super::words;
use crate::icons;
use crate::jobs::{Job, News, Running};
use crate::language::{use_language, use_say};

/// The latest news of `job`, which starts afresh when it or the language changes. `None` while there is no job.
#[hook]
pub fn use_job(job: Option<Rc<Job>>) -> Option<Rc<News>> {
    let language = use_language();
    let latest = use_state(|| None::<(Rc<Job>, Rc<News>)>);
    let setter = latest.setter();
    use_effect_with((job.clone(), language), move |(job, language)| {
        let running = job.clone().map(|job| {
            let asked = job.clone();
            Running::start(
                &job,
                *language,
                Callback::from(move |news| setter.set(Some((asked.clone(), Rc::new(news))))),
            )
        });
        || drop(running)
    });
    let current = latest.as_ref().filter(|(asked, _)| Some(asked) == job.as_ref());
    job.map(|_| current.map_or_else(|| Rc::new(News::Progress(0, 0)), |(_, news)| news.clone()))
}

#[derive(Properties, PartialEq)]
pub struct StatusProps {
    pub news: Option<Rc<News>>,
}

/// A progress bar, or why the job failed.
#[component]
pub fn Status(StatusProps { news }: &StatusProps) -> Html {
    let say = use_say();
    match news.as_deref() {
        Some(&News::Progress(done, all)) => {
            let label = say(if all == 0 { words::working() } else { words::entries_read(done, all) });
            html! {
                <label class="working">
                    { label }
                    <progress max={all.max(1).to_string()} value={(all > 0).then(|| done.to_string())} key={all} />
                </label>
            }
        }
        Some(News::Failed(why)) => {
            html! { <div class="notice problem" role="alert">{ icons::WARNING.html() }<p>{ why }</p></div> }
        }
        _ => Html::default(),
    }
}
