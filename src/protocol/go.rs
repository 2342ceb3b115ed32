//! From a `go` to its `bestmove`.

use std::time::Duration;

use super::adapter;
use super::client::Client;
use super::command::Go;
use super::configure::Setup;
use super::options::Settings;
use crate::library::{Analysis, Control, Game, Limit, Line, Search, SearchError};
use crate::search::{Budget, Clock};

/// A move from the book is searched this deep, to give it a score and a reply to ponder on.
const BOOK_DEPTH: u32 = 6;

/// Searches, and returns the last report with the `bestmove` once that may be given.
pub fn answer(setup: &mut Setup, game: &Game, go: &Go, control: &Control, client: &Client) -> String {
    let settings = setup.settings;
    let trace = |decision: String| {
        log::debug!("{decision}");
        if settings.debug {
            client.note(decision);
        }
    };
    let search = from_book(search_for(game, go, &settings, client), setup, game, go, client);
    let Budget { soft, hard } = search.budget(game);
    let spell = |limit: Option<Duration>| limit.map_or("none".to_owned(), |limit| format!("{limit:.1?}"));
    trace(format!("time: soft limit {}, hard limit {}", spell(soft), spell(hard)));

    // In a chess draw that nobody has claimed the engine still moves, but it expects no play to follow.
    let longest_line = if game.outcome().is_some() { 1 } else { usize::MAX };
    let info = |analysis: &Analysis| adapter::info(analysis, longest_line, settings.shows_wdl);
    setup.engine.set_level(settings.level);
    setup.engine.set_rating(settings.limits_strength.then_some(settings.rating));
    let search = search.controlled_by(control).on_progress(|analysis| client.say(&info(analysis)));
    let (report, mut moves) = match setup.engine.search(game, search) {
        Ok(analysis) => {
            trace(format!("time: used {:.1?}", analysis.elapsed));
            if let Some(moves) = go.mate.filter(|_| analysis.is_win_ruled_out) {
                client.note(format_args!("there is no mate in {moves}"));
            }
            (info(&analysis), analysis.line)
        }
        Err(SearchError::GameOver) => {
            (adapter::result(&Line::at_end_of(game), settings.shows_wdl), Vec::new())
        }
        Err(error) => (adapter::info_string(&format!("error: {error}")), Vec::new()),
    };
    setup.tell_tablebase_faults(client);

    if (go.is_endless() || control.is_pondering()) && !control.is_stopped() {
        client.say(&report);
        control.wait_for_release(go.is_endless());
    }
    moves.truncate(longest_line);
    format!("{report}\n{}", adapter::best_move(&moves))
}

fn search_for<'a>(game: &Game, go: &Go, settings: &Settings, client: &Client) -> Search<'a> {
    let own = usize::from(game.side_to_move() == game.kind().white_then_black()[1]);
    // Given only the opponent's clock, it is safer to go by that than to think for ever.
    let clock = go.times[own].or(go.times[1 - own]).map(|remaining| Clock {
        remaining,
        increment: go.increments[own].unwrap_or_default(),
        moves_to_go: go.moves_to_go,
    });
    let limits = [
        go.depth.map(Limit::Depth),
        go.nodes.map(Limit::Nodes),
        go.mate.map(Limit::Mate),
        go.move_time.map(Limit::Time),
        clock.map(Limit::Clock),
    ];
    let read_move = |text: &String| {
        let complain = |error| client.complain(format_args!("searchmoves {text:.20} is illegal: {error}"));
        game.parse_strictly(text).map_err(complain).ok()
    };
    let search = limits.into_iter().flatten().fold(Search::new(), Search::limit);
    search
        .among(go.search_moves.iter().filter_map(read_move))
        .lines(settings.lines)
        .move_overhead(settings.overhead)
        .playing_on()
        .on_this_thread()
}

/// The book is for playing, so any sign of analysis leaves it shut.
fn from_book<'a>(search: Search<'a>, setup: &Setup, game: &Game, go: &Go, client: &Client) -> Search<'a> {
    let is_analysis =
        go.is_endless() || go.mate.is_some() || !go.search_moves.is_empty() || setup.settings.lines > 1;
    if is_analysis || setup.settings.is_analysing || !setup.settings.uses_book {
        return search;
    }
    match setup.engine.book_move(game) {
        Ok(Some(mv)) => {
            client.note("book move");
            search.among([mv]).limit(Limit::Depth(BOOK_DEPTH))
        }
        Ok(None) => search,
        Err(error) => {
            client.complain(format_args!("cannot read the book: {error}"));
            search
        }
    }
}
