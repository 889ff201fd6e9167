fn main() {
    warren_web::panic::set_hook();
    yew::Renderer::<warren_web::app::App>::new().render();
}
