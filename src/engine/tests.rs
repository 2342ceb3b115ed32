use std::sync::Arc;

use super::ataxx::network::pooled::PooledNetwork;
use super::ataxx::network::{AtaxxNetwork, layers, retired};
use crate::chess;
use crate::game::conformance::{Varied, for_both_games, for_random_games, positions, random_game};
use crate::game::{Game, History, Rules, Variant, mix};
use crate::nnue::{Evaluable, Evaluator, Layer, Network, Shape};
use crate::search::{Bound, Limits, Report, Searchable, Searcher, score};
use crate::simd::{Block, LANES, Level, Portable, with_best_cpu};
use crate::storage::Cursor;

for_both_games!(
    the_incremental_evaluation_equals_a_fresh_portable_one,
    every_cpu_level_searches_the_same_tree,
    a_line_is_legal_and_stops_where_the_game_ends,
    a_node_limit_is_exact,
    several_lines_come_best_first_and_differ,
    a_network_survives_its_file_and_any_damage_is_refused,
);

fn searcher<G: Searchable>() -> Searcher<G> {
    Searcher::new(Arc::new(Network::built_in()), 1).unwrap()
}

fn depth<M>(depth: u32) -> Limits<M> {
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
        searcher.set_threads(1 + game.moves().len() % 2).unwrap();
        let report = searcher.search_quietly(&game, &depth(6));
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
    let lines = searcher()
        .search_quietly(&random_game::<G>(5, Rules::Standard, 6), &Limits { lines: 3, ..depth(6) })
        .lines;
    assert!(lines.len() == 3 && lines.is_sorted_by_key(|line| -line.score));
    assert!((0..3).all(|index| lines[index].moves[0] != lines[(index + 1) % 3].moves[0]));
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

fn search_chess(fen: &str, rules: Rules, moves: &str) -> (String, i32) {
    let mut game = History::new(chess::Position::from_fen(fen, rules.into()).unwrap());
    moves.split_whitespace().for_each(|text| game.play(game.current().parse_move(text).unwrap()));
    let report = searcher().search_quietly(&game, &depth(10));
    (game.current().move_text(report.best_move().unwrap()), report.best().score)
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

#[test]
fn a_mate_is_found_at_its_distance() {
    let found = search_chess("7k/8/8/8/8/8/R7/1R2K3 w", Rules::Standard, "");
    assert_eq!(found.1, score::win_at(3));
}

#[test]
fn a_bare_king_is_mated_without_tables() {
    for army in ["Q3K3", "R3K3", "2B1KB2", "1N2KB2", "1NB1K3"] {
        let fen = format!("8/8/8/3k4/8/8/8/{army} w");
        let mut game = History::new(chess::Position::from_fen(&fen, Variant::STANDARD).unwrap());
        let (mut searcher, limits) = (searcher(), Limits { nodes: Some(20_000), ..Limits::NONE });
        while game.outcome().is_none() {
            game.play(searcher.search_quietly(&game, &limits).best_move().unwrap());
        }
        assert_eq!(game.outcome().unwrap().winner, Some(chess::WHITE), "{army}");
    }
}

#[test]
fn bishop_and_knight_mate_in_the_moves_that_they_announce_if_the_fifty_allow_it() {
    let at_clock = |clock| format!("8/8/N7/2K5/5k2/8/5B2/8 w - - {clock} 60");
    let mut game = History::new(chess::Position::from_fen(&at_clock(47), Variant::STANDARD).unwrap());
    let mut searcher = searcher();
    for plies in (1..=53).rev() {
        let report = searcher.search_quietly(&game, &depth(16));
        assert_eq!(report.best().score.abs(), score::win_at(plies), "{}", game.current().fen());
        game.play(report.best_move().unwrap());
    }
    assert_eq!(game.outcome().unwrap().winner, Some(chess::WHITE));
    assert_eq!(search_chess(&at_clock(48), Rules::Standard, "").1, score::DRAW);
}

#[test]
fn a_solved_mate_comes_with_its_whole_line() {
    for (fen, plies) in [("2k5/8/3B4/8/8/8/7K/1B6 w", 27), ("8/8/8/3k4/8/8/8/R3K3 b", 28)] {
        let mut game = History::new(chess::Position::from_fen(fen, Variant::STANDARD).unwrap());
        let report = searcher().search_quietly(&game, &depth(4));
        assert_eq!((report.best().score.abs(), report.best().moves.len()), (score::win_at(plies), plies));
        report.best().moves.iter().for_each(|&mv| game.play(mv));
        assert_eq!(game.outcome().unwrap().winner, Some(chess::WHITE), "{fen}");
    }
}

#[test]
fn no_queen_is_given_up_for_a_solved_mate() {
    assert_ne!(search_chess("8/8/8/3k4/8/8/8/RQ2K3 w", Rules::Standard, "").0, "b1e4");
    assert_eq!(search_chess("8/P7/8/8/5k2/8/8/K7 w", Rules::Standard, "").0, "a7a8q");
}

#[test]
fn a_perpetual_check_saves_a_lost_game() {
    let found = search_chess("6k1/6p1/8/7Q/8/8/qr3PPP/1r3BK1 w", Rules::Standard, "");
    assert_eq!(found, ("h5e8".to_owned(), score::DRAW));
}

#[test]
fn a_position_from_before_the_root_draws_only_on_its_third_occurrence() {
    let fen = "7k/8/8/8/8/8/1Q6/1R2K3 b";
    assert!(search_chess(fen, Rules::Standard, "h8g8 b2b3 g8h8 b3b2").1 < -500);
    let third = search_chess(fen, Rules::Standard, &"h8g8 b2b3 g8h8 b3b2 ".repeat(2));
    assert_eq!(third, ("h8g8".to_owned(), score::DRAW));
}

#[test]
fn in_classroom_chess_a_king_is_taken_even_from_check() {
    assert_eq!(
        search_chess("k3r3/8/8/8/8/8/8/R3K3 w", Rules::Classroom, ""),
        ("a1a8".to_owned(), score::win_at(1))
    );
}

#[test]
fn a_search_for_a_mate_sees_one_by_zugzwang_and_gives_up_where_there_is_none() {
    let search = |fen, mate| {
        let game = History::new(chess::Position::from_fen(fen, Variant::STANDARD).unwrap());
        let report = searcher().search_quietly(&game, &Limits { mate: Some(mate), ..Limits::NONE });
        (game.current().move_text(report.best_move().unwrap()), score::moves_to_win(report.best().score))
    };
    assert_eq!(search("5Kbk/6pp/6P1/8/8/8/8/7R w", 3), ("h1h6".to_owned(), Some(2)));
    assert_eq!(search(chess::Position::START_FEN, 2).1, None);
}

#[test]
fn a_search_that_is_cut_short_claims_no_loss_that_a_whole_iteration_has_not_shown() {
    let game =
        History::new(chess::Position::from_fen("8/8/8/3k4/8/8/R7/1R2K3 b", Variant::STANDARD).unwrap());
    for nodes in (1..60).map(|step| 2000 * step) {
        let cut =
            searcher().search_quietly(&game, &Limits { nodes: Some(nodes), ..Limits::NONE }).best().clone();
        assert_ne!(cut.bound, Bound::Upper);
        if score::is_loss(cut.score) {
            assert_eq!(cut.score, searcher().search_quietly(&game, &depth(cut.depth as u32)).best().score);
        }
    }
}
