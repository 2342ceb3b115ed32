//! What a line of chess wins and loses.

use crate::chess::Role;
use crate::game::{Side, Square};
use crate::library::{Game, Move, Occupant};

/// Beyond this many plies, a line is more guess than fact.
pub const LONGEST_LINE: usize = 8;

/// In pawns. In classroom chess, the capture of a king is a forced win and no trade.
pub fn value(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 0][role.index()]
}

/// What has left the board once a line has come to rest, for the side that starts it.
#[derive(Default)]
pub struct Trade {
    /// By role, how many more pieces it has lost than the other side. A promotion turns one count into another.
    losses: [i32; 6],
    has_promotion: bool,
    /// How much of the line it takes.
    pub plies: usize,
}

impl Trade {
    pub fn of(start: &Game, line: &[Move]) -> Trade {
        let (mut game, side) = (start.now(), start.side_to_move());
        let (before, mut trade) = (balance(start, side), Trade::default());
        for (index, &mv) in line.iter().enumerate().take(LONGEST_LINE) {
            if game.play_on(mv).is_err() {
                break;
            }
            let is_at_rest = match line.get(index + 1) {
                Some(&next) => !changes_material(&game, next) && game.checked_king().is_none(),
                None => game.legal_moves().into_iter().all(|next| !changes_material(&game, next)),
            };
            let now = balance(&game, side);
            let losses = std::array::from_fn(|role| before[role] - now[role]);
            if is_at_rest && losses != trade.losses {
                let has_promotion = line[..=index].iter().any(|mv| mv.promotion().is_some());
                trade = Trade { losses, has_promotion, plies: index + 1 };
            }
        }
        trade
    }

    /// In pawns; negative for a gain.
    pub fn loss(&self) -> i32 {
        Role::ALL.into_iter().map(|role| value(role) * self.losses[role.index()]).sum()
    }

    /// Whether it is just one piece of this role, for nothing.
    pub fn is_loss_of(&self, role: Role) -> bool {
        !self.has_promotion
            && Role::ALL.into_iter().all(|other| self.losses[other.index()] == i32::from(other == role))
    }

    /// What the side that comes off worse gives, and for what, as in `a rook for a knight and a pawn`.
    pub fn words(&self) -> String {
        let sign = self.loss().signum();
        match [sign, -sign].map(|sign| self.pieces(sign)) {
            _ if self.has_promotion => "material".to_owned(),
            [given, taken] if taken.is_empty() => given,
            [given, taken] => format!("{given} for {taken}"),
        }
    }

    fn pieces(&self, sign: i32) -> String {
        let roles = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn].into_iter();
        let names = roles.filter_map(|role| match sign * self.losses[role.index()] {
            ..=0 => None,
            1 if role == Role::Queen => Some("the queen".to_owned()),
            1 => Some(format!("a {}", role.name())),
            count => Some(format!("{} {}s", number(count as u32), role.name())),
        });
        let names = Vec::from_iter(names);
        names.join(" and ").replacen(" and ", ", ", names.len().saturating_sub(2))
    }
}

pub fn number(count: u32) -> String {
    const WORDS: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    WORDS.get(count as usize).map_or(count.to_string(), |&word| word.to_owned())
}

pub fn role_at(game: &Game, square: Square) -> Option<Role> {
    if let Occupant::Piece(piece) = game.at(square)? { Some(piece.role()) } else { None }
}

/// By role, how many more pieces `side` has than the other.
fn balance(game: &Game, side: Side) -> [i32; 6] {
    let mut balance = [0; 6];
    for (_, occupant) in game.occupants() {
        if let Occupant::Piece(piece) = occupant {
            balance[piece.role().index()] += if piece.side() == side { 1 } else { -1 };
        }
    }
    balance
}

fn changes_material(game: &Game, mv: Move) -> bool {
    let (mut next, side) = (game.now(), game.side_to_move());
    next.play_on(mv).is_ok() && balance(&next, side) != balance(game, side)
}
