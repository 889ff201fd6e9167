//! Line drawings on a 20 by 20 grid. Each is decoration: the control around it carries the name.

use yew::prelude::*;

/// The `d` of one stroked SVG path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Icon(pub &'static str);

impl Icon {
    pub fn html(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d={self.0} /></svg> }
    }
}

pub const PLAY: Icon = Icon("M6 3.8v12.4L16 10z");
pub const PAUSE: Icon = Icon("M6.5 4v12M13.5 4v12");
pub const STEP: Icon = Icon("M4.5 4.5v11L12 10zM15.5 4v12");
pub const RESET: Icon = Icon("M3.6 11a6.5 6.5 0 1 0 1.6-5.4L3.5 7.5M3.5 3.5v4h4");
pub const PLUS: Icon = Icon("M10 4v12M4 10h12");
pub const MINUS: Icon = Icon("M4 10h12");
pub const FIT: Icon = Icon("M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4");
pub const CLOSE: Icon = Icon("M5 5l10 10M15 5L5 15");
pub const WARNING: Icon = Icon("M10 3l7.5 13.5h-15zM10 8v4M10 14.3v.1");
