//! Shows the three best moves of a chess position as they change, for two seconds on two threads.
//!
//! `cargo run --release --example analyse -- "FEN"`

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;
use std::{env, thread};

use ambidex::{Analysis, Control, Engine, Game, GameKind, Rules, Search};

fn main() -> Result<(), Box<dyn Error>> {
    let game = match env::args().nth(1) {
        Some(fen) => Game::from_fen(GameKind::Chess, Rules::Standard, &fen)?,
        None => Game::new(GameKind::Chess, Rules::Standard),
    };
    let mut engine = Engine::new();
    engine.set_threads(2)?;
    engine.set_hash(64)?;

    // `Limit::Time` would do too. A user interface calls `stop` from a button.
    let control = Control::new();
    let timer = control.clone();
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(2));
        timer.stop();
    });

    let search =
        Search::new().lines(3).controlled_by(&control).on_progress(|analysis| drop(show(&game, analysis)));
    show(&game, &engine.search(&game, search)?)
}

fn show(game: &Game, analysis: &Analysis) -> Result<(), Box<dyn Error>> {
    let mut row = format!("depth {:2}", analysis.depth);
    for line in &analysis.lines {
        row += &format!("   {:6} {:3.0} %", game.notation(line.moves[0])?, 100.0 * line.wdl.expectation());
    }
    Ok(writeln!(io::stdout(), "{row}")?)
}
