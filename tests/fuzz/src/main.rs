//! `WARREN_FUZZ` names the target. Built by `./dev fuzz`, this is libFuzzer; built plainly, it runs the
//! target once on standard input, to look into a finding.
#![cfg_attr(fuzzing, no_main)]

#[cfg(not(target_family = "wasm"))]
mod session;
mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("WARREN_FUZZ").as_deref() {
    Ok("parser") => targets::parser,
    Ok("scenario") => targets::scenario,
    Ok("link") => targets::link,
    Ok("definitions") => targets::definitions,
    Ok("broker") => targets::broker,
    #[cfg(not(target_family = "wasm"))]
    Ok("session") => session::session,
    _ => panic!("set WARREN_FUZZ to parser, scenario, link, definitions, broker or session"),
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    let mut input = Vec::new();
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut input)?;
    TARGET(&input);
    Ok(())
}
