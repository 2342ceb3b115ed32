//! The standings in words, for the terminal and the page alike.

use super::Config;
use super::result::Fault;
use super::standings::Standings;
use super::stats::Tally;
use super::verdict::Verdict;

/// The first entrant's result.
pub fn headline(config: &Config, standings: &Standings) -> String {
    let (tally, entrants) = (standings.total(0), &config.entrants);
    let [losses, draws, wins] = tally.games;
    let opponent = if entrants.len() == 2 { &entrants[1].name } else { "the rest" };
    let mut line = format!(
        "{} vs {opponent}: +{wins} ={draws} -{losses}, {:.1} %, Elo {}, LOS {:.1} %, pairs {:?}",
        entrants[0].name,
        100.0 * tally.score(),
        elo(tally.elo(), tally.elo_margin()),
        100.0 * tally.los(),
        tally.pairs
    );
    if let Some(sprt) = config.sprt {
        let [lower, upper] = sprt.bounds();
        line += &format!(", LLR {:.2} ({lower:.2}, {upper:.2})", sprt.llr(standings.evidence));
    }
    line
}

/// What the figures leave out or do not show.
pub fn remarks(config: &Config, standings: &Standings, verdict: Option<Verdict>) -> Vec<String> {
    let faults = config.entrants.iter().zip(&standings.faults).filter_map(|(entrant, faults)| {
        let counted = Fault::ALL.iter().zip(faults).filter(|&(_, &count)| count > 0);
        let list = Vec::from_iter(
            counted.map(|(fault, count)| format!("{} {count}", fault.name().replace('_', " "))),
        );
        (!list.is_empty()).then(|| format!("Faults of {}: {}", entrant.name, list.join(", ")))
    });
    let (replays, played, rival) = (standings.replays, standings.played(), &config.entrants[1].name);
    let left_out = standings.total(0).pair_count().saturating_sub(standings.evidence.iter().sum());
    let others = [
        (replays > 0).then(|| {
            format!("{replays} of {played} games replayed an earlier one move for move, and are not counted")
        }),
        (config.sprt.is_some() && left_out > 0)
            .then(|| format!("The LLR leaves out the pairs with a fault of {rival}: {left_out}")),
        (verdict == Some(Verdict::UnsoundRival))
            .then(|| format!("The test stops, since {rival} has too many faults")),
        (verdict == Some(Verdict::OnlyReplays))
            .then(|| "The test stops, since the openings bring no new games".to_owned()),
    ];
    faults.chain(others.into_iter().flatten()).collect()
}

/// The cells of each row, with the headings first.
pub fn cross_table(config: &Config, standings: &Standings) -> Vec<Vec<String>> {
    let ranking = standings.ranking();
    let headings = ["#", "engine", "Elo", "score", "points"].map(str::to_owned);
    let mut table =
        vec![Vec::from_iter(headings.into_iter().chain((1..=ranking.len()).map(|place| place.to_string())))];
    let points = |tally: Tally| format!("{}/{}", tally.points(), tally.played());
    for (place, &(entrant, rating)) in (1..).zip(&ranking) {
        let total = standings.total(entrant);
        let own = [
            place.to_string(),
            config.entrants[entrant].name.clone(),
            elo(rating.elo, rating.margin),
            format!("{:.1} %", 100.0 * total.score()),
            points(total),
        ];
        let against = ranking
            .iter()
            .map(|&(opponent, _)| standings.between(entrant, opponent).map_or("-".to_owned(), points));
        table.push(own.into_iter().chain(against).collect());
    }
    table
}

fn elo(elo: Option<f64>, margin: Option<f64>) -> String {
    // Adding zero turns -0.0 into 0.0.
    match (elo.map(|elo| (10.0 * elo).round() / 10.0 + 0.0), margin) {
        (Some(elo), Some(margin)) => format!("{elo:+.1} ± {margin:.1}"),
        (Some(elo), None) => format!("{elo:+.1} ± ?"),
        (None, _) => "?".to_owned(),
    }
}
