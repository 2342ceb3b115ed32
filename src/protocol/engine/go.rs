//! From a `go` to its `bestmove`.

use std::time::Duration;

use anyhow::Result;

use crate::game::{Game, History};
use crate::protocol::adapter;
use crate::protocol::command::Go;
use crate::protocol::options::Settings;
use crate::protocol::output::{complain, note, say};
use crate::search::{Budget, Clock, Limits, Report, Searchable, Searcher, Signals, Skill};

/// Searches, and returns the last report with the `bestmove` once that may be given.
pub fn answer<G: Searchable>(
    searcher: &mut Searcher<G>,
    game: Result<&History<G>>,
    go: &Go,
    settings: &Settings,
    signals: &Signals,
) -> String {
    go.complaints.iter().for_each(complain);
    let Ok(game) = game.map_err(complain) else {
        signals.wait_for_release(go.infinite);
        return adapter::best_move(&[]);
    };
    let trace = |decision: String| {
        log::debug!("{decision}");
        if settings.debug {
            note(decision);
        }
    };
    let limits = limits(game.current(), go, settings);
    let Budget { soft, hard } = Budget::new(&limits, game.current().moves_to_plan_for());
    let spell = |limit: Option<Duration>| limit.map_or("none".to_owned(), |limit| format!("{limit:.1?}"));
    trace(format!("time: soft limit {}, hard limit {}", spell(soft), spell(hard)));

    let mut tell = |report: &Report<G::Move>| say(&info_lines(game, report));
    let skill = Skill::unseeded(settings.level);
    let report = searcher.search_with_skill(game, &limits, skill, signals, Some(&mut tell));
    trace(format!("time: used {:.1?}", report.elapsed));
    let last_info = info_lines(game, &report);
    if (go.is_endless() || signals.is_pondering()) && !signals.is_stopped() {
        say(&last_info);
        signals.wait_for_release(go.is_endless());
    }
    format!("{last_info}\n{}", adapter::best_move(&spell_line(game, &report.best().moves)))
}

fn limits<G: Game>(position: &G, go: &Go, settings: &Settings) -> Limits<G::Move> {
    let own = usize::from(position.side_to_move() == G::KIND.white_then_black()[1]);
    // Given only the opponent's clock, it is safer to go by that than to think for ever.
    let clock = go.times[own].or(go.times[1 - own]).map(|remaining| Clock {
        remaining,
        increment: go.increments[own].unwrap_or_default(),
        moves_to_go: go.moves_to_go,
    });
    let read_move = |text: &String| {
        position
            .parse_move(text)
            .map_err(|error| complain(format_args!("searchmoves {text:.20} is illegal: {error}")))
            .ok()
    };
    Limits {
        depth: go.depth,
        nodes: go.nodes,
        mate: go.mate,
        move_time: go.move_time,
        clock,
        overhead: settings.overhead,
        root_moves: go.search_moves.iter().filter_map(read_move).collect(),
        lines: settings.lines,
        ..Limits::NONE
    }
}

fn info_lines<G: Game>(game: &History<G>, report: &Report<G::Move>) -> String {
    let lines = (1..).zip(&report.lines);
    let lines =
        lines.map(|(number, line)| adapter::info(report, number, line, &spell_line(game, &line.moves)));
    lines.collect::<Vec<_>>().join("\n")
}

/// The search ends a line where the game does, but it also plays on in a chess draw that nobody has claimed.
fn spell_line<G: Game>(game: &History<G>, moves: &[G::Move]) -> Vec<String> {
    let length = if game.outcome().is_some() { 1 } else { moves.len() };
    let spell =
        |position: &mut G, &mv: &G::Move| Some(std::mem::replace(position, position.after(mv)).move_text(mv));
    moves.iter().take(length).scan(*game.current(), spell).collect()
}
