use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use ambidex::{
    Board, Clock, Control, Engine, Game, GameKind, Limit, Network, Piece, Rules, Score, Search, SearchError,
};

const KINDS: [GameKind; 2] = [GameKind::Chess, GameKind::Ataxx];

fn start(kind: GameKind) -> Game {
    Game::new(kind, Rules::Standard)
}

fn chess(fen: &str) -> Game {
    Game::from_fen(GameKind::Chess, Rules::Standard, fen).unwrap()
}

#[test]
fn the_first_limit_that_is_reached_ends_a_search() {
    for kind in KINDS {
        let search = |depth, nodes| {
            let search = Search::from(Limit::Depth(depth)).limit(Limit::Nodes(nodes));
            Engine::new().search(&start(kind), search).unwrap()
        };
        assert_eq!((search(3, 1 << 40).depth, search(100, 5000).nodes), (3, 5000));
    }
}

#[test]
fn any_clock_gives_a_legal_move() {
    let (game, mut engine) = (start(GameKind::Chess), Engine::new());
    for time in [Duration::ZERO, Duration::from_millis(50), Duration::MAX] {
        for moves_to_go in [None, Some(0), Some(u32::MAX)] {
            let clock = Limit::Clock(Clock { remaining: time, increment: time, moves_to_go });
            let search =
                Search::from(clock).limit(Limit::Time(time)).limit(Limit::Depth(7)).move_overhead(time);
            assert!(game.legal_moves().contains(&engine.search(&game, search).unwrap().best_move));
        }
    }
}

#[test]
fn a_clock_alone_ends_a_search() {
    let clock = Clock { remaining: Duration::from_millis(200), ..Clock::default() };
    assert!(Engine::new().search(&start(GameKind::Chess), Limit::Clock(clock)).unwrap().depth < 100);
}

#[test]
fn several_lines_start_with_different_moves_among_those_asked_for() {
    for kind in KINDS {
        let (game, mut engine) = (start(kind), Engine::new());
        let allowed = &game.legal_moves()[2..5];
        let analysis =
            engine.search(&game, Search::from(Limit::Depth(4)).lines(9).among(allowed.to_vec())).unwrap();
        assert_eq!(analysis.lines.len(), 3);
        assert!(allowed.iter().all(|&mv| analysis.lines.iter().any(|line| line.moves[0] == mv)));
        assert_eq!((&analysis.lines[0].moves, analysis.lines[0].score), (&analysis.line, analysis.score));
    }
    let foreign = start(GameKind::Ataxx).legal_moves()[0];
    let refused = Engine::new().search(&start(GameKind::Chess), Search::new().among([foreign]));
    assert!(matches!(refused, Err(SearchError::IllegalMove(mv)) if mv == foreign));
}

#[test]
fn another_thread_stops_a_search_on_several_threads() {
    for kind in KINDS {
        let (control, mut engine, (sender, depths)) = (Control::new(), Engine::new(), mpsc::channel());
        engine.set_threads(2).unwrap();
        engine.set_hash(2).unwrap();
        let search = Search::new()
            .controlled_by(&control)
            .on_progress(move |analysis| sender.send(analysis.depth).unwrap());
        let thinking = thread::spawn(move || engine.search(&start(kind), search).unwrap());
        assert!(depths.iter().any(|depth| depth == 5));
        control.stop();
        assert!((5..100).contains(&thinking.join().unwrap().depth));
    }
}

#[test]
#[should_panic(expected = "the caller's own fault")]
fn a_panic_in_the_progress_ends_an_endless_search_on_several_threads() {
    let mut engine = Engine::new();
    engine.set_threads(2).unwrap();
    let _ = engine
        .search(&start(GameKind::Chess), Search::new().on_progress(|_| panic!("the caller's own fault")));
}

#[test]
fn the_same_search_gives_an_equal_analysis() {
    let search = |depth| Engine::new().search(&start(GameKind::Ataxx), Limit::Depth(depth)).unwrap();
    assert!(search(5) == search(5) && search(5) != search(4));
}

#[test]
fn a_pondering_search_heeds_its_time_only_after_the_hit() {
    let control = Control::pondering();
    let hit_at_depth_8 = |analysis: &ambidex::Analysis| {
        if analysis.depth == 8 {
            control.ponder_hit();
        }
    };
    let search =
        Search::from(Limit::Time(Duration::ZERO)).controlled_by(&control).on_progress(hit_at_depth_8);
    assert!((8..=9).contains(&Engine::new().search(&start(GameKind::Chess), search).unwrap().depth));
}

#[test]
fn a_search_can_stay_on_the_calling_thread() {
    let caller = thread::Builder::new().stack_size(8 << 20).spawn(|| {
        let mut threads = Vec::new();
        let search = Search::from(Limit::Depth(4))
            .on_this_thread()
            .on_progress(|_| threads.push(thread::current().id()));
        Engine::new().search(&start(GameKind::Chess), search).unwrap();
        assert_eq!(threads, [thread::current().id(); 3]);
    });
    caller.unwrap().join().unwrap();
}

#[test]
fn a_setting_that_cannot_be_had_is_refused_before_and_after_the_first_search() {
    let (game, mut engine) = (start(GameKind::Ataxx), Engine::new());
    let mut nodes = Vec::new();
    for _ in 0..2 {
        assert!([0, 1 << 20, usize::MAX].iter().all(|&megabytes| engine.set_hash(megabytes).is_err()));
        assert!([0, 1025, usize::MAX].iter().all(|&threads| engine.set_threads(threads).is_err()));
        assert!(engine.set_book(Some(file!().as_ref())).is_err());
        engine.clear();
        nodes.push(engine.search(&game, Limit::Depth(6)).unwrap().nodes);
    }
    assert_eq!(nodes, [Engine::new().search(&game, Limit::Depth(6)).unwrap().nodes; 2]);
}

#[test]
fn a_network_stays_with_its_game_while_the_engine_plays_the_other() {
    let (game, mut engine) = (chess("4k3/8/8/8/8/8/8/Q3K3"), Engine::new());
    engine.set_network(
        Network::from_bytes(GameKind::Chess, include_bytes!("../samples/v1/chess.net")).unwrap(),
    );
    for _ in 0..2 {
        assert_eq!(engine.evaluate(&game).unwrap().raw, -29);
        engine.search(&start(GameKind::Ataxx), Limit::Depth(2)).unwrap();
    }
    assert!(Network::from_bytes(GameKind::Ataxx, b"AMBX-NET").is_err());
}

#[test]
fn a_draw_that_could_be_claimed_is_searched_only_on_request() {
    let (mut game, mut engine) = (chess("7k/8/8/8/8/8/R7/4K3 w - - 100 90"), Engine::new());
    assert!(matches!(engine.search(&game, Limit::Depth(2)), Err(SearchError::GameOver)));
    let mv = engine.search(&game, Search::from(Limit::Depth(2)).playing_on()).unwrap().best_move;
    assert!(game.play(mv).is_err() && game.play_on(mv).is_ok());
}

#[test]
fn a_mate_is_found_by_its_length() {
    let analysis = Engine::new().search(&chess("7k/8/8/8/8/8/R7/1R2K3 w"), Limit::Mate(2)).unwrap();
    assert_eq!((analysis.score, analysis.lines[0].wdl.win), (Score::Win(2), 1000));
}

#[test]
fn a_last_move_that_loses_is_not_shown_as_a_finished_game() {
    let fen = "ooooooo/ooooooo/ooooooo/ooooooo/ooooooo/ooooooo/ox1oooo x";
    let game = Game::from_fen(GameKind::Ataxx, Rules::Standard, fen).unwrap();
    assert_eq!(Engine::new().search(&game, Limit::Depth(1)).unwrap().score, Score::Loss(1));
}

#[test]
fn every_start_of_chess960_has_its_number() {
    assert_eq!(Game::chess960_start(518).unwrap().to_string(), start(GameKind::Chess).to_string());
    assert!(Game::chess960_start(0).unwrap().fen().starts_with("bbqnnrkr/"));
    assert!((0..960).all(|number| Game::chess960_start(number).unwrap().is_chess960()));
    assert_eq!(Game::chess960_start(960), None);
}

#[test]
fn a_folder_without_tablebases_is_told_of_once() {
    let mut engine = Engine::new();
    assert_eq!(engine.set_tablebases(Some("src".as_ref())), 0);
    assert_eq!(engine.take_tablebase_faults(), ["src: it holds no Syzygy table"]);
    assert!(engine.take_tablebase_faults().is_empty());
}

#[test]
fn a_checked_move_changes_the_board_only_if_it_is_legal() {
    let squares = || (0..64).filter_map(|index| ambidex::Square::new(index % 8, index / 8));
    let before = Board::from_fen("r3k3/1P6/8/3q4/4P3/8/6p1/R3K1N1").unwrap();
    for (from, to) in squares().flat_map(|from| squares().map(move |to| (from, to))) {
        let mut board = before.clone();
        let tried = board.try_move(from, to);
        assert_eq!(tried, before.check_move(from, to).map(|()| before.get(to)));
        assert_eq!(board == before, tried.is_err());
    }
    let (mut board, a8) = (before, "a8".parse().unwrap());
    board.try_move("b7".parse().unwrap(), a8).unwrap();
    assert_eq!(board.get(a8), Some(Piece::WhiteQueen));
}
