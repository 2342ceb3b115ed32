use super::*;

#[test]
fn an_engine_that_misbehaves_loses_with_the_cause_named_and_the_match_goes_on() {
    for (fault, limit, kind, reason) in [
        (
            "crash",
            "depth=1",
            "crash",
            "mock crashed (exit status: 7); its stderr ends: 17 | 18 | 19 | 20 | out of  memory",
        ),
        ("hang", "movetime=10", "hang", "mock did not answer in time"),
        ("flood", "depth=1", "flood", "mock flooded its output"),
        ("endless-line", "depth=1", "flood", "mock flooded its output"),
        ("illegal", "depth=1", "illegal_move", "mock played the illegal move"),
        ("slow", "tc=0.5", "time_loss", "mock ran out of time"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, engines) = (folder.path(), format!("{} {} {limit}", ours("depth=1"), mock(fault)));
        let finished = run(folder, &format!("match {engines} --games 2 --concurrency 2 --json result.json"));
        assert!(
            finished.status == Some(0) && finished.stdout.contains(reason),
            "{}{}",
            finished.stdout,
            finished.stderr
        );
        let result = result(folder);
        assert_eq!(
            [&result["wins"], &result["engines"][1]["faults"][kind], &result["engines"][0]["faults"][kind]],
            [2, 2, 0]
        );
        assert_eq!(tags(&text(folder, "result.json.pgn"), "Fault"), [kind; 2]);
        wait_for_mocks_to_end(folder);
    }
}

#[test]
fn what_cannot_work_is_reported_before_the_first_game() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book.epd"), "8/8/8\n").unwrap();
    fs::write(folder.path().join("good.epd"), "4k3/8/8/8/8/8/P7/4K3 w\n").unwrap();
    for (rival, cause) in [
        ("--engine cmd=./missing".to_owned(), "cannot start ./missing"),
        (mock("mute") + " --timeout 0.5", "did not answer in time"),
        (mock("crash") + " option.Colour=red", "it has no option \"Colour\", only these: Hash"),
        (mock("crash") + " option.hash=9", "from 1 to 8"),
        (mock("crash") + " --chess960", "it has no option \"UCI_Chess960\""),
        (ours("option.EvalFile=missing"), "it says: cannot set EvalFile"),
        (ours("option.Rules=clasroom"), "takes one of [\"standard\", \"classroom\"]"),
        (ours("--json ./games.pgn"), "two outputs name the same file"),
        (ours("--json book.epd --resume"), "there is no games.pgn to resume"),
        (ours("--book book.epd"), "line 1: bad FEN"),
        (ours("--json book.epd"), "book.epd: it exists"),
        (ours("--json good.epd --book good.epd --force"), "it is an input too"),
        ("--engine cmd=sh arg=-c 'arg=echo no licence >&2'".to_owned(), "its stderr ends: no licence"),
        (ours("dir=nowhere"), "there is no such folder"),
        (ours("proto=xboard"), "XBoard protocol is not spoken"),
        (ours("--syzygy nowhere"), "--syzygy: nowhere"),
        (ours("--plies 4"), "need a --book"),
    ] {
        let finished = run(folder.path(), &format!("match --depth 1 --pgn games.pgn {} {rival}", ours("")));
        assert!(
            finished.status == Some(2) && finished.stderr.contains(cause),
            "{rival}: {}",
            finished.stderr
        );
        assert!(!folder.path().join("games.pgn").exists());
    }
}

#[test]
fn no_engine_outlives_an_interrupted_match() {
    let folder = tempfile::tempdir().unwrap();
    let child =
        command(folder.path(), &format!("match {} {} --depth 1", ours(""), mock("hang"))).spawn().unwrap();
    // The trial start, the start for the game, and the child that it hangs on.
    wait_until(|| text(folder.path(), "processes").lines().count() == 3);
    assert_eq!(interrupt(child, Signal::INT), Some(130));
    wait_for_mocks_to_end(folder.path());
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_that_hangs_behind_a_wrapper_holds_nothing_up() {
    // `timeout` leaves the process group that the shell is in.
    let wrapped = format!("--engine cmd=sh arg=-c 'arg=timeout 1000 sh \"{MOCK}\" hang processes; exit'");
    let folder = tempfile::tempdir().unwrap();
    let finished = run(folder.path(), &format!("match {} {wrapped} --movetime 10 --games 2", ours("")));
    assert!(finished.stdout.contains("Faults of sh: hang 2"), "{}", finished.stdout);
    wait_for_mocks_to_end(folder.path());

    let folder = tempfile::tempdir().unwrap();
    let child = command(folder.path(), &format!("match {} {wrapped} --depth 1", ours(""))).spawn().unwrap();
    wait_until(|| text(folder.path(), "processes").lines().count() == 3);
    assert_eq!(interrupt(child, Signal::INT), Some(130));
    wait_for_mocks_to_end(folder.path());
}

#[cfg(target_os = "linux")]
#[test]
fn a_second_signal_ends_a_match_that_is_stuck() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = format!("match {0} {0} --depth 1 --book -", ours(""));
    let mut child = command(folder.path(), &arguments).stdin(Stdio::piped()).spawn().unwrap();
    let _book_that_never_ends = child.stdin.take();
    let status = |field| {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        status.lines().find_map(|line| Some(line.strip_prefix(field)?.trim().to_owned())).unwrap()
    };
    // The thread that waits for the second signal.
    wait_until(|| status("Threads:") == "2" && status("State:").starts_with('S'));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(interrupt(child, Signal::TERM), None);
}

#[test]
fn a_crash_is_one_even_after_the_game_or_with_its_output_held_open() {
    let engines = scripted("a", &["fragile|e2e3 ponder e8e7"]) + " ponder " + &scripted("b", &["e8e7"]);
    let played =
        Played::new(&format!("{engines} --fen 4k3/8/8/8/8/8/4P3/4K3 --depth 1 --games 1 --max-moves 1"));
    assert!(
        played.stdout.contains("the move limit; then a crashed (exit status: 9); its stderr ends: broken")
    );
    assert_eq!([&played.result["draws"], &played.result["engines"][0]["faults"]["crash"]], [1, 1]);

    let parent = format!("--engine cmd=sh arg=-c 'arg=sleep 9 & exec sh \"{MOCK}\" crash'");
    let played = Played::new(&format!("{parent} {} --movetime 10 --games 1", ours("")));
    assert!(played.stdout.contains("sh crashed (exit status: 7)"), "{}", played.stdout);
}
