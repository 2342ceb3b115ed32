//! Ambidex plays chess over UCI and Ataxx over UAI.

mod arena;
mod ataxx;
mod chess;
#[doc(hidden)]
pub mod cli;
mod engine;
mod game;
mod learn;
mod logging;
mod nnue;
mod progress;
mod protocol;
mod record;
mod review;
mod search;
mod simd;
mod storage;
