use std::io::Read;

use ambidex::{Engine, Game, GameKind, Limit, Pgn, Rules};

fn only_game(bytes: &[u8]) -> Pgn {
    let [game] = Vec::from_iter(Pgn::read(bytes)).try_into().unwrap();
    game.unwrap()
}

#[test]
fn a_game_of_any_kind_reads_back_with_its_tags_and_comments() {
    for mut game in [
        Game::new(GameKind::Chess, Rules::Classroom),
        Game::new(GameKind::Ataxx, Rules::Standard),
        Game::chess960_start(3).unwrap(),
    ] {
        let mut engine = Engine::with_level(0, 1);
        for _ in 0..4 {
            game.play(engine.search(&game, Limit::Depth(1)).unwrap().best_move).unwrap();
        }
        let mut pgn = Pgn::new(game.clone());
        assert!(
            pgn.set_tag("Event", "\"Карпов\" ]")
                && pgn.set_tag("Result", "0-1")
                && !pgn.set_tag("fen", "8/8")
        );
        [(0, "before"), (2, "one"), (2, "} two"), (99, "after")]
            .into_iter()
            .for_each(|(plies, text)| pgn.add_comment(plies, text));

        let read = only_game(pgn.to_string().as_bytes());
        assert_eq!((read.game(), read.result()), (&game, "0-1"));
        assert!(
            read.tags().count() == pgn.tags().count()
                && pgn.tags().all(|(name, value)| read.tag(name) == Some(value))
        );
        assert_eq!(
            [0, 1, 2, 4].map(|plies| Vec::from_iter(read.comments(plies)).join("|")),
            ["before", "", "one|) two", "after"]
        );
    }
}

#[test]
fn a_new_result_replaces_the_one_that_ends_the_moves() {
    let mut pgn = only_game(b"1. e4 (1. d4 $1) 1-0");
    pgn.set_tag("Result", "1/2-1/2");
    assert!(pgn.to_string().ends_with("[Result \"1/2-1/2\"]\n\n1. e4 ( 1. d4 $1 ) 1/2-1/2\n\n"));
}

#[test]
fn a_broken_game_is_named_by_its_line_and_the_next_is_read() {
    let text = "[Event \"a\"]\n1. e5 *\n\n[Rules \"house\"]\n*\n\n[Event \"c\"]\n1. b6 *";
    let read = Pgn::read(text.as_bytes())
        .map(|game| game.map(|game| game.game().kind()).map_err(|error| error.line));
    assert_eq!(Vec::from_iter(read), [Err(2), Err(4), Ok(GameKind::Ataxx)]);
}

#[test]
fn names_keep_their_letters_in_any_encoding_and_in_files_that_were_joined() {
    use encoding_rs::{KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
    let names = [
        ("Карпов", WINDOWS_1251),
        ("Šimák – Ÿ", WINDOWS_1252),
        ("Ljubojević", UTF_8),
        ("±", WINDOWS_1252),
        ("José", WINDOWS_1252),
        ("Ботвинник, Михаил", KOI8_R),
        ("はぶ よしはる", SHIFT_JIS),
    ];
    let games = names.map(|(name, encoding)| {
        encoding.encode(&format!("[White \"{name}\"]\r\n\r\n1. e4 *\r\n\r\n")).0.into_owned()
    });
    let read = Vec::from_iter(
        Pgn::read("\u{feff}\n\n".as_bytes().chain(&games.concat()[..]))
            .map(|game| game.unwrap().tag("White").unwrap().to_owned()),
    );
    assert_eq!(read, names.map(|(name, _)| name));
}

#[test]
fn a_letter_far_into_a_file_is_read_as_well_as_an_early_one() {
    let bytes = [&b"[Event \"a\"]\n1. e4 *\n".repeat(5000)[..], b"[White \"M\xFCller\"]\n1. e4 *"].concat();
    assert_eq!(Pgn::read(&bytes[..]).last().unwrap().unwrap().tag("White"), Some("Müller"));
}
