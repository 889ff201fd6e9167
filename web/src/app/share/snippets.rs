//! HTML to paste into another page. `site` is the address of the app's folder.

pub fn element(site: &str, text: &str) -> String {
    // In Markdown, a blank line would end the HTML.
    let lines =
        text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    // `<-` opens no tag, and reads better as it is.
    let body: String = lines.map(|line| format!("  {}\n", escape(line).replace("&lt;-", "<-"))).collect();
    format!("{}\n<warren-playground autoplay>\n{body}</warren-playground>", script(site))
}

/// Only a link can name a moment.
pub fn linked_element(site: &str, link: &str) -> String {
    format!("{}\n<warren-playground link=\"{}\"></warren-playground>", script(site), attribute(link))
}

fn script(site: &str) -> String {
    format!("<script type=\"module\" src=\"{}widget.js\"></script>", attribute(site))
}

/// A lesson needs the whole app, to lead through its steps.
pub fn iframe(site: &str, fragment: &str, title: &str, is_lesson: bool) -> String {
    let (page, height) = if is_lesson { ("", "720") } else { ("embed.html?autoplay", "440") };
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
        let snippet = element("/", "queue \"</warren-playground>&lt;\"\r\n\r\nconsumer c <- q");
        assert!(
            snippet.contains(">\n  queue \"&lt;/warren-playground>&amp;lt;\"\n  consumer c <- q\n</"),
            "{snippet}"
        );
        assert!(
            iframe("/", "v1.A&at=1s", "\"><b", false).contains("#v1.A&amp;at=1s\" title=\"&quot;>&lt;b\"")
        );
    }
}
