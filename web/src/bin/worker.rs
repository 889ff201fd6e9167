//! Imports, exports and compares, off the page's thread. The page fetches it on first use.

fn main() {
    warren_web::panic::set_hook();
    warren_web::jobs::serve();
}
