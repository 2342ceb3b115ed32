//! PGN and EPD as people save them.

use crate::chess::Position;
use crate::game::{Game, History, Variant};
use crate::record::pgn::Token;
use crate::record::{Contents, Notation, RecordError};

const PAWN: &str = "4k3/8/8/8/8/8/3P4/4K3 w - - 0 1";

/// For each game: `FEN` if it has one, its moves, its result and the lines of its warnings; or the line of its error.
fn read(text: &str) -> Vec<String> {
    let describe = |game: History<Position>, result: &str, warnings: Vec<RecordError>| {
        let start = (game.start().fen() != Position::START_FEN).then(|| "FEN".to_owned());
        let moves = game.earlier().iter().zip(game.moves()).map(|(position, &mv)| position.write_move(mv));
        let warnings = warnings.iter().map(|warning| format!("warning {}", warning.line));
        Vec::from_iter(start.into_iter().chain(moves).chain([result.to_owned()]).chain(warnings)).join(" ")
    };
    let games: Vec<Result<String, RecordError>> = match Contents::read(text.as_bytes()).unwrap() {
        Contents::Games(records) => Vec::from_iter(records.map(|record| {
            let record = record?;
            record
                .salvage(Variant::STANDARD)
                .map(|(game, warnings)| describe(game, record.result(), warnings))
        })),
        Contents::Positions(lines) => Vec::from_iter(lines.map(|line| {
            let line = line?;
            Ok(describe(line.replay(Variant::STANDARD)?, "*", Vec::from_iter(line.warning())))
        })),
    };
    games.into_iter().map(|game| game.unwrap_or_else(|error| format!("error {}", error.line))).collect()
}

#[track_caller]
fn assert_read(cases: &[(&str, &[&str])]) {
    for (text, games) in cases {
        assert_eq!(read(&text.replace("PAWN", PAWN)), *games, "{text}");
    }
}

#[test]
fn a_sign_is_no_part_of_its_move() {
    for sign in [
        "±", "!?⩲", "=", "+-", "+−", "-/+", "+=", "∞", "N", "!N", "TN", "□", "‼", "=/∞", "→", "☺", "$14", ",",
    ] {
        for space in ["", " "] {
            assert_eq!(
                read(&format!("1. d4 d5 2. Nc3{space}{sign} e6{space}{sign}*")),
                ["d4 d5 Nc3 e6 *"],
                "{sign}"
            );
        }
    }
    let Ok(Contents::Games(mut games)) = Contents::read("1. e4!?±".as_bytes()) else { panic!() };
    assert_eq!(games.next().unwrap().unwrap().tokens[1..], [Token::Glyph(5), Token::Glyph(16)]);
    for promotion in ["a8N", "a8=N", "a7a8N", "a8(N)", "a8/N", "a8=N!N"] {
        assert_eq!(read(&format!("[FEN \"4k3/P7/8/8/8/8/7P/4K3 w\"] 1. {promotion}")), ["FEN a8=N *"]);
    }
}

#[test]
fn a_tag_may_lack_its_quotes_or_span_lines() {
    for tag in [
        "[FEN PAWN]",
        "[FEN 'PAWN']",
        "[FEN \"PAWN]",
        "[FEN \"PAWN\"",
        "[FEN \"PAWN\r\"]",
        "[FEN\n\"PAWN\"\n]",
        "[FEN \"4k3/8/8/8/8/8/3P4/4K3\nw - - 0 1\"]",
        "[Site \"a\"] [FEN\n\"PAWN\"]",
        "[FEN \"PAWN\"] stray words",
    ] {
        assert_read(&[(&format!("[White A]\n{tag}\n[Result \"*\"]\n\n1. d4 *"), &["FEN d4 *"])]);
    }
}

#[test]
fn each_game_ends_where_its_writer_meant() {
    assert_read(&[
        ("[FEN \"PAWN\"]\n\n[FEN \"PAWN\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"]", &["FEN *"; 3]),
        ("[White \"A\"]\n\n[FEN \"PAWN\"]\n\n[Black \"B\"]\n\n1. d4", &["FEN d4 *"]),
        ("1 e4 e5\n1 d4 d5\n1 c4 c5 1. f4\n1.g3", &["e4 e5 *", "d4 d5 *", "c4 c5 *", "f4 *", "g3 *"]),
        ("[FEN \"PAWN\"]\n1. d4 Kd8\n1. d3 Ke7", &["FEN d4 Kd8 *", "FEN d3 Ke7 *"]),
        ("[White \"A\"]\n1. e4 {a}\n1. ... e5 2. d4 {b} 2. d5", &["e4 e5 d4 d5 *"]),
        ("1. f3 e5 2. g4 Qh4#0-1 1. e4 *", &["f3 e5 g4 Qh4# 0-1", "e4 *"]),
        ("[Openings]\n\n[Event \"a\"]\n1. e4 [%clk 1:00] e5 *\n\nB20 Sicilian", &["e4 e5 *"]),
    ]);
}

#[test]
fn numbers_that_go_back_add_no_moves_in_silence() {
    assert_read(&[
        ("1. e4 e5 2. Nf3 Nc6\n2. Nc3 Nf6", &["e4 e5 Nf3 Nc6 *", "error 2"]),
        ("[White \"A\"] 1. e4 e5 2. Nf3 Nc6 1. d4 exd4 1-0", &["e4 e5 Nf3 Nc6 d4 exd4 1-0 warning 1"]),
        ("1. e4 e5 22. Nf3 Nc6\n3. d4", &["e4 e5 Nf3 Nc6 d4 *"]),
        ("[White \"A\"]\nMate in 2\ne4 e5 2. d4", &["e4 e5 d4 *"]),
    ]);
}

#[test]
fn remarks_and_tags_around_a_game_leave_it_whole() {
    assert_read(&[
        ("1. e4 1-0 (Black lost on time)\n\n[White \"B\"]\n1. d4 0-1(time)", &["e4 1-0", "d4 0-1"]),
        ("[White \"A\"]\n1. e4\n[Date \"2020\"]\n1. d4", &["e4 *", "d4 *"]),
        ("[FEN \"PAWN\"]\n\n[Event \"a\"]\n1. d4", &["FEN * warning 1", "d4 *"]),
        ("1. e4 e5 2. Nf3 Black resigns in view of 2... Nc6 Bb5", &["e4 e5 Nf3 1-0"]),
        ("1. e4 e5 2. Qh5 mate threatened, draw offered", &["e4 e5 Qh5 *"]),
        ("1. e4 $300 a6 2. e5 d5 3. exd6ep", &["e4 a6 e5 d5 exd6 *"]),
        ("[FEN \"PAWN\"] 1. Re2 Rd7", &["FEN Ke2 Kd7 *"]),
        ("[White to move]\nPAWN", &["FEN *"]),
    ]);
}

#[test]
fn the_rest_of_a_broken_game_is_no_game_from_the_usual_start() {
    assert_read(&[
        ("[FEN \"PAWN\n[Result \"*\"]\n\n1. d4 *\n\n[White \"B\"]\n1. c4", &["error 1", "c4 *"]),
        ("[FEN \"PAWN\"] e4\n[Result \"*\"]\n1. d4 *", &["error 2"]),
        ("[FEN \"PAWN\"]\n1. Kd1 Kd8 1-0 2. d4 *", &["FEN Kd1 Kd8 1-0", "error 2"]),
        ("[FEN \"PAWN\"]\n1. Kd1 Kd8 1-0 d4 *", &["FEN Kd1 Kd8 1-0", "error 2"]),
    ]);
}

#[test]
fn an_open_comment_takes_no_game_in_silence() {
    assert_read(&[
        (
            "1. e4 1-0 {won\n\n[White \"C\"]\n\n1. d4 {a} 0-1\n\n[White \"E\"]\n1. c4 *",
            &["e4 1-0", "d4 0-1", "c4 *"],
        ),
        ("1. e4 1-0 {won\n1. d4 0-1", &["e4 1-0 warning 1"]),
        ("1. e4 {as in\n[Event \"b\"]\nlast year} e5 *", &["e4 e5 *"]),
    ]);
}

#[test]
fn the_moves_before_a_bad_one_count() {
    assert_read(&[
        ("1. e4 e5\n2. Ke3 Nc6 1-0", &["e4 e5 1-0 warning 2"]),
        ("1. e4 -- 2. d4 *", &["e4 * warning 1"]),
        ("1. e5 *", &["error 1"]),
    ]);
}

#[test]
fn a_result_may_be_spelled_out() {
    for (ending, result) in [
        ("1 - 0", "1-0"),
        ("½ – ½", "1/2-1/2"),
        ("0:1.", "0-1"),
        ("Black resigns", "1-0"),
        ("White forfeits on time", "0-1"),
        ("and White wins.", "1-0"),
        ("4. Resigns", "0-1"),
        ("Draw agreed 1/2 - 1/2", "1/2-1/2"),
        ("0-0", "*"),
    ] {
        let game = format!("e4 e5 Nf3 Nf6 Bc4 Bc5 {result}");
        assert_read(&[(&format!("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 {ending}\n\n1. d4"), &[&game, "d4 *"])]);
    }
    assert_read(&[
        ("[Result \"0-0\"] 1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0", &["e4 e5 Nf3 Nf6 Bc4 Bc5 O-O *"]),
        ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0", &["e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O *"]),
        ("1. e4 draw offered e5", &["e4 e5 *"]),
        ("[Result \"1-0\"] 1. e4 0-1", &["e4 1-0 warning 1"]),
    ]);
}

#[test]
fn the_pieces_may_have_their_letters_of_another_language() {
    for letters in [["S", "L", "D"], ["C", "F", "D"], ["C", "A", "D"], ["P", "L", "D"], ["К", "С", "Ф"]] {
        let [knight, bishop, queen] = letters;
        let text = format!("1. d4 {knight}f6 2. c4 e6 3. {knight}c3 {bishop}b4 4. {queen}c2");
        assert_eq!(read(&text), ["d4 Nf6 c4 e6 Nc3 Bb4 Qc2 *"], "{text}");
    }
    assert_read(&[
        ("1. e4 e5 2. Re2 Df6", &["e4 e5 Ke2 Qf6 *"]),
        ("1. d3 c5 2. Dd2 c4 3. Db4 e6 4. Dxc4", &["d3 c5 Qd2 c4 Qb4 e6 Qxc4 *"]),
        ("1. e4 d5 2. Nf3 Dxe4", &["e4 d5 Nf3 dxe4 *"]),
    ]);
}

#[test]
fn chess_goes_by_many_names_and_other_games_are_refused() {
    let read_as = |tag: &str, name: &str| read(&format!("[{tag} \"{name}\"] 1. g3"));
    let names = [
        "wild/2",
        "wild/fr",
        "Fischer Random Chess",
        "Chess 960",
        "Odds Chess",
        "Knight odds",
        "From Position",
    ];
    for name in names.into_iter().chain(["Freestyle", "DFRC", "FIDE", "?"]) {
        assert_eq!([read_as("Variant", name), read_as("Rules", name)], [["g3 *"]; 2], "{name}");
    }
    for name in ["Atomic", "Crazyhouse960", "wild/26", "Antichess", "Three-check", "Double Chess", "clasroom"]
    {
        assert_eq!([read_as("Variant", name), read_as("Rules", name)], [["error 1"]; 2], "{name}");
    }
}

#[test]
fn a_list_of_positions_may_have_titles_numbers_and_moves() {
    assert_read(&[
        ("[Pawn endings, part 1]\n1. PAWN\n[More]\n2) PAWN bm d4;\n003 PAWN\n4.PAWN", &["FEN *"; 4]),
        ("PAWN moves d2d4 e8d8\nposition fen PAWN moves 1. d3", &["FEN d4 Kd8 *", "FEN d3 *"]),
        (
            "PAWN moves d2d5\nPAWN d2d4\nPAWN d4 Kd8\nPAWN c0 \"a\"; ce 9;",
            &["error 1", "FEN * warning 2", "FEN * warning 3", "FEN *"],
        ),
    ]);
    let line = format!(r#"{PAWN} bm 1. d4 1...Kd8; am; id "a \"b\"; c"; c0 "C:\";"#);
    let Ok(Contents::Positions(mut lines)) = Contents::read(line.as_bytes()) else { panic!() };
    let line = lines.next().unwrap().unwrap();
    assert_eq!(line.moves("bm"), ["d4", "Kd8"]);
    assert_eq!([line.operands("id").unwrap(), line.operands("c0").unwrap()], [["a \"b\"; c"], ["C:\\"]]);
}
