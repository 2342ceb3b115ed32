//! The commands with which people look at a position.

use std::time::Duration;

use anyhow::{Context, Result};
use web_time::Instant;

use super::client::Client;
use crate::library::{Control, Engine, Evaluation, Game, Wdl};

/// A short count is finished in spite of `stop` or `quit`, so that a script may send those right behind it.
const PERFT_GRACE: Duration = Duration::from_millis(100);

/// Prints the count for each move, and returns the line with the total.
pub fn perft(game: &Game, depth: u32, control: &Control, client: &Client) -> Result<String> {
    let started = Instant::now();
    let interrupted = || control.is_stopped() && started.elapsed() > PERFT_GRACE;
    let mut total = u64::from(depth == 0);
    let mut add = |mv, count| {
        client.say(&format!("{mv}: {count}"));
        total += count;
    };
    if depth > 0 {
        game.perft(depth - 1, &interrupted, &mut add).context("perft was stopped")?;
    }
    Ok(format!("\nNodes searched: {total}"))
}

pub fn describe(game: &Game) -> String {
    let fen = game.fen();
    let ranks: Vec<&str> = fen.split(' ').next().unwrap_or_default().split('/').collect();
    let cells =
        |symbol: char| symbol.to_digit(10).map_or(format!(" {symbol}"), |empty| " .".repeat(empty as usize));
    let draw = |(rank, symbols): (usize, &&str)| {
        format!("{} {}", rank + 1, symbols.chars().map(cells).collect::<String>())
    };
    let mut lines: Vec<String> = ranks.iter().rev().enumerate().rev().map(draw).collect();
    lines.push(format!("   {}\n", &"a b c d e f g h"[..2 * ranks.len() - 1]));
    lines.push(format!("Fen: {fen}\nKey: {:016X}", game.key()));
    lines.extend(game.outcome().map(|outcome| format!("Game over: {}", outcome.ending)));
    lines.join("\n")
}

/// What the network alone says.
pub fn evaluation(engine: &mut Engine, game: &Game) -> Result<String> {
    let Evaluation { centipawns, wdl: Wdl { win, draw, loss }, raw } = engine.evaluate(game)?;
    Ok(format!(
        "Evaluation: {centipawns:+} cp for the side to move (network {raw:+}, wdl {win} {draw} {loss})"
    ))
}
