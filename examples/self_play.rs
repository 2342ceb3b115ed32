//! Plays a game of Chess960 on a clock, between two levels, and prints it as PGN.
//!
//! `cargo run --release --example self_play`

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use ambidex::{Clock, Engine, Game, Limit, Pgn, Side};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::chess960_start(100).ok_or("there are 960 starts")?;
    let clock =
        Clock { remaining: Duration::from_secs(1), increment: Duration::from_millis(10), moves_to_go: None };
    let [mut white, mut black] = [20, 8].map(|level| (Engine::with_level(level, 1), clock));

    let mut comments = Vec::new();
    while game.outcome().is_none() {
        let (engine, clock) = if game.side_to_move() == Side::First { &mut white } else { &mut black };
        let analysis = engine.search(&game, Limit::Clock(*clock))?;
        clock.remaining = clock.remaining.saturating_sub(analysis.elapsed) + clock.increment;
        comments.push(format!("depth {}", analysis.depth));
        game.play(analysis.best_move)?;
    }

    let mut pgn = Pgn::new(game);
    pgn.set_tag("White", "Level 20");
    pgn.set_tag("Black", "Level 8");
    (1..).zip(&comments).for_each(|(plies, comment)| pgn.add_comment(plies, comment));
    Ok(write!(io::stdout(), "{pgn}")?)
}
