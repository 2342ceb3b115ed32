//! What the engines are told, by the words after `--engine` or in a settings file.

use super::*;

#[test]
fn an_engine_is_sent_what_its_words_ask_for() {
    let white = scripted("a", &["g1f3"]) + r" 'initstr=one\ntwo' option.Clear=false tc=inf nodes=9";
    let black = scripted("b", &["b8c6"]) + " option.Clear=true";
    let played = Played::with_book(
        "1. e4 e5",
        &format!("{white} {black} --book book --tc 60 --games 1 --max-moves 1"),
    );
    let greeting = ["one", "two", "uci", "isready"];
    let game = ["ucinewgame", "isready", "position startpos moves e2e4 e7e5", "go nodes 9"];
    assert!(
        played.sent_to("a").starts_with(&[&greeting[..], &["quit"], &greeting, &game].concat()),
        "{}",
        played.log
    );
    assert!(played.sent_to("b").contains(&"setoption name Clear"));
    assert!(played.log.contains(" b (4) > bestmove b8c6\n"), "{}", played.log);
}

#[test]
fn only_an_engine_that_restarts_is_greeted_for_each_game() {
    let engines = format!("{} {}", ours("name=a restart=on"), ours("name=b restart=auto"));
    let played = Played::new(&format!("{engines} --depth 1 --games 4 --max-moves 2"));
    assert_eq!(
        ["a", "b"].map(|name| played.sent_to(name).iter().filter(|&&line| line == "uci").count()),
        [5, 2]
    );
}

#[test]
fn a_pondering_engine_is_told_whether_it_has_guessed_right() {
    let white = scripted("a", &["e2e4 ponder e7e5", "g1f3 ponder b8c6", "b1c3 ponder a7a6"]) + " ponder";
    let black = scripted("b", &["e7e5 ponder g1f3", "g8f6", "b8c6"]);
    let start = "--fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    let played = Played::new(&format!("{white} {black} {start} --movetime 9000 --games 1 --max-moves 3"));
    let sent = played.sent_to("a");
    let told = sent
        .iter()
        .filter(|line| line.starts_with(['g', 'p', 's']))
        .map(|line| line.rsplit(" - - 0 1").next().unwrap());
    assert_eq!(
        Vec::from_iter(told.skip(4)).join("; "),
        " moves e2e4 e7e5; go ponder movetime 9000; ponderhit;  moves e2e4 e7e5 g1f3 b8c6; go ponder movetime 9000; stop;  \
         moves e2e4 e7e5 g1f3 g8f6; go movetime 9000;  moves e2e4 e7e5 g1f3 g8f6 b1c3 a7a6; go ponder movetime 9000; stop"
    );
    assert!(
        sent.contains(&"setoption name Ponder value true") && !played.sent_to("b").contains(&"ponderhit")
    );
    assert_eq!(tags(&played.pgn, "Termination"), ["adjudication"]);
}

#[test]
fn ataxx_is_spoken_in_each_protocol() {
    let (red, blue) =
        (scripted("a", &["P@b6"]) + " proto=fsf tc=1", scripted("b", &["f6"]) + " proto=UCI tc=2");
    let played =
        Played::new(&format!("--game ataxx {red} {blue} --fen x5o/7/7/3-3/7/7/o5x --games 1 --max-moves 1"));
    for line in [
        "setoption name UCI_Variant value ataxx",
        "position fen P5p/7/7/3*3/7/7/p5P w - - 0 1",
        "go wtime 1000 btime 2000 winc 0 binc 0",
    ] {
        assert!(played.sent_to("a").contains(&line), "{}", played.log);
    }
    for line in ["uci", "ucinewgame", "position fen x5o/1x5/7/3-3/7/7/o5x o 0 1"] {
        assert!(played.sent_to("b").contains(&line), "{}", played.log);
    }
}

#[test]
fn an_engine_runs_in_its_folder_and_its_stderr_is_logged() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("home")).unwrap();
    std::os::unix::fs::symlink(MOCK, folder.join("home/my engine")).unwrap();
    let engine = "--engine 'cmd=my engine' arg=crash arg=processes dir=home";
    run(folder, &format!("match {engine} {} --depth 1 --games 1 --log log", ours("")));
    assert_eq!(text(folder, "home/processes").lines().count(), 2);
    assert!(text(folder, "log").contains(" ! out of  memory\n"));
}

#[test]
fn a_settings_file_holds_a_whole_tournament() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let settings = format!(
        "\u{feff}# Club night\nGame = \"Ataxx\"\ngames = 50\nmax_moves = 3\nresign = [900, 4]\njson = 'result.json'\nforce = true\n\
         [each]\ncmd = '{AMBIDEX}'\ndepth = 1\n\n[[engine]]\nname = \"Zoë\"\noption = {{ Hash = 1, \"Skill Level\" = 3 }}\n\
         [[engine]]\nname = 'b'\nponder = false\n"
    );
    fs::write(folder.join("club.toml"), settings.replace('\n', "\r\n")).unwrap();
    let finished = run(folder, "match --settings club.toml --games 2 --engine name=c --log log");
    assert_eq!(
        (&result(folder)["games"], &result(folder)["engines"][0]["name"]),
        (&4.into(), &"Zoë".into()),
        "{}",
        finished.stderr
    );
    assert!(
        text(folder, "log").contains("< setoption name Skill Level value 3")
            && text(folder, "log").contains("< uai")
    );
    for (settings, cause) in [
        ("\ngames = ", "line 2 is not TOML"),
        ("gmaes = 2", "unexpected argument '--gmaes'"),
        ("games = 0", "expected a number from 1"),
        ("version = 2", "only version 1"),
        ("[engine]\ncmd = 'a'", "[[engine]]"),
        ("", "two engines or more"),
        (&format!("games = {}", "[".repeat(100_000)), "line 1 is not TOML"),
    ] {
        fs::write(folder.join("club.toml"), settings).unwrap();
        assert_refused(folder, "match --settings club.toml", cause);
    }
}
