fn main() {
    warren_web::panic::set_hook();
    if warren_web::app::is_live() {
        yew::Renderer::<warren_web::app::LiveApp>::new().render();
    } else {
        yew::Renderer::<warren_web::app::App>::new().render();
    }
}
