use std::sync::Arc;

use super::annotate::remove_review;
use super::finding::{Effort, Question};
use super::judgement::{Decision, Mark, Performance};
use crate::game::{GameKind, Rules};
use crate::library::{Control, Engine, Game, Score};
use crate::record::pgn::{Reader, Record};

fn losing(offered: f64, loss: f64) -> Decision {
    Decision { offered, kept: offered - loss, centipawns: 0 }
}

fn accuracy(decisions: impl Iterator<Item = Decision>) -> Option<f64> {
    let mut performance = Performance::default();
    decisions.for_each(|decision| performance.add(decision, None));
    performance.accuracy()
}

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

#[test]
fn a_greater_loss_earns_a_worse_mark() {
    assert_eq!(
        [0.05, 0.07, 0.13, 0.21].map(|loss| losing(0.6, loss).mark()),
        [None, Some(Mark::Inaccuracy), Some(Mark::Mistake), Some(Mark::Blunder)]
    );
}

#[test]
fn accuracy_halves_with_each_twelve_points_of_typical_loss() {
    let of = |loss| accuracy([losing(0.5, loss); 10].into_iter()).map(f64::round);
    assert_eq!([0.0, 0.12, 0.24].map(of), [100.0, 50.0, 25.0].map(Some));
    assert_eq!(accuracy(std::iter::empty()), None);
}

#[test]
fn playing_on_in_a_lost_game_earns_less_than_holding_an_open_one() {
    let after_blunder =
        |offered| accuracy([losing(0.5, 0.5)].into_iter().chain([losing(offered, 0.0); 20])).unwrap();
    assert!(after_blunder(0.0) + 15.0 < after_blunder(0.5));
}

#[test]
fn removing_a_review_leaves_what_people_wrote() {
    for (reviewed, expected) in [
        (
            "1. f3 $2 $14 {[%eval -1.00] Ambidex: mistake (?), e4 was better. Oh [%clk 0:01:00]} (1. e4 {Ambidex: +0.30})",
            "1. f3 $14 {Oh [%clk 0:01:00]}",
        ),
        ("1. f3 $2 {[%eval #-3] Ambidex: mistake, e4 was better.}", "1. f3 $2"),
        (
            "1. f3 {Ambidex: mistake, e4 was better. Why: it hangs a pawn (Qxh2). Why not?}",
            "1. f3 {Why not?}",
        ),
        ("1. f3 (1. e4 {mine} e5 {Ambidex: #2})", "1. f3 (1. e4 {mine} e5 {Ambidex: #2})"),
    ] {
        let mut cleaned = record(reviewed);
        remove_review(&mut cleaned);
        assert_eq!(cleaned, record(expected));
    }
}

#[test]
fn a_game_that_the_loser_ends_is_over_only_after_that_move() {
    let fen = "ooooooo/ooooooo/ooooooo/ooooooo/ooooooo/ooooooo/ox1oooo x";
    let mut game = Game::from_fen(GameKind::Ataxx, Rules::Standard, fen).unwrap();
    game.play_strictly("c1").unwrap();
    let (game, mut engine) = (Arc::new(game), Engine::new());
    let scores = [0, 1].map(|ply| {
        let question =
            Question { game: game.clone(), ply, task: super::finding::Task::Search { mate: None } };
        question
            .answer(&mut engine, Effort::default().or_nodes(1000), &Control::new())
            .unwrap()
            .evaluation
            .score
    });
    assert_eq!(scores, [Score::Loss(1), Score::Win(0)]);
}
