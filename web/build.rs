fn main() {
    let is = |name, value| std::env::var(name).is_ok_and(|found| found == value);
    // scripts/shrink reads the relocations to learn what each function and constant refers to.
    if is("CARGO_CFG_TARGET_FAMILY", "wasm") && is("PROFILE", "release") {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
