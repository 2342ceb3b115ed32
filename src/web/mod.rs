//! The board in the browser. The page keeps the games and asks; `desk` and `thinker` answer, and know no server.

mod desk;
mod message;
mod server;
mod thinker;

pub use desk::{LARGEST_TEXT, read_games};
pub use server::Server;

use crate::review::page::template;

fn page() -> String {
    let scripts = [
        include_str!("page/link.js"),
        include_str!("page/store.js"),
        include_str!("page/input.js"),
        include_str!("page/analyse.js"),
        include_str!("page/editor.js"),
        include_str!("page/setup.js"),
        include_str!("page/play.js"),
        include_str!("page/review.js"),
        include_str!("page/app.js"),
    ];
    template(include_str!("page/app.css"), &scripts)
        .replace("<!-- tabs -->", include_str!("page/tabs.html"))
        .replace("<!-- panels -->", include_str!("page/panels.html"))
}
