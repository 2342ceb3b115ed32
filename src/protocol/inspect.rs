//! The commands with which people look at a position.

use std::time::Duration;

use anyhow::{Context, Result};

use super::client::Client;
use crate::game::{GameKind, Side, Square};
use crate::host::Instant;
use crate::library::{Control, Engine, Evaluation, Game, Lettering, Wdl};

/// A short count is finished in spite of `stop` or `quit`, so that a script may send those right behind it.
const PERFT_GRACE: Duration = Duration::from_millis(100);

/// Prints the count for each move, and returns the line with the total.
pub fn perft(game: &Game, depth: u32, control: &Control, client: &Client) -> Result<String> {
    let started = Instant::now();
    let interrupted = || control.is_stopped() && started.elapsed() > PERFT_GRACE;
    let total = game
        .perft(depth, &interrupted, &mut |mv, count| client.say(&format!("{mv}: {count}")))
        .context("perft was stopped")?;
    Ok(perft_total(game.kind(), total))
}

/// In chess it ends in a blank line, as wrappers of Stockfish expect.
pub fn perft_total(game: GameKind, total: u64) -> String {
    format!("\nNodes searched: {total}{}", if game == GameKind::Chess { "\n" } else { "" })
}

/// In the form that wrappers of Stockfish read: a grid, and in chess the checkers last.
pub fn describe(game: &Game) -> String {
    let (files, mut lines) = (0..game.size(), Vec::new());
    let rule = format!(" {}+", "+---".repeat(files.len()));
    for rank in files.clone().rev() {
        let symbol = |file| game.at(Square::at(file, rank)).map(|occupant| occupant.symbol(Lettering::Ascii));
        let cells = files.clone().map(|file| format!(" | {}", symbol(file).as_deref().unwrap_or(" ")));
        lines.extend([rule.clone(), format!("{} | {}", String::from_iter(cells), rank + 1)]);
    }
    lines.extend([rule, files.map(|file| format!("   {}", char::from(b'a' + file))).collect()]);
    lines.push(format!("\nFen: {}\nKey: {:016X}", game.fen(), game.key()));
    lines.extend(game.outcome().map(|outcome| format!("Game over: {}", outcome.ending)));
    if game.kind() == GameKind::Chess {
        lines.push(
            game.checkers()
                .into_iter()
                .fold("Checkers:".to_owned(), |line, square| format!("{line} {square}")),
        );
    }
    lines.join("\n")
}

/// What the network alone says. The second line, and the blank one after it, are for wrappers of Stockfish.
pub fn evaluation(engine: &mut Engine, game: &Game) -> Result<String> {
    let Evaluation { centipawns, wdl: Wdl { win, draw, loss }, raw } = engine.evaluate(game)?;
    let line = format!(
        "Evaluation: {centipawns:+} cp for the side to move (network {raw:+}, wdl {win} {draw} {loss})"
    );
    let for_white = if game.side_to_move() == Side::First { centipawns } else { -centipawns };
    Ok(match game.kind() {
        GameKind::Ataxx => line,
        GameKind::Chess if game.checked_king().is_some() => {
            format!("{line}\nFinal evaluation: none (in check)")
        }
        GameKind::Chess => {
            format!("{line}\nFinal evaluation {:+.2} (white side)\n", f64::from(for_white) / 100.0)
        }
    })
}

/// The FEN of the same position upside down, with the colours exchanged.
pub fn flipped(game: &Game) -> String {
    let other_case = |letter: char| {
        if letter.is_ascii_uppercase() { letter.to_ascii_lowercase() } else { letter.to_ascii_uppercase() }
    };
    let exchange = |text: &str, [one, other]: [char; 2]| -> String {
        text.chars()
            .map(|each| {
                if each == one {
                    other
                } else if each == other {
                    one
                } else {
                    each
                }
            })
            .collect()
    };
    let fen = game.fen();
    let fields = fen.split(' ').enumerate().map(|(place, field)| {
        let field = Vec::from_iter(field.split('/').rev()).join("/");
        match (game.kind(), place) {
            (GameKind::Ataxx, _) => exchange(&field, ['x', 'o']),
            (GameKind::Chess, 0 | 2) => field.chars().map(other_case).collect(),
            (GameKind::Chess, 1) => exchange(&field, ['w', 'b']),
            (GameKind::Chess, 3) => exchange(&field, ['3', '6']),
            (GameKind::Chess, _) => field,
        }
    });
    Vec::from_iter(fields).join(" ")
}
