//! HTML to paste into another page. `site` is the address of the app's folder.

/// The SVG that stands in for a widget until it is live.
pub struct Poster<'a> {
    pub svg: &'a str,
    pub title: &'a str,
}

pub fn element(site: &str, text: &str, poster: Option<&Poster>) -> String {
    // In Markdown, a blank line would end the HTML.
    let lines =
        text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    // `<-` opens no tag, and reads better as it is.
    let mut body: String = lines.map(|line| format!("  {}\n", escape(line).replace("&lt;-", "<-"))).collect();
    if let Some(poster) = poster {
        body = format!("<pre hidden>\n{body}</pre>\n{}\n", image(poster));
    }
    format!("{}\n<warren-playground autoplay>\n{body}</warren-playground>", script(site))
}

/// Only a link can name a moment.
pub fn linked_element(site: &str, link: &str, poster: Option<&Poster>) -> String {
    let (link, image) = (attribute(link), poster.map(image).unwrap_or_default());
    format!("{}\n<warren-playground link=\"{link}\">{image}</warren-playground>", script(site))
}

fn image(Poster { svg, title }: &Poster) -> String {
    let address = attribute(&svg.replace('%', "%25").replace('#', "%23").replace('"', "%22"));
    format!(
        "<img alt=\"{}\" style=\"max-width: 100%\" src=\"data:image/svg+xml,{address}\">",
        attribute(title)
    )
}

fn script(site: &str) -> String {
    format!("<script type=\"module\" src=\"{}widget.js\"></script>", attribute(site))
}

/// What an iframe has to show.
#[derive(Clone, Copy)]
pub enum Framed {
    Figure,
    Story,
    /// An item of the gallery, or one with tasks, which only the app can judge.
    Lesson,
}

pub fn iframe(site: &str, fragment: &str, title: &str, framed: Framed) -> String {
    let (page, height) = match framed {
        Framed::Figure => ("embed.html?autoplay", "440"),
        Framed::Story => ("embed.html?autoplay", "600"),
        Framed::Lesson => ("", "720"),
    };
    format!(
        "<iframe src=\"{}\" title=\"{}\" width=\"100%\" height=\"{height}\" frameborder=\"0\" loading=\"lazy\"></iframe>",
        attribute(&format!("{site}{page}#{fragment}")),
        attribute(title)
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn attribute(text: &str) -> String {
    escape(text).replace('"', "&quot;").replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let snippet = element("/", "queue \"</warren-playground>&lt;\"\r\n\r\nconsumer c <- q", None);
        assert!(
            snippet.contains(">\n  queue \"&lt;/warren-playground>&amp;lt;\"\n  consumer c <- q\n</"),
            "{snippet}"
        );
        assert!(
            iframe("/", "v1.A&at=1s", "\"><b", Framed::Figure)
                .contains("#v1.A&amp;at=1s\" title=\"&quot;>&lt;b\"")
        );
    }
}
