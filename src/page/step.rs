use serde_json::{Value, json};

use crate::game::Side;
use crate::library::{Game, Move};

/// A move, in all the ways that it is shown.
pub struct Step {
    pub mv: Move,
    pub side: Side,
    /// `12.` before the first player's move, and `12...` before the other's.
    pub number: String,
    pub text: String,
    /// The position after it.
    pub board: String,
}

impl Step {
    pub fn play(game: &mut Game, mv: Move) -> Step {
        let side = game.side_to_move();
        let number = format!("{}{}", game.move_number(), if side == Side::First { "." } else { "..." });
        let text = game
            .notation(mv)
            .and_then(|text| game.play_on(mv).map(|()| text))
            .expect("only legal moves are shown");
        Step { mv, side, number, text, board: board_of(game) }
    }

    /// As `board.js` takes it.
    pub fn json(&self) -> Value {
        json!({ "number": self.number, "move": self.text, "squares": self.mv.to_string(), "board": self.board })
    }
}

/// The first field of the FEN.
pub fn board_of(game: &Game) -> String {
    game.fen().chars().take_while(|&symbol| symbol != ' ').collect()
}
