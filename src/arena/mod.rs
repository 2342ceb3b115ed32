//! Matches between any engines that speak UCI or UAI.

mod adjudication;
mod child;
mod config;
mod display;
mod fingerprint;
pub mod journal;
mod openings;
mod paths;
mod player;
mod process;
mod random_opening;
mod referee;
pub mod schedule;
mod scorekeeper;
pub mod standings;
pub mod stats;
mod summary;
mod tournament;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use config::{Config, Entrant, MoveLimits, Starts, TimeControl};
pub use random_opening::{Balance, random_line, random_opening, random_plies};
pub use tournament::{Conclusion, run};
