//! The findings as JSON, for scripts.

use serde_json::{Map, Value, json};

use super::finding::Evaluation;
use super::judgement::{Mark, Performance};
use super::reviewed::{Reviewed, ReviewedMove};
use super::totals::{Phase, PlayerTotals, Totals};
use crate::game::Side;
use crate::library::Score;

pub fn of_evaluation(evaluation: Evaluation) -> Value {
    let (unit, value) = match evaluation.score {
        Score::Centipawns(centipawns) => ("cp", i64::from(centipawns)),
        Score::Win(moves) => ("mate", moves.into()),
        Score::Loss(moves) => ("mate", -i64::from(moves)),
    };
    json!({ unit: value, "chances": (evaluation.chances * 10_000.0).round() / 10_000.0 })
}

fn of_performance(performance: &Performance) -> Value {
    let mut data = json!({
        "moves": performance.moves,
        "accuracy": performance.accuracy(),
        "average_loss": performance.average_loss(),
    });
    Mark::ALL.into_iter().for_each(|mark| data[mark.plural()] = performance.marks[mark as usize].into());
    data
}

pub fn of_totals(totals: &Totals) -> Value {
    let player = |(name, totals): (&str, &PlayerTotals)| {
        let mut data = of_performance(&totals.overall);
        (data["name"], data["games"]) = (name.into(), totals.games.into());
        Phase::ALL
            .into_iter()
            .for_each(|phase| data[phase.name()] = of_performance(&totals.phases[phase as usize]));
        data
    };
    totals.players().into_iter().map(player).collect()
}

pub fn of_player(game: &Reviewed, side: Side) -> Value {
    let mut data = of_performance(&game.performance(side));
    (data["side"], data["name"]) =
        (game.start.kind().side_name(side).into(), game.heading().player(side).into());
    data
}

pub fn of_game(game: &Reviewed, number: u64) -> Value {
    let name = |side| game.start.kind().side_name(side);
    let of_move = |played: &ReviewedMove| {
        let better = played.fault.iter().flat_map(|fault| &fault.better).map(|step| step.text.as_str());
        json!({
            "side": name(played.step.side),
            "move": played.step.mv.to_string(),
            "text": played.step.text,
            "evaluation": of_evaluation(played.after),
            "mark": played.mark().map(Mark::name),
            "reason": played.fault.as_ref().map(|fault| &fault.reason),
            "phase": played.phase.name(),
            "better": Vec::from_iter(better),
        })
    };
    json!({
        "number": number,
        "tags": Map::from_iter(game.record.tags.iter().map(|(name, value)| (name.clone(), value.as_str().into()))),
        "fen": game.start.fen(),
        "result": game.record.result(),
        "players": Side::BOTH.map(|side| of_player(game, side)),
        "moves": Vec::from_iter(game.moves.iter().map(of_move)),
    })
}
