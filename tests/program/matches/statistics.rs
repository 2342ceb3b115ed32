use super::*;

#[test]
fn the_exit_status_tells_how_a_test_ended() {
    let folder = tempfile::tempdir().unwrap();
    let (good, weak, broken) = (ours("depth=5"), ours("depth=1"), mock("illegal"));
    for (engines, games, status) in
        [([&good, &weak], 999, 0), ([&broken, &good], 999, 1), ([&good, &weak], 2, 3)]
    {
        let arguments = format!(
            "match {} {} --depth 1 --sprt -50,50 --games {games} --json result.json --force",
            engines[0], engines[1]
        );
        assert_eq!(run(folder.path(), &arguments).status, Some(status));
        assert!(result(folder.path())["games"].as_u64() < Some(100));
    }
}

#[test]
fn no_test_passes_on_the_crashes_of_the_rival() {
    let played = Played::new(&format!("{} {} --depth 1 --sprt -50,50", ours(""), mock("crash")));
    assert_eq!(
        (&played.result["sprt"]["result"], &played.result["sprt"]["llr"]),
        (&"undecided".into(), &0.0.into())
    );
    assert!(
        played.stdout.contains("mock has too many faults") && played.result["wins"] == 10,
        "{}",
        played.stdout
    );
}

#[test]
fn a_replayed_game_counts_once_and_a_test_stops_when_there_are_no_others() {
    let engines = format!("{} {}", ours("name=a depth=1"), ours("name=b depth=2"));
    let book = "1. e4\n1. d4\n1. c4\n1. b3\n";
    for (limit, games) in [("--games 20", 20), ("--sprt 0,5", 28)] {
        let played = Played::with_book(book, &format!("{engines} --book book --max-moves 10 {limit}"));
        let pairs: u64 = played.result["pairs"].as_array().unwrap().iter().filter_map(Value::as_u64).sum();
        assert_eq!([&played.result["games"], &played.result["replays"], &pairs.into()], [8, games - 8, 4]);
        assert_eq!(
            played.stdout.matches("The book has run out after 4 openings").count(),
            1,
            "{}",
            played.stdout
        );
        assert!(played.result["finished"] == true && played.result["sprt"]["result"] != "passed");
    }
}

#[test]
fn the_figures_of_one_line_agree() {
    // The side that moves first resigns by an illegal move.
    let engines = format!("{} {}", scripted("a", &["a1a1"]), scripted("b", &["a1a1"]));
    let played =
        Played::with_book("1. e4 e5\n1. d4 d5", &format!("{engines} --book book --depth 1 --games 3"));
    let expected = "a vs b: +1 =0 -2, 33.3 %, Elo -120.4 ± ?, LOS 28.2 %, pairs [0, 0, 1, 0, 0]\n";
    assert!(played.stdout.ends_with(expected), "{}", played.stdout);
}

#[test]
fn each_pairing_plays_each_opening_with_both_colours() {
    for (flag, pairings) in [("", vec!["ab", "ac", "bc"]), ("--gauntlet", vec!["ab", "ac"])] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("book"), "4k3/8/8/8/8/8/P7/4K3 w - -\n4k3/8/8/8/8/8/7P/4K3 b - -\n")
            .unwrap();
        let engines = ["a", "b", "c"].map(|name| ours(&format!("name={name}"))).join(" ");
        let finished = run(
            folder.path(),
            &format!("match {engines} {flag} --depth 1 --games 4 --max-moves 2 --book book --pgn games"),
        );
        let [white, black, fens] =
            ["White", "Black", "FEN"].map(|name| tags(&text(folder.path(), "games"), name));
        let games: BTreeSet<_> =
            (0..fens.len()).map(|game| (white[game].clone() + &black[game], &fens[game])).collect();
        assert_eq!((fens.len(), games.len()), (4 * pairings.len(), 4 * pairings.len()));
        assert!(games.iter().all(|(players, _)| {
            pairings.iter().any(|pairing| players.chars().all(|name| pairing.contains(name)))
        }));
        assert!(
            finished.stdout.contains("#  engine") && finished.stdout.contains("4/8"),
            "{}",
            finished.stdout
        );
    }
}
