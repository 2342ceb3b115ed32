//! The review as one HTML page.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::annotate::{judgement_in, without_commands};
use super::finding::Evaluation;
use super::input::Survey;
use super::judgement::Mark;
use super::output::Output;
use super::reviewed::{Reviewed, ReviewedMove};
use crate::game::Side;
use crate::page::{Step, assemble, board_of, embed};
use crate::record::pgn::Token;

/// A browser holds the whole page in memory; at these limits it is some tens of megabytes.
const MOST_GAMES: u64 = 1000;
const MOST_POSITIONS: u64 = 200_000;

pub struct Page<'a> {
    output: Output<'a>,
    /// What follows the games.
    end: String,
}

impl<'a> Page<'a> {
    pub fn start(mut output: Output<'a>, survey: &Survey) -> Result<Self> {
        let Survey { entries, positions, .. } = *survey;
        ensure!(
            entries <= MOST_GAMES && positions <= MOST_POSITIONS,
            "a page holds up to {MOST_GAMES} games and {MOST_POSITIONS} positions, and the file has {entries} and \
             {positions}; split it, or use --pgn, which has no limit"
        );
        let scripts = [include_str!("graph.js"), include_str!("page.js")];
        let template = assemble(include_str!("page.html"), include_str!("page.css"), &scripts);
        let (start, end) =
            template.split_once("<!-- games -->").expect("the template has a place for the games");
        output.write(start)?;
        Ok(Page { output, end: end.to_owned() })
    }

    pub fn add(&mut self, game: &Reviewed, number: u64) -> Result<()> {
        self.output.write(&embed("game", &game_data(game, number)))
    }

    pub fn finish(mut self) -> Result<()> {
        self.output.write(&self.end)?;
        self.output.finish()
    }
}

fn game_data(game: &Reviewed, number: u64) -> Value {
    let player = |side: Side| {
        json!({
            "name": game.player(side),
            "side": game.start.kind().side_name(side),
            "accuracy": game.accuracy(side).map(f64::round),
            "marks": Mark::ALL.map(|mark| game.count(side, mark)),
        })
    };
    let start = with_notes(json!({ "board": board_of(&game.start) }), game.at_start, &game.record.tokens);
    json!({
        "number": number,
        "kind": game.start.kind().to_string().to_lowercase(),
        "occasion": game.occasion(),
        "result": game.record.result(),
        "players": Side::BOTH.map(player),
        "plies": std::iter::once(start).chain(game.moves.iter().map(move_data)).collect::<Value>(),
    })
}

fn move_data(played: &ReviewedMove) -> Value {
    let mut data = with_notes(played.step.json(), played.after, &played.notes);
    if let Some(sign) = played.mark().map(Mark::sign).or(judgement_in(&played.notes)) {
        data["sign"] = sign.into();
    }
    if let Some(fault) = &played.fault {
        data["mark"] = fault.mark.name().into();
        data["better"] = fault.better.iter().map(Step::json).collect();
    }
    data
}

fn with_notes(mut data: Value, evaluation: Evaluation, notes: &[Token]) -> Value {
    data["value"] = format!("{evaluation:+}").into();
    data["chances"] = ((1000.0 * evaluation.chances).round() / 10.0).into();
    let comments = notes.iter().filter_map(|token| match token {
        Token::Comment(text) => Some(without_commands(text, "[%")).filter(|text| !text.is_empty()),
        _ => None,
    });
    if let Some(comment) = comments.reduce(|earlier, later| earlier + " " + &later) {
        data["comment"] = comment.into();
    }
    data
}
