//! The file's style sheet: the page's own, with the theme's values in place of its variables, since drawing programs
//! know neither variables nor `light-dark()`.

use crate::drawing::Font;

/// It stands in for the page's `stage`, and keeps the rules off a page that holds the file inline.
pub const ROOT_CLASS: &str = "warren";

const THEME: &str = include_str!("../drawing/theme.css");
const PICTURE: &str = include_str!("../drawing/picture.css");

/// The `display` attributes are the last frame. An important rule overrides their animation.
const REDUCED_MOTION: &str = "@media(prefers-reduced-motion:reduce){\
    .stage [display=none]{display:none!important}.stage [display=inline]{display:inline!important}}";

/// Only the rules that `body` may need.
pub fn sheet_for(body: &str) -> String {
    let Font { size, weight, .. } = Font::COUNT;
    let own = format!(
        ".stage {{ font-family: var(--font) }}
         .stage [data-count] {{ font-size: {size}px; font-weight: {weight} }}
         .stage .messages {{ fill: currentcolor; stroke-linecap: round; stroke-linejoin: round }}
         .stage .messages [stroke-width] {{ fill: none; stroke: currentcolor }}"
    );
    let is_used = |selector: &&str| {
        let mut names = selector.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        selector.starts_with(".stage") && names.all(|name| name == "stage" || body.contains(name))
    };
    let source = PICTURE.split_once("*/").map_or(PICTURE, |(_, rules)| rules).to_owned() + &own;
    let mut rules = String::new();
    for (selectors, declarations) in source.split('}').filter_map(|rule| rule.split_once('{')) {
        let used = Vec::from_iter(selectors.split(',').map(str::trim).filter(is_used));
        let declarations = declarations.split(';').map(str::trim).filter(|one| !one.is_empty());
        if !used.is_empty() {
            rules += &format!(
                "{}{{{}}}",
                used.join(","),
                Vec::from_iter(declarations).join(";").replace(": ", ":")
            );
        }
    }
    let [light, dark] = [false, true].map(|is_dark| with_values(&rules, is_dark));
    format!("{light}\n@media(prefers-color-scheme:dark){{{dark}}}\n{REDUCED_MOTION}")
        .replace(".stage", &format!(".{ROOT_CLASS}"))
        .replace("currentcolor", "currentColor")
}

fn with_values(rules: &str, is_dark: bool) -> String {
    let variables = THEME.lines().filter_map(|line| line.trim().strip_suffix(';')?.split_once(": "));
    variables.fold(rules.to_owned(), |rules, (name, value)| {
        let pair =
            value.strip_prefix("light-dark(").and_then(|pair| pair.strip_suffix(')')?.split_once(", "));
        let value = pair.map_or(value, |(light, dark)| if is_dark { dark } else { light });
        rules.replace(&format!("var({name})"), value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_of_the_picture_is_one_that_a_drawing_program_reads() {
        let sheet = sheet_for(&format!("{PICTURE} messages"));
        for unknown in ["var(", "light-dark(", "color-mix(", ":is(", "/*", "&", "<"] {
            assert!(!sheet.contains(unknown), "{unknown} is in {sheet}");
        }
        assert!(
            sheet.contains(".warren .backing{fill:#f7f4ee}")
                && sheet.contains(".warren .backing{fill:#14171c}")
        );
    }
}
