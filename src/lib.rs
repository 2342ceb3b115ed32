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

mod arena;
mod ataxx;
mod chess;
#[doc(hidden)]
pub mod cli;
mod console;
mod engine;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod game;
mod learn;
mod library;
mod logging;
mod nnue;
mod play;
mod progress;
mod protocol;
mod random;
mod record;
mod review;
mod search;
mod simd;
mod storage;
mod system;

pub use chess::{Piece, Role};
pub use game::{Ending, FenError, GameKind, MoveError, Outcome, Rules, Side, Square, SquareError};
pub use library::{
    Analysis, BlockError, Board, Engine, Game, Limit, Move, Occupant, Refusal, Score, SearchError,
};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
