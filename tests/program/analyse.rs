//! `ambidex analyse` as its users run it.

use std::fs;
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

const SCHOLARS_MATE: &str = "[Event \"Club\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\n\
                             1. e4 {Best by test} (1. d4 d5) e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
/// Blue jumps next to Red, and is wiped out.
const WIPE_OUT: &str = "[FEN \"x6/7/7/7/o6/7/7 o 0 1\"]\n\n1... a3a5 2. a6 1-0\n";

/// A folder with the file `in`.
struct Desk(TempDir);

impl Desk {
    fn with(input: &str) -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        fs::write(desk.0.path().join("in"), input).unwrap();
        desk
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = cargo_bin_cmd!();
        command.current_dir(self.0.path()).args(["analyse", "--nodes", "3000"]);
        command.args(arguments.split(' ')).write_stdin(self.read("in")).output().unwrap()
    }

    /// Its stdout and stderr.
    fn succeed(&self, arguments: &str) -> [String; 2] {
        let output = self.run(arguments);
        assert!(output.status.success(), "{output:?}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    fn refuse(&self, arguments: &str, cause: &str) {
        let (files, output) = (self.count_files(), self.run(arguments));
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert_holds(&String::from_utf8_lossy(&output.stderr), &[cause]);
        assert_eq!(self.count_files(), files);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn count_files(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }
}

/// In this order, however the text is spaced and wrapped.
fn assert_holds(text: &str, parts: &[&str]) {
    let flat = text.split_whitespace().collect::<Vec<_>>().join(" ");
    parts.iter().fold(flat.as_str(), |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{text}")).1
    });
}

#[test]
fn the_pgn_keeps_what_it_had_and_gains_the_review() {
    let [pgn, _] = Desk::with(SCHOLARS_MATE).succeed("in --pgn -");
    assert_holds(&pgn, &["[White \"Ann\"]", "1. e4", "{[%eval ", "Best by test} ( 1. d4 d5 )"]);
    assert_holds(&pgn, &["Nf6 $4 {[%eval #1] Ambidex: blunder (??), ", "( 3... ", ") 4. Qxf7# 1-0"]);
}

#[test]
fn the_summary_names_the_blunder_in_either_game() {
    assert_holds(
        &Desk::with(SCHOLARS_MATE).succeed("-")[0],
        &["Ann - Bo 1-0", "accuracy", "3... Nf6?? blunder"],
    );
    assert_holds(&Desk::with(WIPE_OUT).succeed("in")[0], &["Red - Blue 1-0", "1... a3a5?", "to #1"]);
}

#[test]
fn neither_a_second_review_nor_the_threads_change_anything() {
    for games in [SCHOLARS_MATE, WIPE_OUT] {
        let desk = Desk::with(&games.repeat(3));
        desk.succeed("in --pgn once --threads 1");
        desk.succeed("once --pgn twice --threads 3");
        assert_eq!(desk.read("once"), desk.read("twice"));
    }
}

#[test]
fn a_broken_game_is_named_and_the_others_keep_their_order() {
    let game = |round| format!("[Round \"{round}\"] 1. {} *\n", if round == 7 { "Ke7" } else { "e4" });
    let [pgn, log] =
        Desk::with(&(1..=40).map(game).collect::<String>()).succeed("in --pgn - --threads 3 --depth 1");
    assert_holds(&log, &["line 7: cannot play Ke7", "game 7 is skipped", "39 games analysed, 1 skipped"]);
    let rounds = pgn
        .lines()
        .filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]")?.parse::<u32>().ok());
    assert!(rounds.eq((1..=40).filter(|&round| round != 7)));
}

#[test]
fn tags_choose_the_rules() {
    let games = "[Rules \"classroom\"] 1. e4 f5 2. Qh5 a6 3. Qxe8 1-0\n\
                 [Variant \"Chess960\"] [FEN \"1k6/8/8/8/8/8/8/5KR1 w K - 0 1\"] 1. O-O *";
    assert_holds(&Desk::with(games).succeed("in --pgn -")[0], &["3. Qxe8 1-0", "1. O-O"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_comes_as_standard_input_is_not_replaced_either() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in");
    std::fs::write(&path, SCHOLARS_MATE).unwrap();
    let mut analyse = std::process::Command::new(env!("CARGO_BIN_EXE_ambidex"));
    analyse.current_dir(folder.path()).args("analyse - --depth 1 --pgn in --force".split(' '));
    let output = analyse.stdin(std::fs::File::open(&path).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("it is an input too"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), SCHOLARS_MATE);
}

#[test]
fn no_file_is_lost_or_left_half_written() {
    let desk = Desk::with(SCHOLARS_MATE);
    desk.succeed("in --pgn out");
    desk.refuse("in --html page --pgn out", "it exists; --force replaces it");
    desk.refuse("in --pgn ./in --force", "it is an input too");
    desk.refuse("in --pgn new --html ./new", "the same file");
    desk.refuse("in --pgn missing/out", "cannot write to missing/out");
    desk.refuse("in --game ataxx --pgn out --force", "no game of Ataxx");
    assert_holds(&desk.read("out"), &["Qxf7# 1-0"]);
    desk.succeed("in --html out --force");
    assert!(desk.read("out").starts_with("<!doctype html>"));
    assert_eq!(desk.read("in"), SCHOLARS_MATE);
}

#[test]
fn what_cannot_be_analysed_is_refused_with_its_cause() {
    Desk::with("").refuse("in", "no game and no position");
    Desk::with("Dear Ann,").refuse("in", "line 1: expected PGN");
    Desk::with("7/7/7/7/7/7/x5o x").refuse("in --html out", "are for games");
    Desk::with(&"1. e4 *\n".repeat(1001)).refuse("in --html out", "a page holds up to 1000 games");
}

#[test]
fn names_and_comments_cannot_become_markup_in_the_page() {
    let [page, _] = Desk::with("[White \"</script><i>\"] 1. e4 {<!-- <i>} *").succeed("in --html -");
    assert!(!page.contains("<i>"));
    let data = page.split_once("class=\"game\">").unwrap().1.split_once("</script>").unwrap().0;
    let game: serde_json::Value = serde_json::from_str(data).unwrap();
    assert_eq!(game["players"][0]["name"], "</script><i>");
    assert_eq!(game["plies"][1]["comment"], "<!-- <i>");
}

#[test]
fn a_suite_is_scored() {
    let mate_in_one = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let lines = ["bm Ra8#; id \"rank\";", "am Ra8;", "dm 1;", "bm #-1;", "bm Ra9;", ""];
    let suite = lines.map(|operations| format!("{mate_in_one} {operations}\n")).concat();
    let [table, log] = Desk::with(&suite).succeed("in");
    assert_holds(
        &table,
        &["solved Ra8# #1 rank", "failed", "solved", "failed", "1 position skipped solved 2 of 4"],
    );
    assert_holds(&log, &["line 5: bm Ra9"]);
    assert_holds(&Desk::with("x6/7/o6/7/7/7/7 x 0 1 ;win 1 ;bm a6 b6").succeed("in")[0], &["solved 1 of 1"]);
}

#[test]
fn the_moves_before_a_bad_one_are_reviewed_and_the_rest_is_kept() {
    let [pgn, log] = Desk::with("1. e4 e5\n2. Ke3 {!} Ke6 1/2-1/2").succeed("in --pgn -");
    assert_holds(&log, &["line 2: cannot play Ke3", "only the moves before it count", "1 game analysed"]);
    assert_holds(&pgn, &["e5 {[%eval ", "Ke3 ! Ke6} 1/2-1/2"]);
}

#[test]
fn a_suite_may_number_its_moves_and_play_some_first() {
    let suite = "[Mates]\n1. r3k3/8/8/8/8/8/5PPP/6K1 w - - moves Kh1; bm 1...Ra1#; am; weight 3;";
    let [table, log] = Desk::with(suite).succeed("in");
    assert_holds(&table, &["solved 1 of 1"]);
    assert_holds(&log, &["line 2: \"weight 3\" after the FEN is not used"]);
}

#[test]
fn moves_are_marked_as_players_expect_and_say_why() {
    for (game, expected) in [
        (
            "[FEN \"8/8/3rk3/8/8/8/8/Q3K3 w - - 0 60\"] 60. Qa2+ Ke5 61. Qd2 Rxd2",
            &["61. Qd2?? blunder", "it loses the queen for a rook (Rxd2 Kxd2)"][..],
        ),
        (
            "[FEN \"3rk3/8/8/8/8/8/PPPP4/RRQ1K1Q1 w - - 0 60\"] 60. Qd4 Rxd4",
            &["60. Qd4?? blunder", "it hangs the queen (Rxd4)"],
        ),
        (
            "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#",
            &["5... Bxd1?? blunder", "it allows mate in two (Bxf7+ Ke7 Nd5#)"],
        ),
        (
            "1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 4. Bc4 Nd4 5. Qh5 Nxc2+ 6. Kd1 Nxa1 7. d3",
            &["7. d3?! inaccuracy", "it misses mate in two"],
        ),
        (
            "[FEN \"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 b - - 0 20\"] 20... h6",
            &["it allows a fork, and loses a rook (Nc7+"],
        ),
        (
            "[FEN \"8/8/4k3/8/1r6/8/4K3/3B3R b - - 98 110\"] 110... Rb2+ 111. Kd3 Kd5 112. Kc3 Rb3+ 113. Kxb3 1-0",
            &["112... Rb3+?? blunder"],
        ),
    ] {
        assert_holds(&Desk::with(game).succeed("in")[0], expected);
    }
}

#[test]
fn each_player_has_totals_and_can_be_reviewed_alone() {
    let other = |white: &str| SCHOLARS_MATE.replace("Ann", white);
    let desk =
        Desk::with(&[other("Lee, Ann"), other("Anna"), other("Lee, Ann"), "1. e5".to_owned()].concat());
    assert_holds(
        &desk.succeed("in")[0],
        &["Bo, in 3 games all", "3 blunders opening", "Lee, Ann, in 2 games"],
    );
    let result: serde_json::Value =
        serde_json::from_str(&desk.succeed("in --player ann --json -")[0]).unwrap();
    assert_eq!([&result["games"][1]["number"], &result["players"][0]["games"]], [3, 2]);
    assert!(result["players"][1].is_null() && result["players"][0]["opening"]["average_loss"].is_number());
    desk.refuse("in --player Cy", "no game of chess with Cy");
}
