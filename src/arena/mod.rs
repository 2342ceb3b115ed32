//! Matches between any engines that speak UCI or UAI.

mod adjudication;
mod book;
mod client;
mod clocks;
mod config;
mod display;
mod fingerprint;
pub mod journal;
mod openings;
mod page;
mod paths;
mod random_opening;
mod referee;
mod refereed;
mod result;
pub mod schedule;
mod scorekeeper;
mod scoresheet;
pub mod standings;
pub mod stats;
mod summary;
pub mod terms;
mod tournament;
mod verdict;
mod wording;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use client::Protocol;
pub use clocks::Clocks;
pub use config::{Config, Entrant, Files, MoveLimits, Starts, TimeControl};
pub use random_opening::{Balance, random_line, random_opening, random_plies};
pub use refereed::Refereed;
pub use tournament::{Conclusion, run};
