//! The commands with which people look at a position.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::game::{self, Game, History};
use crate::protocol::output::say;
use crate::search::{Appraisal, Searchable, Searcher, Signals, Value};

/// A short count is finished in spite of `stop` or `quit`, so that a script may send those right behind it.
const PERFT_GRACE: Duration = Duration::from_millis(100);

/// Prints the count for each move, and returns the line with the total.
pub fn perft<G: Game>(position: &G, depth: u32, signals: &Signals) -> Result<String> {
    let started = Instant::now();
    let interrupted = || signals.is_stopped() && started.elapsed() > PERFT_GRACE;
    let mut total = u64::from(depth == 0);
    if depth > 0 {
        for mv in position.legal_moves() {
            let count =
                game::perft(&position.after(mv), depth - 1, &interrupted).context("perft was stopped")?;
            say(&format!("{}: {count}", position.move_text(mv)));
            total += count;
        }
    }
    Ok(format!("\nNodes searched: {total}"))
}

pub fn describe<G: Game>(game: &History<G>) -> String {
    let fen = game.current().fen();
    let ranks: Vec<&str> = fen.split(' ').next().unwrap_or_default().split('/').collect();
    let cells =
        |symbol: char| symbol.to_digit(10).map_or(format!(" {symbol}"), |empty| " .".repeat(empty as usize));
    let draw = |(rank, symbols): (usize, &&str)| {
        format!("{} {}", rank + 1, symbols.chars().map(cells).collect::<String>())
    };
    let mut lines: Vec<String> = ranks.iter().rev().enumerate().rev().map(draw).collect();
    lines.push(format!("   {}\n", &"a b c d e f g h"[..2 * ranks.len() - 1]));
    lines.push(format!("Fen: {fen}\nKey: {:016X}", game.current().key()));
    lines.extend(game.outcome().map(|outcome| format!("Game over: {}", outcome.ending)));
    lines.join("\n")
}

/// What the network alone says.
pub fn evaluation<G: Searchable>(searcher: &mut Searcher<G>, position: &G) -> String {
    let score = searcher.evaluate(position);
    let Appraisal { value, wdl } = Appraisal::new(searcher.network(), position, score);
    let (Value::Centipawns(centipawns) | Value::Mate(centipawns)) = value;
    let [win, draw, loss] = wdl.permille();
    format!("Evaluation: {centipawns:+} cp for the side to move (network {score:+}, wdl {win} {draw} {loss})")
}
