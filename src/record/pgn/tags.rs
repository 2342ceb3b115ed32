//! Tags as people write them, and what their values mean.

use crate::game::{GameKind, Rules};

/// Other readers know these only in this spelling. The first seven are the Seven Tag Roster.
pub(super) const KNOWN: [&str; 11] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Variant", "Rules"];
/// These say where a game starts and how it is played.
pub const OF_START: [&str; 4] = ["FEN", "SetUp", "Variant", "Rules"];
const QUOTES: [char; 3] = ['"', '“', '”'];

pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub value: String,
    pub is_quoted: bool,
    /// The text after it.
    pub rest: &'a str,
}

impl<'a> Tag<'a> {
    /// The one that starts `text`. Quotes inside its value need not be escaped, and those around it may be missing.
    pub fn split(text: &'a str) -> Option<Tag<'a>> {
        let text = text.strip_prefix('[')?;
        let (name, after) = text.split_at(text.find(|symbol| symbol == ']' || QUOTES.contains(&symbol))?);
        if let Some(rest) = after.strip_prefix(']') {
            let (name, value) = name.trim().split_once(char::is_whitespace).unwrap_or((name, ""));
            let value = value.trim().trim_matches(['\'', '‘', '’']).to_owned();
            return Some(Tag { name: respelled(name), value, is_quoted: false, rest });
        }
        let (mut value, mut symbols) = (String::new(), after.chars());
        symbols.next();
        loop {
            match symbols.next()? {
                '\\' if symbols.as_str().starts_with(['"', '\\']) && symbols.as_str() != "\"]" => {
                    value.extend(symbols.next())
                }
                symbol
                    if QUOTES.contains(&symbol)
                        && let Some(rest) = symbols.as_str().trim_start().strip_prefix(']') =>
                {
                    return Some(Tag { name: respelled(name), value, is_quoted: true, rest });
                }
                symbol => value.push(symbol),
            }
        }
    }

    pub fn is_known(&self) -> bool {
        KNOWN.contains(&self.name)
    }
}

fn respelled(name: &str) -> &str {
    let name = name.trim().trim_end_matches([':', '=']).trim_end();
    KNOWN.into_iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name)
}

/// A line with one tag, whose closing quote or bracket has been left out, made whole.
pub(super) fn mended(line: &str) -> Option<String> {
    match line.matches(QUOTES).count() {
        1 => line.strip_suffix(']').map(|open| format!("{open}\"]")),
        2 if line.ends_with(QUOTES) => Some(format!("{line}]")),
        _ => None,
    }
}

/// Whether a `Variant` tag means Chess960. `None` if it names a game with other rules than those of `kind`.
pub(super) fn is_chess960(name: &str, kind: GameKind) -> Option<bool> {
    // The longer of two that start alike comes first.
    const SHUFFLED: &str =
        "960 9lx doublefischer fischerandom fischer random freestyle dfrc frc wildfr wild22";
    const USUAL: &str = "nonstandard standard normal classical classic regular orthodox fide from position custom setup \
                         thematic blitz rapid bullet lightning untimed correspondence daily live shuffle nocastle \
                         wildcastle illegal handicap odds game";
    const GIVEN_AS_ODDS: &str = "pawn knight bishop rook queen piece material time move and";
    // Those of the chess servers that change only the start.
    const WILD: [&str; 17] =
        ["0", "1", "2", "3", "4", "5", "7", "8", "8a", "10", "11", "12", "13", "14", "15", "20", "21"];

    let name = name.to_ascii_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "");
    let without =
        |name: String, words: &str| words.split_whitespace().fold(name, |name, word| name.replace(word, ""));
    let is_chess = kind == GameKind::Chess;
    let plain = without(name.clone(), if is_chess { SHUFFLED } else { "" });
    let is_shuffled = plain != name;
    let mut rest = without(without(plain, USUAL), if is_chess { "chess" } else { "ataxx" });
    if name.contains("odds") {
        rest = without(rest, GIVEN_AS_ODDS);
    }
    let is_wild = is_chess && rest.strip_prefix("wild").is_some_and(|number| WILD.contains(&number));
    (rest.is_empty() || is_wild).then_some(is_shuffled)
}

/// What a `Rules` tag names. `None` if we do not know it.
pub(super) fn rules_named(name: &str) -> Option<Rules> {
    let is_usual = |kind| is_chess960(name, kind).is_some();
    Rules::from_name(name.trim())
        .or_else(|| (is_usual(GameKind::Chess) || is_usual(GameKind::Ataxx)).then_some(Rules::Standard))
}
