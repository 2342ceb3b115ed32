//! Games in the terminal. A [`Session`] holds the game and obeys commands; two front ends show it.

pub mod command;
mod plain;
mod rules;
mod screen;
mod session;
mod thinking;

pub use plain::in_lines;
pub use rules::start_from;
pub use screen::on_screen;
pub use session::{Player, Session, Sparring};
pub use thinking::Strength;
