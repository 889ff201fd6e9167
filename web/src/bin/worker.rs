//! Imports, exports and compares, off the page's thread. The page fetches it on first use.

fn main() {
    console_error_panic_hook::set_once();
    warren_web::jobs::serve();
}
