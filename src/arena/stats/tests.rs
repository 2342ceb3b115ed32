use rand::RngExt;

use super::*;
use crate::random::random_stream;

fn sprt(elo0: f64, elo1: f64, model: EloModel) -> Sprt {
    Sprt { elo0, elo1, alpha: 0.05, beta: 0.1, model }
}

/// Pairs with this much `lead`, and their Elo under `model`.
fn truth(lead: f64, model: EloModel) -> (Distribution, f64) {
    let pairs = Distribution::of([0.08 - lead / 4.0, 0.22 - lead, 0.4, 0.22 + lead, 0.08 + lead / 4.0]);
    let elo = match model {
        EloModel::Logistic => 400.0 * (pairs.mean() / (1.0 - pairs.mean())).log10(),
        EloModel::Normalized => (pairs.mean() - 0.5) / pairs.deviation() / 2f64.sqrt() * 800.0 / 10f64.ln(),
    };
    (pairs, elo)
}

fn share_passed(test: Sprt, truth: Distribution, runs: u64) -> f64 {
    let passes = |&run: &u64| {
        let (mut random, mut pairs) = (random_stream(7, run), [0; 5]);
        loop {
            let mut rest: f64 = random.random();
            pairs[truth
                .0
                .iter()
                .position(|chance| {
                    rest -= chance;
                    rest < 0.0
                })
                .unwrap_or(4)] += 1;
            if let Some(decision) = test.decision(pairs) {
                return decision == Decision::Passed;
            }
        }
    };
    (0..runs).filter(passes).count() as f64 / runs as f64
}

#[test]
fn the_test_errs_as_often_as_it_was_asked_to() {
    const RUNS: u64 = 1000;
    for model in [EloModel::Logistic, EloModel::Normalized] {
        let [(equal, elo0), (better, elo1)] = [0.0, 0.06].map(|lead| truth(lead, model));
        let test = sprt(elo0, elo1, model);
        let errors = [share_passed(test, equal, RUNS), 1.0 - share_passed(test, better, RUNS)];
        println!("{model:?}: {errors:.3?}");
        for (found, asked) in errors.into_iter().zip([test.alpha, test.beta]) {
            let deviation = (asked * (1.0 - asked) / RUNS as f64).sqrt();
            // A test this short overshoots its bounds, which makes it err somewhat less.
            assert!(
                (0.6 * asked..asked + 2.0 * deviation).contains(&found),
                "{model:?}: {found} for {asked}"
            );
        }
    }
}

#[test]
fn the_figures_are_those_that_fastchess_prints_for_the_same_pairs() {
    for (pairs, test, printed) in [
        ([6, 7, 23, 10, 14], sprt(0.0, 5.0, EloModel::Normalized), "55.48 56.04 97.68 0.29"),
        ([47, 3, 9, 1, 0], sprt(-1.75, 0.25, EloModel::Normalized), "-381.70 106.61 0.00 -0.44"),
    ] {
        let tally = Tally { pairs, ..Tally::default() };
        let figures =
            [tally.elo().unwrap(), tally.elo_margin().unwrap(), 100.0 * tally.los(), test.llr(pairs)];
        assert_eq!(figures.map(|figure| format!("{figure:.2}")).join(" "), printed);
    }
    assert_eq!(format!("{:.2}", sprt(-3.0, 10.0, EloModel::Logistic).llr([0, 0, 60, 0, 0])), "-1.23");
}

#[test]
fn a_sweep_has_no_elo_but_decides_a_test() {
    let sweep = Tally { games: [0, 0, 1000], pairs: [0, 0, 0, 0, 500] };
    assert_eq!((sweep.elo(), sweep.elo_margin(), sweep.los()), (None, None, 1.0));
    assert_eq!((Tally::default().elo(), Tally::default().los()), (None, 0.5));
    for model in [EloModel::Logistic, EloModel::Normalized] {
        assert_eq!(sprt(0.0, 5.0, model).decision(sweep.pairs), Some(Decision::Passed));
        assert_eq!(sprt(0.0, 5.0, model).decision(sweep.reversed().pairs), Some(Decision::Failed));
    }
}

#[test]
fn the_figures_of_few_games_agree_and_have_no_interval() {
    let three = Tally { games: [1, 1, 1], pairs: [0, 1, 0, 0, 0] };
    assert_eq!((three.elo(), three.elo_margin(), three.los()), (Some(0.0), None, 0.5));
    assert_eq!(Tally { games: [60, 0, 60], pairs: [0, 0, 60, 0, 0] }.elo_margin(), None);
}

#[test]
fn only_those_who_have_won_and_lost_points_among_each_other_are_rated() {
    let tally = |wins, losses| Tally { games: [losses, 0, wins], ..Tally::default() };
    let found = ratings(4, &[[0, 1], [1, 2], [2, 3]], &[tally(0, 9), tally(10, 1), tally(0, 9)]);
    assert_eq!(
        Vec::from_iter(found.iter().map(|rating| rating.elo.map(f64::round))),
        [None, Some(200.0), Some(-200.0), None]
    );
    assert!(found[3].tier > found[1].tier && found[1].tier == found[2].tier && found[2].tier > found[0].tier);
}

#[test]
fn a_rating_lies_within_its_interval_19_times_in_20() {
    const ELO: [f64; 4] = [150.0, 20.0, -40.0, -130.0];
    let (pairings, mut random) = ([[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]], random_stream(3, 0));
    let mut play = |[host, guest]: [usize; 2]| {
        let (mut tally, chance) =
            (Tally::default(), 1.0 / (1.0 + 10f64.powf((ELO[guest] - ELO[host]) / 400.0)));
        for _ in 0..30 {
            // The opening favours one side.
            let [one, other] = [-0.15, 0.15].map(|edge| 2 * usize::from(random.random_bool(chance + edge)));
            tally.games[one] += 1;
            tally.games[other] += 1;
            tally.pairs[one + other] += 1;
        }
        tally
    };
    let found = Vec::from_iter(
        (0..500).flat_map(|_| ratings(4, &pairings, &pairings.map(&mut play)).into_iter().zip(ELO)),
    );
    let covered = found
        .iter()
        .filter(|(rating, elo)| (rating.elo.unwrap() - elo).abs() <= rating.margin.unwrap())
        .count();
    assert!((1860..1940).contains(&covered), "{covered} of 2000");
}
