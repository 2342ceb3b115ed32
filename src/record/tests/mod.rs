mod as_saved;

use proptest::prelude::*;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess};

use super::pgn::{Reader, Record, Token};
use super::*;
use crate::chess::Position;
use crate::game::conformance::{Varied, for_both_games, for_random_games, random_game, seeded};
use crate::game::{Game, GameKind, MoveError, Rules, Variant};

for_both_games!(a_game_reads_back_from_its_pgn);

const AFTER_E4_E5: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";

fn records(text: &str) -> Vec<Result<Record, RecordError>> {
    Reader::new(text.as_bytes()).collect()
}

fn openings(bytes: &[u8]) -> Result<Vec<String>, RecordError> {
    let book = Book::read(bytes)?;
    (0..book.len())
        .map(|index| Ok(book.opening::<Position>(index, Variant::STANDARD)?.0.current().fen()))
        .collect()
}

fn a_game_reads_back_from_its_pgn<G: Varied + Notation>() {
    for_random_games::<G>(60, |game| {
        let mut record =
            Record::of(game, |index| (index % 3 == 0).then(|| "a } 1-0\n[Event \"b\"]".to_owned()));
        record.set_tag("White", "C:\\ \"] [Result \"0-1\\");
        let [Ok(read)] = &records(&record.text(game.start()))[..] else {
            panic!("{}", record.text(game.start()))
        };
        assert!(record.tags.iter().all(|(name, value)| read.tag(name) == Some(value)));
        assert_eq!(read.replay::<G>(read.rules().unwrap().unwrap_or_default().into()).as_ref(), Ok(game));
    });
}

#[test]
fn shakmaty_writes_the_same_san() {
    for seed in 0..60 {
        let game = random_game::<Position>(seed, Rules::Standard, 300);
        let mode = CastlingMode::from_chess960(game.start().variant().chess960);
        let mut judge: Chess =
            game.start().fen().parse::<shakmaty::fen::Fen>().unwrap().into_position(mode).unwrap();
        for (position, &mv) in game.earlier().iter().zip(game.moves()) {
            let theirs =
                position.move_text(mv).parse::<shakmaty::uci::UciMove>().unwrap().to_move(&judge).unwrap();
            assert_eq!(
                position.write_move(mv),
                SanPlus::from_move_and_play_unchecked(&mut judge, theirs).to_string()
            );
        }
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    let position = Position::from_fen("4k3/P7/8/8/2p5/1P1B4/8/1N2KN1R w K", Variant::STANDARD).unwrap();
    let read = |text| position.read_move(text).map(|mv| position.move_text(mv));
    for (text, expected) in [
        ("bxc4", "b3c4"),
        ("Bxc4!?", "d3c4"),
        ("nbd2", "b1d2"),
        ("Nf1-d2", "f1d2"),
        ("a8q+", "a7a8q"),
        ("B4", "b3b4"),
        ("H1-H8", "h1h8"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(expected), "{text}");
    }
    assert_eq!(
        [read("Nd2"), read("a8"), read("0-0")],
        [MoveError::Ambiguous, MoveError::PromotionMissing, MoveError::NoSuchMove].map(Err)
    );
}

#[test]
fn a_book_reads_the_same_however_it_was_saved() {
    let epd =
        format!("# openings\n\n{AFTER_E4_E5}\n{} fmvn 2; id \"é\";", &AFTER_E4_E5[..AFTER_E4_E5.len() - 4]);
    let pgn = "[Event \"é\"]\n\n1.e4 {a\nb} (1. d4 $1) 1... E5 ; c\n*\n[Event \"x\"]\n1. e2e4 e7e5";
    for text in [&epd, pgn] {
        let utf16 =
            |encode: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(encode).collect();
        let saved: [Vec<u8>; 6] = [
            text.into(),
            format!("\u{feff}{}\r\n\r\n", text.replace('\n', " \r\n")).into(),
            text.replace('\n', "\r").into(),
            text.chars().map(|symbol| symbol as u8).collect(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        saved.iter().for_each(|bytes| assert_eq!(openings(bytes).unwrap(), [AFTER_E4_E5; 2]));
    }
}

#[test]
fn a_title_with_a_slash_is_no_position() {
    for title in ["2023/24 Club Championship", "12/11/24", "Smith/Jones"] {
        for opening in ["1. e4 e5", AFTER_E4_E5] {
            assert_eq!(openings(format!("{title}\n{opening}").as_bytes()).unwrap(), [AFTER_E4_E5], "{title}");
        }
    }
}

#[test]
fn a_comment_before_the_first_game_is_kept() {
    let Ok(Contents::Games(mut games)) = Contents::read(&b"; by post\n[Event \"a\"]\n\n1. e4 *"[..]) else {
        panic!()
    };
    assert_eq!(games.next().unwrap().unwrap().tokens[0], Token::Comment("by post".to_owned()));
}

#[test]
fn the_result_in_the_tag_counts_however_the_moves_end() {
    for (text, winner) in [
        ("[Result \"0-1\"] 1. e4 *", Some(Some(crate::chess::BLACK))),
        ("[Result \"½-½\"] 1. e4", Some(None)),
        ("1. e4 *", None),
    ] {
        assert_eq!(records(text)[0].as_ref().unwrap().winner(), winner, "{text}");
    }
}

#[test]
fn a_bad_opening_is_named_by_its_line() {
    let error = |text: &str| openings(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(error("\r\n8/8 w"), "line 2: bad FEN: the board has 2 ranks, not 8");
    assert_eq!(error("1. e4 e5\n1. Ke3 *"), "line 2: cannot play Ke3: no legal move fits it");
    assert_eq!(
        error(&crate::chess::chess960_fen(0)),
        "line 1: the opening is from Chess960, which is not being played"
    );
    assert!(error(&format!("1. e4 {}", "(".repeat(1_000_000))).contains("deeper than the limit of 100"));
    assert!(error(&"x".repeat(5 << 20)).contains("longer than the limit"));
}

#[test]
fn a_broken_game_does_not_take_the_next_with_it() {
    let read = records("[Event \"a\"]\n1. e4 {open\n\n[Event \"b\"]\n1. d4 ) *\n[Event \"c\"]\n1. c4 *");
    assert_eq!(
        read.iter().map(|game| game.as_ref().map_or_else(|error| error.line, |_| 0)).collect::<Vec<_>>(),
        [2, 5, 0]
    );
    assert_eq!(read[2].as_ref().unwrap().tokens, [Token::Move { text: "c4".to_owned(), line: 7 }]);
}

/// Without the tags that every game is given.
fn rewritten(text: &str) -> String {
    let rewrite = |record: Result<Record, RecordError>| {
        let (mut record, start) = (record.unwrap(), Position::start(Variant::STANDARD));
        record.respell(&start);
        let text = record.text(&start);
        String::from_iter(
            text.split_inclusive('\n')
                .filter(|line| !line.ends_with("?\"]\n") && !line.starts_with("[Result")),
        )
    };
    records(text).into_iter().map(rewrite).collect()
}

#[test]
fn text_around_games_stays_with_the_nearest() {
    assert_eq!(
        rewritten(
            "Club games\n[event \"a\"]\n1. e4 1-0 {time}\n\n{second}\n[Event \"b\"]\n1. d4 *\n\n; the end"
        ),
        "[Event \"a\"]\n\n{Club games} 1. e4 {time} 1-0\n\n[Event \"b\"]\n\n{second} 1. d4 {the end} *\n\n"
    );
}

#[test]
fn a_list_of_openings_needs_no_tags_or_results() {
    assert_eq!(openings(b"Openings\n1. e4 e5\n1. e4\n1... e5").unwrap(), [AFTER_E4_E5; 2]);
    assert!(openings(b"e2e4 e7e5\nd2d4 d7d5").unwrap_err().cause.starts_with("expected PGN"));
}

#[test]
fn a_result_is_kept_wherever_it_stands() {
    for (text, result, ending) in [
        ("[Result \"*\"] 1. e4 1-0", "1-0", "1-0"),
        ("[Result \"0-1\"] 1. e4", "0-1", "0-1"),
        ("[Result \"0-1\"] 1. e4 *", "0-1", "0-1"),
    ] {
        assert_eq!(records(text)[0].as_ref().unwrap().result(), result);
        assert!(rewritten(text).ends_with(&format!("e4 {ending}\n\n")), "{text}");
    }
}

#[test]
fn variations_are_respelled_through_null_moves_and_lose_nothing() {
    assert_eq!(
        rewritten("1. e2e4!? (1. ♘f3 Z0 2. ne5 ±) (1. d4 Ke7 (1... d5) 2. c4) *"),
        "\n1. e4 $5 ( 1. Nf3 -- 2. Ne5 $16 ) ( 1. d4 {Ke7 (d5) c4} ) *\n\n"
    );
}

#[test]
fn a_long_comment_is_wrapped_and_reads_back() {
    let comment = "[Event \"x\"] 50 % of words [%clk 0:01:00] and more".repeat(20);
    let text = rewritten(&format!("1. e4 {{{comment}}} *"));
    assert!(
        text.lines().all(|line| line.len() < 80 && !line.starts_with(['[', '%']) && !line.ends_with("[%clk"))
    );
    assert_eq!(records(&text)[0].as_ref().unwrap().tokens[1], Token::Comment(comment));
}

#[test]
fn a_game_is_recognised_without_tags() {
    let game = |text| records(text)[0].as_ref().unwrap().game();
    assert_eq!(
        ["1. g1f3 e7e5", "1. g1f3 b2", "1. g1f3"].map(game),
        [Some(GameKind::Chess), Some(GameKind::Ataxx), None]
    );
}

#[test]
fn operands_may_be_quoted_by_people_and_by_spreadsheets() {
    let line = format!("{AFTER_E4_E5} id \"a; bm # b\"; bm Nf3, Qh5#; BM #-2 # am e4");
    let in_a_cell = format!("position\n\"{}\",", line.replace('"', "\"\""));
    for text in [line, in_a_cell] {
        let Ok(Contents::Positions(mut entries)) = Contents::read(text.as_bytes()) else { panic!("{text}") };
        let entry = entries.next().unwrap().unwrap();
        assert_eq!(entry.replay::<Position>(Variant::STANDARD).unwrap().current().fen(), AFTER_E4_E5);
        assert_eq!(entry.operands("id").unwrap(), ["a; bm # b"]);
        assert_eq!(entry.operands("bm").unwrap(), ["Nf3", "Qh5#", "#-2"]);
        assert_eq!(entry.operands("am"), None);
    }
}

#[test]
fn a_byte_order_mark_alone_is_no_text() {
    for bytes in [&b"\xFF\xFE"[..], b"\xFE\xFF", b"\xEF\xBB\xBF", &b"\xFF\xFE".repeat(100_000)] {
        assert!(Lines::new(bytes).all(|line| line.unwrap().is_empty()));
    }
}

/// A program that talks to `play` sends no more until it has the answer.
#[test]
fn a_line_is_given_as_soon_as_it_has_arrived() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    let mut lines = Lines::new(reader);
    for (sent, line) in [("?\r", "?"), ("\ne4\n", "e4")] {
        std::io::Write::write_all(&mut writer, sent.as_bytes()).unwrap();
        assert_eq!(lines.next(), Some(Ok(line.to_owned())));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gives_openings_or_an_error_with_its_line(
        pieces in prop::collection::vec(prop::sample::select(&[
            "[", "]", "\"", "\\", "{", "}", "(", ")", "$", "1", ".", "…", " ", "\n", "\r", ";", "*", "é", "e4", "N", "x",
            "=Q", "O-O", "-", "±", "0", "½", "Draw", "S", "Ф", "moves", "[Event \"", "[FEN \"", AFTER_E4_E5,
        ]), 0..16),
    ) {
        let text = pieces.concat();
        if let Err(error) = openings(text.as_bytes()) {
            prop_assert!(error.line <= 1 + text.matches(['\n', '\r']).count());
        }
    }
}

#[test]
fn what_is_written_is_in_export_format() {
    let text = "[White Elo \"1\"]\n[A-b:c \"x\"]\n[\"3\"]\n[Black \"B\"]\n[Result \"1 - 0\"]\n[Date \"2024-3-9\"]\n[Site \"\"]\n\
                [fen \"4k3/8/8/8/8/8/8/R3K3 w\"]\n[Black \"Bo\"]\n1. Ra2 $1 Kd8 *";
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(
        record.text(&record.start::<Position>(Variant::STANDARD).unwrap()),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"2024.03.09\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\
         [A_b_c \"x\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n[SetUp \"1\"]\n[Tag \"3\"]\n[White_Elo \"1\"]\n\n\
         1. Ra2 $1 1... Kd8 1-0\n\n"
    );
}

#[test]
fn the_longest_line_of_broken_tags_is_refused() {
    let text = "[a \"b]".repeat(600_000);
    assert!(Reader::new(text.as_bytes()).next().unwrap().is_err());
}
