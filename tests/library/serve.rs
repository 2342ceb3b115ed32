use std::io::{self, ErrorKind, Read, Write};

use ambidex::{Engine, Game, GameKind, Limit, Rules, serve};

#[test]
fn the_protocol_and_the_library_search_alike() {
    for (greeting, kind) in [("uci", GameKind::Chess), ("uai", GameKind::Ataxx)] {
        let ((mut answers, output), mut text) = (io::pipe().unwrap(), String::new());
        serve(io::Cursor::new(format!("{greeting}\ngo depth 7\n")), output).unwrap();
        answers.read_to_string(&mut text).unwrap();

        let analysis = Engine::new().search(&Game::new(kind, Rules::Standard), Limit::Depth(7)).unwrap();
        assert!(text.contains(&format!(" nodes {} ", analysis.nodes)), "{text}");
        assert!(
            text.ends_with(&format!("bestmove {} ponder {}\n", analysis.best_move, analysis.line[1])),
            "{text}"
        );
    }
}

#[test]
fn an_output_that_fails_ends_an_endless_search_and_not_the_program() {
    let ((commands, mut input), (_, unread)) = (io::pipe().unwrap(), io::pipe().unwrap());
    input.write_all(b"go infinite\n").unwrap();
    assert_eq!(serve(commands, unread).unwrap_err().kind(), ErrorKind::BrokenPipe);
}
