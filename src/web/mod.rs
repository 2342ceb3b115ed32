//! The board in the browser. The page keeps the games and asks; a [`Conversation`] answers, whatever carries its messages.

mod conversation;
mod desk;
mod message;
#[cfg(feature = "tools")]
mod server;
mod thinker;

pub use conversation::Conversation;
pub use desk::{LARGEST_TEXT, read_games};
#[cfg(feature = "tools")]
pub use server::Server;

use crate::review::page::template;

/// The `carrier` is the script that has `connect`.
fn page(carrier: &str) -> String {
    let scripts = [
        carrier,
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
