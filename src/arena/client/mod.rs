//! The client's side of UCI and UAI: an engine as the referee sees it.

mod answer;
mod child;
mod declared;
mod player;
mod process;
mod protocol;
mod traffic;

pub use answer::Answer;
pub use player::Player;
pub use process::Silence;
pub use protocol::Protocol;
pub use traffic::Log;
