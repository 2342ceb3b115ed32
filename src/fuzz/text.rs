//! The parsers of text. What one accepts must be usable, and what is written must read back.

use std::sync::Arc;

use crate::arena::journal::read_earlier;
use crate::arena::schedule::Schedule;
use crate::arena::standings::Standings;
use crate::arena::terms::Terms;
use crate::game::{GameKind, History, Variant};
use crate::nnue::Network;
use crate::protocol::adapter;
use crate::protocol::command::Command;
use crate::protocol::options::declarations;
use crate::record::pgn::Reader;
use crate::record::{Contents, Notation};
use crate::search::{Budget, Clock, Limits, Searchable, Searcher};
use crate::{Game, play};

/// That of the match in the seeds.
const FINGERPRINT: &str = "cf51b29c3d8f68fc";

/// Each line goes to the protocol, and to the prompt of the terminal game.
pub fn commands(game: GameKind, text: &str, variant: Variant) {
    for line in text.lines() {
        let _ = play::command::Command::parse(line.trim(), game);
        match adapter::parse(line) {
            Some(Command::Position(Ok(position))) => drop(position.game(game, variant)),
            Some(Command::SetOption { value, .. }) => {
                declarations(game).iter().for_each(|option| drop(option.kind.read(&value)))
            }
            Some(Command::Go(go)) => {
                let (increment, moves_to_go) = (go.increments[0].unwrap_or_default(), go.moves_to_go);
                let clock = go.times[0].map(|remaining| Clock { remaining, increment, moves_to_go });
                let budget =
                    Budget::new(&Limits::<()> { clock, move_time: go.move_time, ..Limits::NONE }, 20);
                assert!(clock.is_none_or(|clock| budget.hard.is_some_and(|hard| hard <= clock.remaining)));
            }
            _ => {}
        }
    }
}

pub fn fen<G: Searchable>(text: &str, variant: Variant) {
    if let Ok(position) = G::from_fen(text, variant) {
        assert_eq!(G::from_fen(&position.fen(), variant), Ok(position));
        assert_searchable(&mut Searcher::new(Arc::new(Network::built_in()), 1).unwrap(), position);
    }
}

pub fn assert_searchable<G: Searchable>(searcher: &mut Searcher<G>, position: G) {
    let limits = Limits { nodes: Some(500), ..Limits::NONE };
    let report = searcher.search_quietly(&History::new(position), &limits);
    assert_eq!(report.best_move().is_some(), position.count_moves() > 0);
    report.best().moves.iter().fold(position, |position, &mv| {
        assert!(position.is_legal(mv));
        position.after(mv)
    });
}

/// A FEN, and then one move a line, for each of the three readers of moves.
pub fn moves<G: Notation>(text: &str, variant: Variant) {
    let mut lines = text.lines();
    let mut position = G::from_fen(lines.next().unwrap_or_default(), variant).unwrap_or(G::start(variant));
    for line in lines {
        if let Ok(mut game) = Game::from_fen(G::KIND, variant.rules, &position.fen())
            && let Ok(typed) = game.parse_move(line).map_err(|refusal| refusal.to_string())
        {
            game.play(typed).unwrap();
        }
        let before = position;
        for mv in [before.parse_move(line), before.read_move(line)].into_iter().flatten() {
            assert!(before.is_legal(mv));
            assert_eq!(before.read_move(&before.write_move(mv)), Ok(mv));
            position = before.after(mv);
        }
    }
}

pub fn epd<G: Notation>(bytes: &[u8], variant: Variant) {
    let Ok(Contents::Positions(entries)) = Contents::read(bytes) else { return };
    for entry in entries.flatten() {
        let operands = ["bm", "am", "dm", "id"].map(|opcode| entry.operands(opcode).unwrap_or_default());
        let _ = entry.warning();
        if let Ok(game) = entry.replay::<G>(variant) {
            let position = game.current();
            assert_eq!(entry.game(), Some(G::KIND));
            let mut moves = operands.iter().flatten().flat_map(|text| position.read_move(text));
            assert!(moves.all(|mv| position.is_legal(mv)));
        }
    }
}

pub fn pgn<G: Notation>(bytes: &[u8], variant: Variant) {
    let Ok(Contents::Games(records)) = Contents::read(bytes) else { return };
    for mut record in records.flatten() {
        let _ = record.game();
        let Ok((game, _)) = record.salvage::<G>(variant) else { continue };
        record.respell(game.start());
        let text = record.text(game.start());
        let reread = Reader::new(text.as_bytes()).map(|record| record?.replay::<G>(variant));
        assert_eq!(reread.collect::<Vec<_>>(), [Ok(game)], "{text}");
    }
}

pub fn match_file(bytes: &[u8]) {
    let schedule = Schedule::new(3, false, 10);
    let mut standings = Standings::new(&schedule, 3);
    let whole = read_earlier(bytes, GameKind::Chess, &Terms::of_fingerprint(FINGERPRINT), |game| {
        standings.add(&game)
    });
    assert!(whole.map_or(0, |kept| kept.length) <= bytes.len() as u64);
}
