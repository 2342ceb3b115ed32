use std::sync::Arc;

use super::ataxx::network::pooled::PooledNetwork;
use super::ataxx::network::{AtaxxNetwork, layers, retired};
use crate::chess;
use crate::game::conformance::{Varied, for_both_games, for_random_games, positions, random_game};
use crate::game::{Game, History, PackedMove, Rules, Variant, mix};
use crate::nnue::{Calibration, Evaluable, Evaluator, Layer, Network, Shape};
use crate::search::{Limits, Report, Searchable, Searcher, Signals, Skill, score};
use crate::simd::{Block, LANES, Level, Portable, with_best_cpu};
use crate::storage::Cursor;

for_both_games!(
    the_incremental_evaluation_equals_a_fresh_portable_one,
    every_cpu_level_searches_the_same_tree,
    a_line_is_legal_and_stops_where_the_game_ends,
    a_node_limit_is_exact,
    several_lines_come_best_first_and_differ,
    a_win_comes_with_its_line_and_only_draws_nearer,
    a_network_survives_its_file_and_any_damage_is_refused,
    the_built_in_network_is_calibrated,
);

pub(super) fn searcher<G: Searchable>() -> Searcher<G> {
    Searcher::new(Arc::new(Network::built_in()), 1).unwrap()
}

pub(super) fn depth<M>(depth: u32) -> Limits<M> {
    Limits { depth: Some(depth), ..Limits::NONE }
}

fn random_weight(row: usize, lane: usize) -> f32 {
    (mix(row as u64, lane as u64) % 1000) as f32 / 2500.0 - 0.2
}

trait Shaped: Searchable + Varied {
    fn from_shapes(layer: impl Fn(Shape) -> Layer) -> Self::Layers;
}

impl Shaped for chess::Position {
    fn from_shapes(layer: impl Fn(Shape) -> Layer) -> Self::Layers {
        super::chess::network::shapes().into_list().into_iter().map(layer).collect()
    }
}

impl Shaped for crate::ataxx::Position {
    fn from_shapes(layer: impl Fn(Shape) -> Layer) -> Self::Layers {
        AtaxxNetwork::Pooled(
            PooledNetwork::new(layers::shapes().into_list().into_iter().map(layer).collect()).into(),
        )
    }
}

fn random_network<G: Shaped>(width: usize) -> Network<G> {
    Network::uncalibrated(G::from_shapes(|shape| shape.quantise(width, random_weight)))
}

/// One that is trained afresh is not, and would show scores on another scale than the docs promise.
fn the_built_in_network_is_calibrated<G: Shaped>() {
    assert_ne!(Network::<G>::built_in().calibration, Calibration::UNFITTED);
}

fn the_incremental_evaluation_equals_a_fresh_portable_one<G: Shaped>() {
    // Three widths have loops of their own, and the last takes every size of tile.
    let networks = [64, 128, 256, 224].map(|width| Arc::new(random_network::<G>(width)));
    for_random_games::<G>(60, |game| {
        let network = &networks[game.moves().len() % networks.len()];
        let (mut along, mut fresh) =
            (Evaluator::new(network.clone(), 301), Evaluator::new(network.clone(), 1));
        let mut path = Vec::<G>::new();
        for (ply, position) in positions(game).enumerate() {
            // A sibling that was evaluated first must leave no trace.
            if let Some(before) = path.last().filter(|_| position.key() % 5 == 0) {
                along.invalidate(ply);
                along.evaluate(Portable, &[&path[..], &[before.after(before.legal_moves()[0])]].concat());
            }
            along.invalidate(ply);
            path.push(*position);
            // Skipping some makes it catch up over several plies.
            if position.key() % 3 != 0 {
                let found = with_best_cpu!(|cpu| along.evaluate(cpu, &path));
                assert_eq!(found, fresh.evaluate_afresh(Portable, position), "{}", position.fen());
            }
        }
    });
}

fn every_cpu_level_searches_the_same_tree<G: Shaped>() {
    let game = random_game::<G>(3, Rules::Standard, 12);
    let search = |level| {
        let Report { lines, nodes, .. } = searcher().on_level(level).search_quietly(&game, &depth(8));
        (lines, nodes)
    };
    let expected = search(Level::Portable(Portable));
    Level::available().into_iter().for_each(|level| assert_eq!(search(level), expected, "{}", level.name()));
}

fn a_line_is_legal_and_stops_where_the_game_ends<G: Shaped>() {
    for_random_games::<G>(100, |game| {
        let mut game = game.clone();
        game.undo();
        let mut searcher = searcher();
        // Only the last of these has the threads vote.
        let (threads, limits) = match game.moves().len() % 3 {
            0 => (1, depth(6)),
            1 => (2, depth(6)),
            _ => (3, Limits { nodes: Some(5000), ..Limits::NONE }),
        };
        searcher.set_threads(threads).unwrap();
        let report = searcher.search_quietly(&game, &limits);
        assert!(report.best_move().is_some());
        for &mv in &report.best().moves {
            assert!(game.outcome().is_none() && game.current().is_legal(mv), "{report:?}");
            game.play(mv);
        }
    });
}

fn a_node_limit_is_exact<G: Shaped>() {
    let game = History::new(G::start(Variant::STANDARD));
    assert_eq!(searcher().search_quietly(&game, &Limits { nodes: Some(7777), ..Limits::NONE }).nodes, 7777);
}

fn several_lines_come_best_first_and_differ<G: Shaped>() {
    for seed in 0..120 {
        let game = random_game::<G>(seed, Rules::Standard, 6 + seed as usize / 4);
        let skill = Skill { level: [Skill::FULL, Skill::FULL, 0, 9][seed as usize % 4], seed };
        let limits = Limits { lines: 3, nodes: Some(600 + 97 * seed), ..Limits::NONE };
        let check = |report: &Report<G::Move>| {
            let mut firsts = Vec::from_iter(report.lines.iter().map(|line| line.moves[0].to_bits()));
            firsts.sort_unstable();
            firsts.dedup();
            assert!(report.lines.is_sorted_by_key(|line| -line.score), "{report:?}");
            assert!(report.lines.iter().all(|line| line.depth > 0), "{report:?}");
            assert_eq!(firsts.len(), report.lines.len());
            assert!(
                firsts.len() == game.current().count_moves().min(3) || report.lines[0].depth == 1,
                "{report:?}"
            );
        };
        if game.outcome().is_none() {
            check(&skill.search(
                &mut searcher(),
                &game,
                &limits,
                &Signals::default(),
                Some(&mut |report| check(report)),
            ));
        }
    }
}

/// The winner searches less and less, so it must go by what it has proven.
fn a_win_comes_with_its_line_and_only_draws_nearer<G: Shaped>() {
    let mut followed = 0;
    for seed in 0..12 {
        let (mut game, mut searchers) =
            (random_game::<G>(seed, Rules::Standard, 40), [searcher(), searcher()]);
        let mut promised = [0; 2];
        while game.outcome().is_none() {
            let mover = game.current().side_to_move();
            let (searcher, promised) = (&mut searchers[mover.index()], &mut promised[mover.index()]);
            let limits = if *promised > 0 { depth(1) } else { Limits { nodes: Some(3000), ..Limits::NONE } };
            let line = searcher.search_quietly(&game, &limits).best().clone();
            assert!(*promised == 0 || line.score > *promised, "{}: {line:?}", game.current().fen());
            followed += u32::from(*promised > 0);
            if score::is_decisive(line.score) {
                let end = line.moves.iter().fold(*game.current(), |position, &mv| position.after(mv));
                let result =
                    end.outcome(&[]).map(|outcome| score::of_outcome(outcome, mover, line.moves.len()));
                assert_eq!(result, Some(line.score), "{}: {line:?}", game.current().fen());
                *promised = line.score.max(0);
            }
            game.play(line.moves[0]);
        }
    }
    assert!(followed > 10);
}

fn a_network_survives_its_file_and_any_damage_is_refused<G: Shaped>() {
    let mut network = random_network::<G>(32);
    network.calibration.win[4] = 0.5;
    let bytes = network.to_bytes();
    assert!(Network::from_bytes(&bytes).unwrap() == network);
    for place in (0..20).chain([bytes.len() / 2, bytes.len() - 1]) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 2;
        assert!(
            Network::<G>::from_bytes(&damaged).is_err() && Network::<G>::from_bytes(&bytes[..place]).is_err()
        );
    }
}

/// A narrow layer as one `column` of several, with zeros in the others.
fn padded(layer: &Layer, column: usize, columns: usize) -> Layer {
    let block = |row: usize, place| if place == column { layer.blocks()[row] } else { Block::ZERO };
    Layer::from_fn(layer.blocks().len(), columns, block)
}

/// The stored samples pin the scores of one group of channels, and this carries that over to the others.
#[test]
fn a_group_of_channels_scores_the_same_in_any_place() {
    type Ataxx = crate::ataxx::Position;
    let newest = |place: usize| {
        let layer = |shape: crate::nnue::Shape| match shape.quantise(LANES, random_weight) {
            layer if shape.columns(96) == 1 => layer,
            layer => padded(&layer, place, 3),
        };
        AtaxxNetwork::Pooled(
            PooledNetwork::new(layers::shapes().into_list().into_iter().map(layer).collect()).into(),
        )
    };
    let of_scheme_three = |place: usize| {
        let [features, rows] = retired::rows_of(3);
        let block = |row: usize, column| {
            let is_used = column == if (features..features + 10).contains(&row) { 0 } else { place };
            Block(std::array::from_fn(|lane| (500.0 * random_weight(row, lane)) as i16 * i16::from(is_used)))
        };
        let bytes = Vec::from_iter(Layer::from_fn(rows, 3, block).to_bytes());
        Ataxx::read_layers(3, 96, &mut Cursor(&bytes)).unwrap()
    };
    let scores = |layers| {
        let mut evaluator = Evaluator::new(Arc::new(Network::uncalibrated(layers)), 1);
        let judge = |position: &Ataxx| {
            with_best_cpu!(|cpu| (
                evaluator.evaluate_afresh(cpu, position),
                evaluator.policy(cpu, &[*position])
            ))
        };
        random_game::<Ataxx>(1, Rules::Standard, 60).earlier().iter().map(judge).collect::<Vec<_>>()
    };
    for networks in [[0, 1, 2].map(newest), [0, 1, 2].map(of_scheme_three)] {
        let [first, second, third] = networks.map(scores);
        assert!(first.iter().any(|judged| judged.0 != first[0].0) && second == first && third == first);
    }
}

#[test]
fn a_null_move_leaves_the_accumulators_as_they_were() {
    let before = *random_game::<chess::Position>(2, Rules::Standard, 10).current();
    let mut after = before;
    after.play_null_move(Portable);
    let found = Evaluator::new(Arc::new(Network::built_in()), 2).evaluate(Portable, &[before, after]);
    assert_eq!(found, searcher().evaluate(&after));
}

#[test]
fn every_width_gives_the_same_score_even_on_a_full_board() {
    let full = format!("kNNNNNNN/PPPPPPPP/{}KNNNNNNN b", "NNNNNNNN/".repeat(5));
    let narrow = random_network::<chess::Position>(32).layers;
    for fen in [&full, "r1bqk2r/pp2pp1p/2np1np1/8/2P1P3/2P5/P1N2PPP/R1BQKB1R b"] {
        let scores = [1, 2, 4, 8].map(|columns| {
            let shapes = super::chess::network::shapes().into_list();
            let widened = narrow.each().into_iter().zip(shapes).map(|(layer, shape)| {
                let columns = shape.columns(columns * LANES);
                padded(layer, columns - 1, columns)
            });
            let mut searcher = Searcher::new(Arc::new(Network::uncalibrated(widened.collect())), 1).unwrap();
            searcher.evaluate(&chess::Position::from_fen(fen, Variant::STANDARD).unwrap())
        });
        assert_eq!(scores, [scores[0]; 4]);
    }
}
