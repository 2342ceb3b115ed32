//! The result as JSON, for scripts.

use std::path::Path;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::Config;
use super::referee::Fault;
use super::standings::Standings;
use super::stats::{Decision, EloModel, Tally};
use crate::system::write_output;

const VERSION: u32 = 1;

pub fn write(path: &Path, config: &Config, standings: &Standings, decision: Option<Decision>) -> Result<()> {
    let name = |entrant: usize| &config.entrants[entrant].name;
    let engines = (0..config.entrants.len()).map(|entrant| {
        let faults = Fault::ALL
            .iter()
            .zip(standings.faults[entrant])
            .map(|(fault, count)| (fault.name().to_owned(), count.into()));
        with_tally(
            json!({ "name": name(entrant), "faults": Map::from_iter(faults) }),
            standings.total(entrant),
        )
    });
    let pairings = standings.schedule.pairings.iter().map(|&[host, guest]| {
        with_tally(
            json!({ "engine": name(host), "opponent": name(guest) }),
            standings.between(host, guest).unwrap_or_default(),
        )
    });
    let sprt = config.sprt.map(|sprt| {
        let model = match sprt.model {
            EloModel::Normalized => "normalized",
            EloModel::Logistic => "logistic",
        };
        let result = match decision {
            Some(Decision::Passed) => "passed",
            Some(Decision::Failed) => "failed",
            None => "undecided",
        };
        json!({
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "alpha": sprt.alpha,
            "beta": sprt.beta,
            "model": model,
            "llr": sprt.llr(standings.total(0).pairs),
            "bounds": sprt.bounds(),
            "result": result,
        })
    });
    let summary = json!({
        "version": VERSION,
        "finished": decision.is_some() || standings.games() >= standings.schedule.games(),
        "engines": Vec::from_iter(engines),
        "pairings": Vec::from_iter(pairings),
        "sprt": sprt,
    });
    let text = format!("{:#}\n", with_tally(summary, standings.total(0)));
    write_output(path, &text)
}

fn with_tally(mut object: Value, tally: Tally) -> Value {
    object["games"] = json!(tally.played());
    for (key, count) in ["losses", "draws", "wins"].into_iter().zip(tally.games) {
        object[key] = json!(count);
    }
    object["pairs"] = json!(tally.pairs);
    object["elo"] = json!(tally.elo());
    object["elo_margin"] = json!(tally.elo_margin());
    object["los"] = json!(tally.los());
    object
}
