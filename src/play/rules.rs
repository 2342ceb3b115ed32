//! The rules, as a beginner is told them.

use anyhow::{Result, anyhow};

use crate::game::{GameKind, Rules, Variant};
use crate::library::Game;

const CHESS: &str = "\
White moves first. A move onto an enemy piece captures it.
king    one square in any direction
queen   any distance, straight or diagonally
rook    any distance, straight
bishop  any distance, diagonally
knight  two squares straight and one aside, over any piece
pawn    one square forward, or two from its start; captures diagonally forward;
        on the last rank it becomes a queen, rook, bishop or knight";

const STANDARD_CHESS: &str = "\
An attacked king is in check, and no move may leave your own so.
Castling: an unmoved king goes two squares toward an unmoved rook, which lands
on the square between. The way must be empty, and the king safe all along it.
En passant: a pawn that has just gone two squares may be taken as if it had
gone one.
You win by checkmate: a check that no move escapes. It is a draw if the player
has no move and is not in check, if a position occurs three times, after fifty
moves without a capture or a pawn move, or if nobody can mate.";

const CLASSROOM_CHESS: &str = "\
You win by capturing the king. There is no check, castling or en passant.
It is a draw if the player has no move at all.";

const ATAXX: &str = "\
Red (x) moves first, and Blue (o) second. A move goes to an empty square.
extend  put a new piece next to one of yours, diagonals included
jump    move a piece exactly two squares away, over anything
All enemy pieces next to that square then become yours. Nothing can enter a
block (#). If you have no move, you pass.
The game ends when a side has no pieces, or neither can move. The side with
more pieces wins.";

pub fn text(game: GameKind, rules: Rules) -> String {
    let parts = match (game, rules) {
        (GameKind::Chess, Rules::Standard) => [CHESS, STANDARD_CHESS],
        (GameKind::Chess, Rules::Classroom) => [CHESS, CLASSROOM_CHESS],
        (GameKind::Ataxx, Rules::Standard) => [ATAXX, "After 100 jumps and passes in a row, it is a draw."],
        (GameKind::Ataxx, Rules::Classroom) => {
            [ATAXX, "After 25 jumps in a row, the pieces are counted too."]
        }
    };
    parts.join("\n")
}

/// The error says so if the other rules would allow the position.
pub fn start_from(game: GameKind, variant: Variant, fen: &str) -> Result<Game> {
    Game::set_up(game, variant, Some(fen)).map_err(|error| {
        let is_of_classroom =
            Game::set_up(game, Variant { rules: Rules::Classroom, ..variant }, Some(fen)).is_ok();
        anyhow!(
            "bad FEN: {error}{}",
            if is_of_classroom { "; only --rules classroom allows that" } else { "" }
        )
    })
}
