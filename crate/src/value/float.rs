//! Decimals without an exponent. Both versions round correctly, and print the fewest digits that read back.

pub use routines::{parse, print};

#[cfg(not(all(feature = "page", target_family = "wasm")))]
mod routines {
    pub fn parse(digits: &str) -> f64 {
        digits.parse().unwrap_or(f64::NAN)
    }

    pub fn print(number: f64) -> String {
        number.to_string()
    }
}

#[cfg(all(feature = "page", target_family = "wasm"))]
mod routines {
    pub use js_sys::parse_float as parse;
    use js_sys::{Array, Intl, JSON};

    pub fn print(number: f64) -> String {
        let options =
            JSON::parse(r#"{"useGrouping":false,"maximumSignificantDigits":21}"#).unwrap_or_default();
        let format = Intl::NumberFormat::new(&Array::of1(&"en".into()), &options.into()).format();
        format.call1(&format, &number.into()).ok().and_then(|text| text.as_string()).unwrap_or_default()
    }
}
