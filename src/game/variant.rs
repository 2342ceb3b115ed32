use std::fmt;

use super::Side;

/// One of the games that Ambidex plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "tools", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum GameKind {
    Chess,
    Ataxx,
}

impl GameKind {
    /// What players call a side: White or Black, Red or Blue.
    pub const fn side_name(self, side: Side) -> &'static str {
        match self {
            GameKind::Chess => ["White", "Black"][side.index()],
            GameKind::Ataxx => ["Red", "Blue"][side.index()],
        }
    }

    /// The byte that stands for the game in our file formats.
    pub(crate) const fn code(self) -> u8 {
        match self {
            GameKind::Chess => b'c',
            GameKind::Ataxx => b'a',
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<GameKind> {
        [GameKind::Chess, GameKind::Ataxx].into_iter().find(|kind| kind.code() == code)
    }

    /// The sides that the protocol calls White and Black. In Ataxx, Black moves first.
    pub const fn white_then_black(self) -> [Side; 2] {
        match self {
            GameKind::Chess => [Side::First, Side::Second],
            GameKind::Ataxx => [Side::Second, Side::First],
        }
    }

    /// The PGN tags of the side that moves first and of the other.
    pub(crate) const fn player_tags(self) -> [&'static str; 2] {
        match self {
            GameKind::Chess => ["White", "Black"],
            GameKind::Ataxx => ["Black", "White"],
        }
    }

    /// A player's name with the colour, where the tag for that side names another.
    pub(crate) fn with_colour(self, name: &str, side: Side) -> String {
        let colour = self.side_name(side);
        let is_clear = self.player_tags()[side.index()] == colour
            || name == colour
            || name.ends_with(&format!("({colour})"));
        if is_clear { name.to_owned() } else { format!("{name} ({colour})") }
    }

    /// The word that opens the game's protocol.
    pub(crate) const fn protocol(self) -> &'static str {
        match self {
            GameKind::Chess => "uci",
            GameKind::Ataxx => "uai",
        }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            GameKind::Chess => "chess",
            GameKind::Ataxx => "Ataxx",
        })
    }
}

/// The rule set that a game is played under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "tools", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Rules {
    /// The FIDE laws of chess; Ataxx as engine tournaments play it.
    #[default]
    Standard,
    /// Chess ends when a king is captured; Ataxx ends on the 25th jump in a row.
    Classroom,
}

impl Rules {
    pub(crate) const NAMES: [&str; 2] = ["standard", "classroom"];

    pub(crate) const fn name(self) -> &'static str {
        Rules::NAMES[self as usize]
    }

    pub(crate) fn from_name(name: &str) -> Option<Rules> {
        [Rules::Standard, Rules::Classroom].into_iter().find(|rules| rules.name().eq_ignore_ascii_case(name))
    }
}

/// What must be known beside a FEN to play on from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    pub rules: Rules,
    /// Castling starts from any file and is spelled "king takes rook". Ataxx ignores it.
    pub chess960: bool,
}

impl Variant {
    pub const STANDARD: Variant = Variant { rules: Rules::Standard, chess960: false };
    pub const CHESS960: Variant = Variant { rules: Rules::Standard, chess960: true };
}

impl From<Rules> for Variant {
    fn from(rules: Rules) -> Variant {
        Variant { rules, chess960: false }
    }
}
