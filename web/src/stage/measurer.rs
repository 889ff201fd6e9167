//! Measures text in the fonts that the browser really uses for the stage.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use warren::drawing::{EstimatedWidths, Font, TextMeasurer};
use warren::text::Language;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement};

/// The remembered widths are dropped when there are this many.
const MOST_REMEMBERED: usize = 20_000;

#[derive(Default)]
pub struct CanvasMeasurer {
    context: Option<CanvasRenderingContext2d>,
    /// The ordinary family, then the monospace one.
    families: [String; 2],
    font: Cell<Option<Font>>,
    widths: RefCell<FxHashMap<(Font, String), f64>>,
}

impl CanvasMeasurer {
    /// For the fonts that `element` has now. The language matters, since it chooses among fallback fonts.
    pub fn of(element: &Element, language: Language) -> Option<Self> {
        let style = gloo::utils::window().get_computed_style(element).ok()??;
        let families =
            ["font-family", "--font-mono"].map(|name| style.get_property_value(name).unwrap_or_default());
        let canvas: HtmlCanvasElement =
            gloo::utils::document().create_element("canvas").ok()?.unchecked_into();
        canvas.set_lang(language.tag());
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        js_sys::Reflect::set(&context, &"textRendering".into(), &"geometricPrecision".into()).ok()?;
        Some(Self { context: Some(context), families, ..Self::default() })
    }

    fn measure(&self, text: &str, font: Font) -> Option<f64> {
        let context = self.context.as_ref()?;
        if self.font.replace(Some(font)) != Some(font) {
            context.set_font(&format!(
                "{} {}px {}",
                font.weight,
                font.size,
                self.families[usize::from(font.is_monospace)]
            ));
        }
        Some(context.measure_text(text).ok()?.width())
    }
}

impl TextMeasurer for CanvasMeasurer {
    fn width(&self, text: &str, font: Font) -> f64 {
        let mut widths = self.widths.borrow_mut();
        if widths.len() == MOST_REMEMBERED {
            widths.clear();
        }
        // Digits are all as wide as a zero, or narrower, so numbered names and rising counts are measured once.
        let key = (font, text.replace(|letter: char| letter.is_ascii_digit(), "0"));
        *widths.entry(key).or_insert_with_key(|(_, text)| {
            self.measure(text, font).unwrap_or_else(|| EstimatedWidths.width(text, font))
        })
    }
}
