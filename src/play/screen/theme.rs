//! Colours and shapes.
//!
//! A piece and its square both get a colour of their own, from the fixed part of the 256-colour palette, so the
//! board looks the same on dark and light themes. All other text keeps the terminal's colours.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::chess::{BLACK, Piece, Role};
use crate::game::{GameKind, Side};
use crate::library::{Lettering, Occupant};

/// For a light square and a dark one.
type Shades = [u8; 2];

const CHESS_SQUARES: Shades = [137, 95];
const CHESS_PIECES: [u8; 2] = [231, 16];
const ATAXX_SQUARES: Shades = [254, 252];
const ATAXX_PIECES: [u8; 2] = [160, 26];
const BLOCK: u8 = 240;
const TARGET_DOT: u8 = 22;
const REFUSAL: u8 = 167;

/// Why a square stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Picked,
    Target,
    Hint,
    Check,
    LastMove,
}

#[derive(Clone, Copy)]
pub struct Theme {
    pub lettering: Lettering,
    pub has_colour: bool,
}

impl Theme {
    pub fn refusal(self) -> Style {
        self.coloured(Style::new().fg(Color::Indexed(REFUSAL))).bold()
    }

    pub fn square(
        self,
        game: GameKind,
        is_dark: bool,
        occupant: Option<Occupant>,
        mark: Option<Mark>,
    ) -> Style {
        // Chess squares are middle tones, on which white and black both show. Ataxx squares are pale.
        let [chess, ataxx]: [Shades; 2] = match mark {
            _ if occupant == Some(Occupant::Block) => [[BLOCK; 2]; 2],
            None => [CHESS_SQUARES, ATAXX_SQUARES],
            Some(Mark::Picked) => [[29; 2], [114; 2]],
            Some(Mark::Target) => [[71, 65], [194, 151]],
            Some(Mark::Hint) => [[68; 2], [183; 2]],
            Some(Mark::Check) => [[160; 2]; 2],
            Some(Mark::LastMove) => [[142, 100], [229, 222]],
        };
        let shades = if game == GameKind::Chess { chess } else { ataxx };
        self.coloured(Style::new().bg(Color::Indexed(shades[usize::from(is_dark)])))
    }

    /// The rows that draw what stands on a square that is `height` rows high.
    pub fn figure(self, occupant: Option<Occupant>, mark: Option<Mark>, height: u16) -> Vec<Line<'static>> {
        let is_unicode = self.lettering == Lettering::Unicode;
        let rows = match occupant {
            _ if !self.has_colour => vec![self.bracketed(occupant, mark)],
            Some(Occupant::Stone(_)) if is_unicode => {
                disc(height).iter().map(|&row| row.to_owned()).collect()
            }
            // Filled shapes for both sides: an outline would show the square's colour, not the piece's.
            Some(Occupant::Piece(piece)) if is_unicode => {
                vec![Occupant::Piece(Piece::new(BLACK, piece.role())).symbol(self.lettering)]
            }
            Some(Occupant::Block) => Vec::new(),
            Some(occupant) => vec![occupant.symbol(self.lettering)],
            None if mark == Some(Mark::Target) => vec![if is_unicode { "•" } else { "*" }.to_owned()],
            None => Vec::new(),
        };
        let ink = match occupant {
            Some(Occupant::Piece(piece)) => CHESS_PIECES[piece.side().index()],
            Some(Occupant::Stone(side)) => ATAXX_PIECES[side.index()],
            _ => TARGET_DOT,
        };
        let style = self.coloured(Style::new().fg(Color::Indexed(ink)));
        let style = if is_unicode || occupant.is_none() { style } else { style.bold() };
        rows.into_iter().map(|row| Line::styled(row, style).centered()).collect()
    }

    /// A sample of a side's pieces, three columns wide, to stand beside its name.
    pub fn badge(self, game: GameKind, side: Side) -> Span<'static> {
        let occupant = Some(match game {
            GameKind::Chess => Occupant::Piece(Piece::new(side, Role::King)),
            GameKind::Ataxx => Occupant::Stone(side),
        });
        let figure = self.figure(occupant, None, 1).swap_remove(0);
        let style = self.square(game, false, occupant, None).patch(figure.style);
        Span::styled(format!("{:^3}", figure.to_string()), style)
    }

    /// Without colour, a mark is a pair of brackets.
    fn bracketed(self, occupant: Option<Occupant>, mark: Option<Mark>) -> String {
        let symbol = occupant.map_or(".".to_owned(), |occupant| occupant.symbol(self.lettering));
        let [left, right] = match mark {
            None => [' ', ' '],
            Some(Mark::Target) if occupant.is_none() => return " * ".to_owned(),
            Some(Mark::Target) => ['*', '*'],
            Some(Mark::Picked) => ['[', ']'],
            Some(Mark::Hint) => ['>', '<'],
            Some(Mark::Check) => ['!', '!'],
            Some(Mark::LastMove) => ['(', ')'],
        };
        format!("{left}{symbol}{right}")
    }

    fn coloured(self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }
}

fn disc(height: u16) -> &'static [&'static str] {
    match height {
        ..=1 => &["●"],
        2 => &["▗▄▖", "▝▀▘"],
        _ => &["▄▄▄", "▐███▌", "▀▀▀"],
    }
}
