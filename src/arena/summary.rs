//! The result as JSON, for scripts.

use serde_json::{Map, Value, json};

use super::Config;
use super::result::Fault;
use super::standings::Standings;
use super::stats::{EloModel, Tally};
use super::verdict::Verdict;

const VERSION: u32 = 1;

/// Whether the bytes are an earlier result of this match. One that has no fingerprint is known by its engines.
pub fn is_of_match(bytes: &[u8], config: &Config, fingerprint: &str) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Ok(summary) = serde_json::from_slice::<Value>(text) else { return false };
    let names = summary["engines"].as_array().into_iter().flatten().map(|engine| engine["name"].as_str());
    summary["version"] == VERSION
        && summary["fingerprint"].as_str().is_none_or(|stored| stored == fingerprint)
        && names.eq(config.entrants.iter().map(|entrant| Some(entrant.name.as_str())))
}

pub fn text(config: &Config, fingerprint: &str, standings: &Standings, verdict: Option<Verdict>) -> String {
    let name = |entrant: usize| &config.entrants[entrant].name;
    let engines = standings.ratings().into_iter().enumerate().map(|(entrant, rating)| {
        let faults = Fault::ALL
            .iter()
            .zip(standings.faults[entrant])
            .map(|(fault, count)| (fault.name().to_owned(), count.into()));
        with_tally(
            json!({
                "name": name(entrant),
                "faults": Map::from_iter(faults),
                "rating": rating.elo,
                "rating_margin": rating.margin,
            }),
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
        json!({
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "alpha": sprt.alpha,
            "beta": sprt.beta,
            "model": model,
            "llr": sprt.llr(standings.evidence),
            "bounds": sprt.bounds(),
            "result": Verdict::word(verdict),
        })
    });
    let summary = json!({
        "version": VERSION,
        "fingerprint": fingerprint,
        "finished": verdict.is_some() || standings.played() >= standings.schedule.games(),
        "replays": standings.replays,
        "engines": Vec::from_iter(engines),
        "pairings": Vec::from_iter(pairings),
        "sprt": sprt,
    });
    format!("{:#}\n", with_tally(summary, standings.total(0)))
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
