use super::*;

/// The first position that the first engine was sent in each round.
fn openings(folder: &Path, options: &str) -> (Vec<String>, Finished) {
    let engines = scripted("a", &["a1a1"]) + " " + &scripted("b", &["a1a1"]);
    let finished = run(folder, &format!("match {engines} --depth 1 --log log --force {options}"));
    let log = text(folder, "log");
    let positions =
        log.lines().filter_map(|line| Some(line.split_once("< position startpos moves ")?.1.to_owned()));
    (positions.step_by(2).collect(), finished)
}

#[test]
fn openings_can_be_played_in_order_and_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book"), "1. e4 e5 2. Nf3\n1. e4 e5 2. f4\n1. d4 d5 2. Ke3\n1. c4 Ke6\n")
        .unwrap();
    let (played, finished) = openings(folder.path(), "--book book --order sequential --plies 2 --games 8");
    assert_eq!(played, ["e2e4 e7e5", "d2d4 d7d5", "c2c4", "e2e4 e7e5"]);
    assert!(finished.stderr.starts_with("warning: book, line 4: cannot play Ke6"), "{}", finished.stderr);
    assert_eq!(finished.stderr.lines().count(), 1);
}

#[test]
fn a_polyglot_book_gives_each_of_its_lines_once() {
    const START: u128 = 0x463B_9618_1691_FC9C;
    const AFTER_E4: u128 = 0x823C_9B50_FD11_4196;
    let entry = |(key, from, to, weight): (u128, u128, u128, u128)| {
        (key << 64 | from << 54 | to << 48 | weight << 32).to_be_bytes()
    };
    let entries = [(START, 12, 28, 20), (START, 11, 27, 1), (AFTER_E4, 52, 36, 9), (AFTER_E4, 50, 34, 1)];
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book.BIN"), entries.map(entry).concat()).unwrap();
    for (limit, expected) in [("", &["d2d4", "e2e4 c7c5", "e2e4 e7e5"][..]), ("--plies 1", &["d2d4", "e2e4"])]
    {
        let (mut played, finished) = openings(folder.path(), &format!("--book book.BIN --games 8 {limit}"));
        played[..expected.len()].sort();
        assert_eq!(&played[..expected.len()], expected);
        assert!(finished.stdout.contains(&format!("run out after {} openings", expected.len())));
    }
}

#[test]
fn random_openings_are_sent_as_moves() {
    let (played, _) = openings(tempfile::tempdir().unwrap().path(), "--games 4");
    assert!(played.len() == 2 && played[0] != played[1] && played[0].split(' ').count() >= 8, "{played:?}");
}
