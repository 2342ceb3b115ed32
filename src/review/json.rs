//! The findings as JSON, for scripts: one object, with a list that is written as it grows.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::finding::Evaluation;
use super::judgement::Mark;
use super::output::Output;
use super::reviewed::{Reviewed, ReviewedMove};
use crate::game::Side;
use crate::library::Score;

const VERSION: u32 = 1;

pub struct JsonList<'a> {
    output: Output<'a>,
    /// The last item, which gets its comma once another follows.
    held: Option<Value>,
}

impl<'a> JsonList<'a> {
    pub fn start(mut output: Output<'a>, name: &str) -> Result<Self> {
        output.write(&format!("{{\"version\":{VERSION},\"{name}\":[\n"))?;
        Ok(JsonList { output, held: None })
    }

    pub fn add(&mut self, item: Value) -> Result<()> {
        self.held.replace(item).map_or(Ok(()), |earlier| self.output.write(&format!("{earlier},\n")))
    }

    /// `totals` is an object, whose fields follow the list.
    pub fn finish(mut self, totals: Value) -> Result<()> {
        let last = self.held.map_or(String::new(), |item| format!("{item}\n"));
        self.output.write(&format!("{last}],{}\n", &totals.to_string()[1..]))?;
        self.output.finish()
    }
}

pub fn of_evaluation(evaluation: Evaluation) -> Value {
    let (unit, value) = match evaluation.score {
        Score::Centipawns(centipawns) => ("cp", i64::from(centipawns)),
        Score::Win(moves) => ("mate", moves.into()),
        Score::Loss(moves) => ("mate", -i64::from(moves)),
    };
    json!({ unit: value, "chances": (evaluation.chances * 10_000.0).round() / 10_000.0 })
}

pub fn of_game(game: &Reviewed, number: u64) -> Value {
    let name = |side| game.start.kind().side_name(side);
    let players = Side::BOTH.map(|side| {
        let mut player =
            json!({ "side": name(side), "name": game.player(side), "accuracy": game.accuracy(side) });
        Mark::ALL.into_iter().for_each(|mark| player[mark.plural()] = game.count(side, mark).into());
        player
    });
    let of_move = |played: &ReviewedMove| {
        let better = played.fault.iter().flat_map(|fault| &fault.better).map(|step| step.text.as_str());
        json!({
            "side": name(played.step.side),
            "move": played.step.mv.to_string(),
            "text": played.step.text,
            "evaluation": of_evaluation(played.after),
            "mark": played.mark().map(Mark::name),
            "better": Vec::from_iter(better),
        })
    };
    json!({
        "number": number,
        "tags": Map::from_iter(game.record.tags.iter().map(|(name, value)| (name.clone(), value.as_str().into()))),
        "fen": game.start.fen(),
        "result": game.record.result(),
        "players": players,
        "moves": Vec::from_iter(game.moves.iter().map(of_move)),
    })
}
