//! From a `go` to its `bestmove`.

use std::time::Duration;

use super::info::Reporter;
use super::{GameEngine, known};
use crate::chess;
use crate::game::{Game, GameKind};
use crate::protocol::adapter;
use crate::protocol::command::Go;
use crate::protocol::options::Settings;
use crate::protocol::output::{complain, note, say};
use crate::random::{Random, fresh_seed, random_stream};
use crate::search::{Budget, Clock, Limits, Report, Searchable, Signals, Skill, rating};

/// A move from the book is searched this deep, to give it a score and a reply to ponder on.
const BOOK_DEPTH: u32 = 6;

impl<G: Searchable> GameEngine<G> {
    /// Searches, and returns the last report with the `bestmove` once that may be given.
    pub(super) fn answer(&mut self, go: &Go, signals: &Signals) -> String {
        go.complaints.iter().for_each(complain);
        let Ok(game) = known(&self.game).map_err(complain) else {
            signals.wait_for_release(go.infinite);
            return adapter::best_move(&[]);
        };
        let (settings, mut random) = (&self.settings, random_stream(fresh_seed(), 0));
        let mut limits = limits(game.current(), go, settings);
        if let Some(mv) = self.book_move(game.current(), go, &mut random) {
            note("book move");
            (limits.root_moves, limits.depth) = (vec![mv], Some(BOOK_DEPTH));
        }
        let Budget { soft, hard } = Budget::new(&limits, game.current().moves_to_plan_for());
        let spell = |limit: Option<Duration>| limit.map_or("none".to_owned(), |limit| format!("{limit:.1?}"));
        trace(settings, format!("time: soft limit {}, hard limit {}", spell(soft), spell(hard)));

        let is_rated = settings.limits_strength && G::KIND == GameKind::Chess;
        let level = if is_rated { rating::level_for(settings.rating, &mut random) } else { settings.level };
        let skill = Skill { level, seed: fresh_seed() };
        let reporter =
            Reporter { game, network: self.searcher.network().clone(), shows_wdl: settings.shows_wdl };
        let mut tell = |report: &Report<G::Move>| say(&reporter.info(report));
        let report = self.searcher.search_with_skill(game, &limits, skill, signals, Some(&mut tell));
        trace(settings, format!("time: used {:.1?}", report.elapsed));
        self.tell_tablebase_faults();

        if (go.is_endless() || signals.is_pondering()) && !signals.is_stopped() {
            tell(&report);
            signals.wait_for_release(go.is_endless());
        }
        format!("{}\n{}", reporter.info(&report), adapter::best_move(&reporter.spell(&report.best().moves)))
    }

    /// The book is for playing, so any sign of analysis leaves it shut.
    fn book_move(&self, position: &G, go: &Go, random: &mut Random) -> Option<G::Move> {
        let is_analysis =
            go.is_endless() || go.mate.is_some() || !go.search_moves.is_empty() || self.settings.lines > 1;
        let book = self.book.as_ref().filter(|_| self.settings.uses_book && !is_analysis)?;
        let board = chess::Position::from_fen(&position.fen(), position.variant()).ok()?;
        let chosen = book
            .choose(&board, random)
            .map_err(|error| complain(format_args!("cannot read the book: {error}")));
        position.parse_move(&board.move_text(chosen.ok()??)).ok()
    }
}

fn trace(settings: &Settings, decision: String) {
    log::debug!("{decision}");
    if settings.debug {
        note(decision);
    }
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
