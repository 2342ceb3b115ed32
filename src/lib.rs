//! Ambidex plays chess and Ataxx, under standard and classroom rules.
//!
//! A [`Game`] holds the moves and applies the rules, an [`Engine`] searches it, and a [`Board`] is a chess
//! board to edit freely.
//!
//! ```
//! use ambidex::{Engine, Game, GameKind, Limit, Rules};
//!
//! let mut game = Game::new(GameKind::Ataxx, Rules::Classroom);
//! game.play(game.parse_move("a7-b6")?)?;
//! let reply = Engine::new().search(&game, Limit::Depth(5))?.best_move;
//! game.play(reply)?;
//! println!("{game}");
//! assert_eq!(game.moves().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `tools` adds the program's commands. Without it the crate has only the rules, the search, PGN and
//! [the protocol](serve).

#![cfg_attr(
    not(feature = "tools"),
    allow(dead_code, unused_imports, reason = "the tools use more of the core")
)]

// The core.
mod ataxx;
mod bench;
mod chess;
mod engine;
mod game;
mod host;
mod library;
mod nnue;
mod protocol;
mod random;
mod record;
mod resources;
mod search;
mod simd;
mod storage;
mod text;

// The board in the browser, which the tools and the worker share.
#[cfg(any(feature = "tools", feature = "worker"))]
mod page;
#[cfg(any(feature = "tools", feature = "worker"))]
mod review;
#[cfg(any(feature = "tools", feature = "worker"))]
mod web;
#[cfg(all(feature = "worker", target_family = "wasm"))]
mod worker;

// The tools.
#[cfg(feature = "tools")]
mod analyse;
#[cfg(feature = "tools")]
mod arena;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod cli;
#[cfg(all(feature = "tools", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzz;
#[cfg(feature = "tools")]
mod learn;
#[cfg(feature = "tools")]
mod play;
#[cfg(feature = "tools")]
mod system;

pub use chess::{Piece, Role};
pub use engine::chess::syzygy::Probing;
pub use game::{Ending, FenError, GameKind, MoveError, Outcome, Rules, Side, Square, SquareError};
pub use library::{
    Analysis, BlockError, Board, Bound, Control, Engine, Evaluation, Game, Limit, Line, Move, Network,
    Occupant, Pgn, Refusal, Score, Search, SearchError, Wdl,
};
pub use protocol::serve;
pub use record::RecordError as PgnError;
pub use search::Clock;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
