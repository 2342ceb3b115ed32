//! Writes the games into the review's page, one by one.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::input::Survey;
use super::output::Output;
use crate::page::embed;
use crate::review::page::{MOST_GAMES, MOST_POSITIONS, template};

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
