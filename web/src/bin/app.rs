fn main() {
    console_error_panic_hook::set_once();
    yew::Renderer::<warren_web::app::App>::new().render();
}
