//! The review as one HTML page.

pub mod data;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::input::Survey;
use super::output::Output;
use crate::page::{assemble, embed};

/// A browser holds the whole page in memory; at these limits it is some tens of megabytes.
pub const MOST_GAMES: u64 = 1000;
pub const MOST_POSITIONS: u64 = 200_000;

/// The page without games. The board of `ambidex web` adds its own `style` and `scripts`.
pub fn template(style: &str, scripts: &[&str]) -> String {
    let own = [
        include_str!("path.js"),
        include_str!("graph.js"),
        include_str!("overview.js"),
        include_str!("viewer.js"),
    ];
    assemble(
        include_str!("page.html"),
        &[include_str!("page.css"), style].join("\n"),
        &[&own, scripts].concat(),
    )
}

pub struct Page<'a> {
    output: Output<'a>,
    /// What follows the games.
    end: String,
    skipped: Vec<String>,
}

impl<'a> Page<'a> {
    pub(super) fn start(mut output: Output<'a>, survey: &Survey) -> Result<Self> {
        let Survey { entries, positions, .. } = *survey;
        ensure!(
            entries <= MOST_GAMES && positions <= MOST_POSITIONS,
            "a page holds up to {MOST_GAMES} games and {MOST_POSITIONS} positions, and the file has {entries} and \
             {positions}; split it, or use --pgn, which has no limit"
        );
        let template = template("", &[]);
        let (start, end) =
            template.split_once("<!-- games -->").expect("the template has a place for the games");
        output.write(start)?;
        Ok(Page { output, end: end.to_owned(), skipped: Vec::new() })
    }

    pub fn add(&mut self, mut game: Value, number: u64) -> Result<()> {
        game["id"] = number.to_string().into();
        self.output.write(&embed("game", &game))
    }

    pub fn skip(&mut self, cause: String) {
        self.skipped.push(cause);
    }

    pub fn finish(mut self, players: &Value) -> Result<()> {
        self.output.write(
            &(embed("overview", &json!({ "players": players, "skipped": self.skipped })) + &self.end),
        )?;
        self.output.finish()
    }
}
