//! Line drawings on a 20 by 20 grid. Each is decoration: the control around it carries the name.

use yew::prelude::*;

/// The `d` of one stroked SVG path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Icon(pub &'static str);

impl Icon {
    pub fn html(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d={self.0} /></svg> }
    }

    /// A square button that shows only this icon. Without `onclick` it is disabled.
    pub fn button(
        self,
        look: &'static str,
        name: String,
        onclick: impl Into<Option<Callback<MouseEvent>>>,
    ) -> Html {
        let (class, onclick) = (format!("button square {look}"), onclick.into());
        html! {
            <button type="button" {class} aria-label={name.clone()} title={name} disabled={onclick.is_none()} {onclick}>
                { self.html() }
            </button>
        }
    }
}

pub const PLAY: Icon = Icon("M6 3.8v12.4L16 10z");
pub const PAUSE: Icon = Icon("M6.5 4v12M13.5 4v12");
pub const STEP: Icon = Icon("M4.5 4.5v11L12 10zM15.5 4v12");
pub const STEP_BACK: Icon = Icon("M15.5 4.5v11L8 10zM4.5 4v12");
pub const TO_END: Icon = Icon("M3 5l5 5-5 5M8.5 5l5 5-5 5M17 5v10");
pub const CHART: Icon = Icon("M3 3.5v13h14M6 12.5l3-4.5 3 2.5 4.5-5.5");
pub const FLAG: Icon = Icon("M5 18V3h11l-3 4 3 4H5");
pub const PENCIL: Icon = Icon("M3 17l1-4.5L13.5 3 17 6.5 7.5 16z");
pub const POINTER: Icon = Icon("M4 3l13 6-5.5 2.5L9 17z");
pub const RESET: Icon = Icon("M3.6 11a6.5 6.5 0 1 0 1.6-5.4L3.5 7.5M3.5 3.5v4h4");
pub const PLUS: Icon = Icon("M10 4v12M4 10h12");
pub const MINUS: Icon = Icon("M4 10h12");
pub const FIT: Icon = Icon("M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4");
pub const CLOSE: Icon = Icon("M5 5l10 10M15 5L5 15");
pub const WARNING: Icon = Icon("M10 3l7.5 13.5h-15zM10 8v4M10 14.3v.1");
pub const FAULT: Icon = Icon("M7 2.5h6L17.5 7v6L13 17.5H7L2.5 13V7zM10 6.5v4.5M10 13.5v.1");
pub const ADVICE: Icon = Icon("M10 3a7 7 0 1 1 0 14 7 7 0 0 1 0-14M10 9.5v4M10 6.5v.1");
pub const CHECK: Icon = Icon("M4 10.5l4 4 8-9");
pub const UNDO: Icon = Icon("M7 4L3.5 7.5 7 11M3.5 7.5H12a4.3 4.3 0 0 1 0 8.6H8");
pub const REDO: Icon = Icon("M13 4l3.5 3.5L13 11M16.5 7.5H8a4.3 4.3 0 0 0 0 8.6h4");
pub const NEW: Icon = Icon("M11.5 2.5h-7v15h11v-11zM10 8.5v5M7.5 11h5");
pub const FOLDER: Icon = Icon("M2.5 4h5l2 2.5h8V16h-15z");
pub const SHARE: Icon = Icon("M10 12.5v-10M6.5 6L10 2.5 13.5 6M4 10v7h12v-7");
pub const EXTERNAL: Icon = Icon("M8.5 4.5H4V16h11.5v-4.5M11.5 3.5h5v5M16.5 3.5L9 11");
pub const SEND: Icon = Icon("M17.5 2.5l-15 6 6.3 2.7 2.7 6.3zM8.8 11.2l3.7-3.7");
pub const TRASH: Icon = Icon("M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5L5.8 17h8.4L15 5.5M8.5 9v4.5M11.5 9v4.5");
pub const PANEL: Icon = Icon("M2.5 4h15v12h-15zM12.5 4v12");
pub const TABLE: Icon = Icon("M2.5 4h15v12h-15zM2.5 8h15M2.5 12h15M8 8v8");
pub const TEXT: Icon = Icon("M3.5 5h13M3.5 10h8M3.5 15h11");
pub const SLIDERS: Icon = Icon("M3 6.5h8M14 6.5h3M11 4v5M3 13.5h3M9 13.5h8M9 11v5");
pub const SUN: Icon = Icon(
    "M13 10a3 3 0 1 1-6 0 3 3 0 0 1 6 0M10 2.5V4M10 16v1.5M2.5 10H4M16 10h1.5M4.7 4.7l1 1M14.3 14.3l1 1M4.7 15.3l1-1M14.3 5.7l1-1",
);
pub const MOON: Icon = Icon("M16.5 12A7 7 0 1 1 8 3.5a6.2 6.2 0 0 0 8.5 8.5z");
pub const SCREEN: Icon = Icon("M2.5 4h15v9.5h-15zM7 17h6M10 13.5V17");
pub const GLOBE: Icon = Icon("M10 3a7 7 0 1 1 0 14 7 7 0 0 1 0-14c-4 4-4 10 0 14 4-4 4-10 0-14M3 10h14");
pub const PRODUCER: Icon = Icon("M2.5 5h10.5l4.5 5-4.5 5H2.5z");
pub const EXCHANGE: Icon = Icon("M2 10l4-6h8l4 6-4 6H6z");
pub const QUEUE: Icon = Icon("M2 5h16v10H2zM9 8v4M12 8v4M15 8v4");
pub const CONSUMER: Icon = Icon("M7 5h6a5 5 0 0 1 0 10H7A5 5 0 0 1 7 5z");
pub const BINDING: Icon = Icon("M2.5 15C10 15 8 6 17 6M14 3l3 3-3 3");
pub const QUESTION: Icon = Icon(
    "M10 2.5a7.5 7.5 0 1 1 0 15 7.5 7.5 0 0 1 0-15M7.7 8a2.3 2.3 0 1 1 3.4 2c-.7.4-1.1.8-1.1 1.6M10 14v.1",
);
pub const BACK: Icon = Icon("M16 10H4M9 5l-5 5 5 5");
pub const UP: Icon = Icon("M5 12.5l5-5 5 5");
pub const DOWN: Icon = Icon("M5 7.5l5 5 5-5");
pub const HOURGLASS: Icon = Icon("M5.5 3h9M5.5 17h9M6.5 3c0 7 7 7 7 14M13.5 3c0 7-7 7-7 14");
pub const WRENCH: Icon = Icon("M13 3a4 4 0 0 0-3.7 5.5L3 14.8 5.2 17l6.3-6.3A4 4 0 0 0 17 7l-2.5 1.5-3-3z");
pub const RISING: Icon = Icon("M2.5 15l5-5 3 3 7-8M12.5 5h5v5");
pub const DIAMOND: Icon = Icon("M10 3l7 7-7 7-7-7z");
pub const COPY: Icon = Icon("M7 7h10v10H7zM13 4V3H3v10h1");
pub const SEVERAL: Icon =
    Icon("M3 6V3h3M8.5 3h3M14 3h3v3M17 8.5v3M17 14v3h-3M11.5 17h-3M6 17H3v-3M3 11.5v-3M10 7v6M7 10h6");
pub const SEARCH: Icon = Icon("M14 8.5a5.5 5.5 0 1 1-11 0 5.5 5.5 0 0 1 11 0M12.6 12.6L17 17");
pub const TIDY: Icon = Icon("M2.5 8h5v4h-5zM12.5 3h5v4h-5zM12.5 13h5v4h-5zM7.5 10H10M12.5 5H10v10h2.5");
pub const MORE: Icon = Icon("M4 9.4a.6.6 0 1 0 .01 0M10 9.4a.6.6 0 1 0 .01 0M16 9.4a.6.6 0 1 0 .01 0");
pub const SAVE: Icon = Icon("M10 3v10M6.5 9.5L10 13l3.5-3.5M4 14v3h12v-3");
pub const PRESENT: Icon = Icon("M2.5 3.5h15v10h-15zM8.5 6.3v4.4l3.7-2.2zM7 17l3-3.5 3 3.5");
pub const KEYBOARD: Icon = Icon("M2 5h16v10H2zM6.5 12h7M5.5 8.5h.1M8.5 8.5h.1M11.5 8.5h.1M14.5 8.5h.1");
pub const BOOK: Icon = Icon(
    "M10 5.5C8 4 5 3.8 2.5 4.2v11.3c2.5-.4 5.5-.2 7.5 1.3 2-1.5 5-1.7 7.5-1.3V4.2C15 3.8 12 4 10 5.5zM10 5.5v11.3",
);
pub const IMPORT: Icon = Icon("M10 2.5v10M6.5 9l3.5 3.5L13.5 9M3.5 12.5V17h13v-4.5");
pub const EXPORT: Icon = Icon("M7 6l-4 4 4 4M13 6l4 4-4 4M11 4.5l-2 11");
pub const UPGRADE: Icon = Icon("M10 3a7 7 0 1 1 0 14 7 7 0 0 1 0-14M10 13.5v-7M7 9.5l3-3 3 3");
pub const COMPARE: Icon = Icon("M10 3v8M6 7h8M6 16h8");
pub const FOCUS: Icon =
    Icon("M14.5 10a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10 2.5v3M10 14.5v3M2.5 10h3M14.5 10h3");
