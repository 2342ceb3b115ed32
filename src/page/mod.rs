//! What the HTML pages share: the board, the style, and how data goes into one file that loads nothing else.

mod step;

use serde_json::Value;

pub use step::{Step, board_of};

/// Fills a page's template with the shared parts, and with its own `style` and `scripts`.
pub fn assemble(template: &str, style: &str, scripts: &[&str]) -> String {
    let shared = [
        include_str!("elements.js"),
        include_str!("board.js"),
        include_str!("tree.js"),
        include_str!("moves.js"),
    ];
    template
        .replace("/* style */", &[include_str!("base.css"), style].join("\n"))
        .replace("<!-- pieces -->", include_str!("pieces.svg"))
        .replace("/* script */", &[&shared, scripts].concat().join("\n"))
}

/// An element that holds `data` for the script, which shows it only as text.
pub fn embed(class: &str, data: &Value) -> String {
    // Without a `<`, nothing can end the element or start another.
    let data = data.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"{class}\">{data}</script>\n")
}
