//! Results, in figures and in words.

use crate::game::Side;

pub(super) const UNFINISHED: &str = "*";
/// That of `1/2  -  1/2`, and some more.
const LONGEST: usize = 16;

/// `1-0` is a win for the side that moves first, in Ataxx too.
pub fn result_text(winner: Option<Side>) -> &'static str {
    match winner {
        Some(Side::First) => "1-0",
        Some(Side::Second) => "0-1",
        None => "1/2-1/2",
    }
}

/// The standard spelling of a result in figures.
pub(super) fn read(text: &str) -> Option<&'static str> {
    let plain = text.replace(['–', '—', '−', ':'], "-").replace(char::is_whitespace, "");
    match plain.trim_end_matches('.').replace('½', "1/2").replace("0.5", "1/2").as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "1/2" | "=-=" => Some("1/2-1/2"),
        UNFINISHED => Some(UNFINISHED),
        _ => None,
    }
}

/// The result in figures that starts `text`, and what follows it.
pub(super) fn split(text: &str) -> Option<(&'static str, &str)> {
    if let Some(rest) = text.strip_prefix(UNFINISHED) {
        return Some((UNFINISHED, rest));
    }
    text.starts_with(['0', '1', '½']).then_some(())?;
    let ends = text.char_indices().chain([(text.len(), ' ')]).take(LONGEST);
    let ends = ends.filter(|&(_, next)| next.is_whitespace() || "{()[;".contains(next));
    ends.filter_map(|(end, _)| Some((read(&text[..end])?, &text[end..]))).last()
}

/// A result in words.
#[derive(Clone, Copy)]
pub(super) enum Announcement {
    WhiteWins,
    BlackWins,
    MoverLoses,
    Draw,
}

impl Announcement {
    /// The one that starts `text`, such as `Black resigns`.
    pub fn read(text: &str) -> Option<Announcement> {
        let start = String::from_iter(text.chars().take(2 * LONGEST)).to_ascii_lowercase();
        let mut words = start.split_whitespace().map(|word| word.trim_end_matches(['.', ',', '!', ')']));
        let first = words.next().filter(|&word| word != "and").or_else(|| words.next())?;
        let has_won = |verb| match verb {
            "wins" | "won" | "mates" => Some(true),
            "resigns" | "resigned" | "forfeits" | "loses" | "lost" | "checkmated" => Some(false),
            _ => None,
        };
        let ends = |next: &str| !next.starts_with(char::is_alphabetic);
        Some(match (first, words.next().unwrap_or_default()) {
            (colour @ ("white" | "black"), verb) if has_won(verb)? == (colour == "white") => {
                Announcement::WhiteWins
            }
            ("white" | "black", _) => Announcement::BlackWins,
            ("resigns" | "resigned" | "resign", _) => Announcement::MoverLoses,
            ("mate" | "checkmate", next) if ends(next) => Announcement::MoverLoses,
            ("draw" | "drawn" | "stalemate", next)
                if ends(next) || ["agreed", "by", "game"].contains(&next) =>
            {
                Announcement::Draw
            }
            ("game", "drawn") => Announcement::Draw,
            _ => return None,
        })
    }

    pub fn result(self, white: Side, mover: Side) -> &'static str {
        result_text(match self {
            Announcement::WhiteWins => Some(white),
            Announcement::BlackWins => Some(!white),
            Announcement::MoverLoses => Some(!mover),
            Announcement::Draw => None,
        })
    }
}
