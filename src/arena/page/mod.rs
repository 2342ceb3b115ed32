//! A match as one HTML page: the table, the figures over time, the faults, and the games on a board.

use serde_json::{Value, json};

use super::scoresheet::Scoresheet;
use super::standings::Standings;
use super::verdict::Verdict;
use super::{Config, wording};
use crate::library::Game;
use crate::page::{Step, assemble, board_of, embed};
use crate::record::pgn::Token;

/// A browser holds the whole page in memory. It has the first games, and beyond those some more that had a fault.
const MOST_GAMES: usize = 1000;
const MOST_POSITIONS: usize = 200_000;
const MOST_FAULTS: usize = 100;
/// With more, every other point of the graphs is dropped.
const MOST_POINTS: usize = 400;

#[derive(Default)]
pub struct Page {
    /// Each as its element.
    games: Vec<String>,
    positions: usize,
    faults: usize,
    /// The figures after every 2, 4, 8 or more games.
    points: Vec<Value>,
    thinnings: u32,
}

pub fn is_of_match(bytes: &[u8], fingerprint: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(&signature(fingerprint))
}

fn signature(fingerprint: &str) -> String {
    format!("<meta name=\"ambidex-match\" content=\"{fingerprint}\">")
}

impl Page {
    /// The `standings` have counted the game.
    pub fn add(&mut self, config: &Config, sheet: &Scoresheet, standings: &Standings) {
        let has_room = self.games.len() < MOST_GAMES && self.positions < MOST_POSITIONS;
        if has_room || sheet.fault.is_some() && self.faults < MOST_FAULTS {
            self.games.push(embed("game", &game_data(config, sheet, standings)));
            self.positions += sheet.record.moves().count();
            self.faults += usize::from(sheet.fault.is_some());
        }
        if standings.played().is_multiple_of(2 << self.thinnings) {
            self.points.push(point(config, standings));
        }
        if self.points.len() == MOST_POINTS {
            self.points = self.points.drain(..).skip(1).step_by(2).collect();
            self.thinnings += 1;
        }
    }

    pub fn text(
        &self,
        config: &Config,
        fingerprint: &str,
        standings: &Standings,
        verdict: Option<Verdict>,
    ) -> String {
        let names = Vec::from_iter(config.entrants.iter().map(|entrant| entrant.name.as_str()));
        let now = point(config, standings);
        let earlier = self.points.iter().filter(|point| point["games"] != now["games"]);
        let data = json!({
            "kind": config.game.to_string().to_lowercase(),
            "names": names,
            "played": standings.played(),
            "scheduled": standings.schedule.games(),
            "headline": wording::headline(config, standings),
            "remarks": wording::remarks(config, standings, verdict),
            "table": wording::cross_table(config, standings),
            "sprt": config.sprt.map(|sprt| json!({ "bounds": sprt.bounds(), "result": Verdict::word(verdict) })),
            "points": Vec::from_iter(earlier.chain([&now])),
        });
        let scripts = [include_str!("chart.js"), include_str!("page.js")];
        assemble(include_str!("page.html"), include_str!("page.css"), &scripts)
            .replace("<!-- signature -->", &signature(fingerprint))
            .replace("<!-- data -->", &(embed("match", &data) + &self.games.concat()))
    }
}

/// With two entrants, the Elo is the first one's lead; with more, each has its rating.
fn point(config: &Config, standings: &Standings) -> Value {
    let tally = standings.total(0);
    let estimates = match config.entrants.len() {
        2 => vec![[tally.elo(), tally.elo_margin()]],
        _ => standings.ratings().iter().map(|rating| [rating.elo, rating.margin]).collect(),
    };
    let rounded =
        estimates.iter().map(|pair| pair.map(|figure| figure.map(|figure| (10.0 * figure).round() / 10.0)));
    json!({
        "games": standings.played(),
        "elo": Vec::from_iter(rounded),
        "llr": config.sprt.map(|sprt| sprt.llr(standings.evidence)),
    })
}

fn game_data(config: &Config, sheet: &Scoresheet, standings: &Standings) -> Value {
    let mut plies = Vec::new();
    // A game that has been edited out of shape still counts, and shows what can be played of it.
    if let Ok((game, _)) = Game::salvage(config.game, config.variant.rules, &sheet.record) {
        let mut board = game.part(0..0);
        plies.push(json!({ "board": board_of(&board) }));
        for (mv, notes) in game.moves().into_iter().zip(sheet.record.tokens.split(Token::is_move).skip(1)) {
            let mut step = Step::play(&mut board, mv).json();
            if let Some(Token::Comment(text)) = notes.first() {
                step["comment"] = text.as_str().into();
            }
            plies.push(step);
        }
    }
    json!({
        "number": sheet.number.saturating_add(1),
        "players": standings.schedule.fixture(sheet.number).players,
        "result": sheet.record.result(),
        "reason": sheet.reason,
        "isFault": sheet.fault.is_some(),
        "plies": plies,
    })
}
