//! What a match writes, and `--resume`.

use std::os::unix::fs::{PermissionsExt, symlink};

use super::*;

#[test]
fn a_match_that_is_killed_and_resumed_ends_as_an_unbroken_one_does() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (folder, engines) = (folder.path(), ours("name=a nodes=300") + " " + &ours("name=b nodes=200"));
    let arguments = format!(
        "match --game ataxx {engines} --games 40 --concurrency 2 --pgn games.pgn --json result.json --resume"
    );
    for folder in [folder, whole.path()] {
        fs::write(folder.join("games.pgn"), "").unwrap();
    }
    for (signal, games) in [(Signal::INT, 5), (Signal::KILL, 15)] {
        let child = command(folder, &arguments).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| tags(&text(folder, "games.pgn"), "Result").len() >= games);
        interrupt(child, signal);
    }
    let pgn = text(folder, "games.pgn");
    fs::write(folder.join("games.pgn"), &pgn[..pgn.len() - 30]).unwrap();
    assert!(
        run(folder, &format!("{arguments} --seed 2"))
            .stderr
            .contains("other engines, limits, openings or rules")
    );
    assert_eq!(run(folder, &arguments).status, Some(0));

    run(whole.path(), &arguments);
    assert_eq!(result(folder), result(whole.path()));
    let numbers = tags(&text(folder, "games.pgn"), "AmbidexMatch");
    assert_eq!((numbers.len(), BTreeSet::from_iter(&numbers).len()), (40, 40));
}

#[test]
fn resume_leaves_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    for content in ["notes", "[Event \"Club\"]\n\n1. e4 1-0\n\n", "[Event \"Club\"]\n\n1. e4"] {
        fs::write(folder.path().join("games.pgn"), content).unwrap();
        let finished =
            run(folder.path(), &format!("match {0} {0} --depth 1 --pgn games.pgn --resume", ours("")));
        assert_eq!((finished.status, text(folder.path(), "games.pgn")), (Some(2), content.to_owned()));
    }
    fs::write(folder.path().join("games.pgn"), "").unwrap();
    for flag in ["--json", "--html"] {
        let content = r#"{"version": 1, "engines": []}"#;
        fs::write(folder.path().join("other"), content).unwrap();
        let arguments = format!("match {0} {0} --depth 1 --pgn games.pgn --resume {flag} other", ours(""));
        assert_refused(folder.path(), &arguments, "other is not of this match");
        assert_eq!(text(folder.path(), "other"), content);
    }
}

#[test]
fn resume_keeps_every_whole_game_however_an_editor_has_saved_them() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let arguments =
        format!("match {0} {0} --depth 1 --max-moves 2 --pgn games --json result.json --html page", ours(""));
    run(folder, &format!("{arguments} --games 3"));
    // A game that is played again would lose this.
    let pgn = text(folder, "games").replace("[Site \"?\"]", "[Site \"kept\"]");
    for saved in [
        pgn.trim_end().to_owned(),
        pgn.trim_end().to_owned() + "\n",
        format!("\u{feff}{}", pgn.replace('\n', "\r\n")),
        pgn.replace("\n\n", "\n"),
        pgn.clone() + "[Event \"Ambi\0\0\0\0",
        pgn.clone() + "\0\0",
    ] {
        fs::write(folder.join("games"), &saved).unwrap();
        let finished = run(folder, &format!("{arguments} --games 4 --resume"));
        assert_eq!(text(folder, "games").matches("[Site \"kept\"]").count(), 3, "{}", finished.stderr);
        assert_eq!(
            (text(folder, "games").matches("[Event ").count(), &result(folder)["games"]),
            (4, &4.into())
        );
        assert!(text(folder, "games").replace('\r', "").rsplit_once("[Event ").unwrap().0.ends_with("\n\n"));
        assert_eq!(text(folder, "page").matches("class=\"game\"").count(), 4);
    }
}

#[test]
fn resume_refuses_whatever_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let files = [
        ("book", "1. e4\n1. d4\n".into(), "the book"),
        ("script", fs::read(MOCK).unwrap(), "the file script of sh"),
        (
            "net",
            fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1/chess.net")).unwrap(),
            "the file net of",
        ),
    ];
    files.iter().for_each(|(name, bytes, _)| fs::write(folder.join(name), bytes).unwrap());
    // The mock writes to `processes`, which is no change of the engine.
    fs::write(folder.join("processes"), "").unwrap();
    let engines = format!("--engine 'cmd=sh script illegal processes' {}", ours("option.EvalFile=net"));
    let arguments = format!("match --depth 1 --book book --order sequential --games 2 --pgn games {engines}");
    run(folder, &arguments);
    let pgn = text(folder, "games");
    for (more, cause) in
        [("--time-margin 5", "--time-margin has"), ("--timeout 5", "--timeout has"), ("ponder", "ponder")]
    {
        assert_refused(folder, &format!("{arguments} {more} --resume"), cause);
    }
    for (name, bytes, cause) in &files {
        fs::write(folder.join(name), [&bytes[..], b" d5"].concat()).unwrap();
        assert_refused(folder, &format!("{arguments} --resume"), cause);
        fs::write(folder.join(name), bytes).unwrap();
    }
    assert_eq!(run(folder, &format!("{arguments} --resume")).status, Some(0));
    assert_eq!(text(folder, "games"), pgn);
}

#[test]
fn no_output_is_touched_until_all_are_known_to_work() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    ["kept", "read-only", "game"].iter().for_each(|name| fs::write(folder.join(name), "1. e4").unwrap());
    fs::set_permissions(folder.join("read-only"), fs::Permissions::from_mode(0o444)).unwrap();
    let running = command(folder, &format!("match {} {} --depth 1 --pgn locked", ours(""), mock("hang")))
        .spawn()
        .unwrap();
    wait_until(|| text(folder, "processes").lines().count() == 3);
    for command in [format!("match {0} {0} --depth 1", ours("")), "analyse game --depth 1".to_owned()] {
        for (output, cause) in [
            ("nowhere/x", "cannot write to nowhere/x"),
            ("read-only", "it is read-only"),
            ("locked", "another process is writing to it"),
            (".", "it is a folder"),
            ("\u{1b}[2J/x", "cannot write to  [2J/x"),
        ] {
            assert_refused(folder, &format!("{command} --pgn kept --json {output} --force"), cause);
            assert_eq!([text(folder, "kept"), text(folder, "read-only")], ["1. e4"; 2]);
        }
    }
    interrupt(running, Signal::INT);
    assert!(!run(folder, "match --\u{1b}]0;x\u{7}").stderr.contains(['\u{1b}', '\u{7}']));
}

#[test]
fn a_dangling_link_is_written_through() {
    for command in
        [format!("match {0} {0} --depth 1 --games 1", ours("")), "analyse game --depth 1".to_owned()]
    {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join("game"), "1. e4").unwrap();
        fs::create_dir(folder.join("links")).unwrap();
        ["pgn", "json", "html"]
            .iter()
            .for_each(|name| symlink(format!("../{name}"), folder.join("links").join(name)).unwrap());
        run(folder, &format!("{command} --pgn links/pgn --json links/json --html links/html"));
        for name in ["pgn", "json", "html"] {
            assert!(
                folder.join("links").join(name).is_symlink() && !text(folder, name).is_empty(),
                "{command}: {name}"
            );
        }
    }
}

#[test]
fn a_name_cannot_become_markup_in_the_page() {
    let name = "</script><i><!-- data -->";
    let arguments =
        format!("match {} {} --depth 1 --games 2 --html -", ours(&format!("'name={name}'")), mock("crash"));
    let page = run(tempfile::tempdir().unwrap().path(), &arguments).stdout;
    assert!(page.starts_with("<!doctype html>") && !page.contains("<i>"));
    let data = page.split_once("class=\"match\">").unwrap().1.split_once("</script>").unwrap().0;
    assert_eq!(serde_json::from_str::<Value>(data).unwrap()["table"][1][1], name);
}

#[test]
fn a_program_that_is_replaced_ends_the_match_and_does_not_resume_it() {
    for wrapper in ["", "env"] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        // Its first game changes it.
        let script = fs::read_to_string(MOCK).unwrap().replace("go-illegal)", "go-illegal) echo >>engine &&");
        fs::write(folder.join("source"), script).unwrap();
        // A file that this process had open for writing might be too busy to run.
        assert!(
            std::process::Command::new("install")
                .args(["source", "engine"])
                .current_dir(folder)
                .status()
                .unwrap()
                .success()
        );
        let arguments =
            format!("match --engine 'cmd={wrapper} ./engine illegal' {} --depth 1 --pgn games", ours(""));
        assert_refused(folder, &arguments, "has changed during the match");
        assert_refused(folder, &format!("{arguments} --resume"), "has changed since it was played");
    }
}

#[test]
fn a_damaged_game_and_a_log_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let arguments = format!("match {0} {0} --depth 1 --games 1 --max-moves 1 --pgn games", ours(""));
    run(folder, &format!("{arguments} --log log"));
    let (log, damaged) = (text(folder, "log"), text(folder, "games").replacen("{book}", "(my note", 1));
    fs::write(folder.join("games"), &damaged).unwrap();
    assert_refused(folder, &format!("{arguments} --resume"), "game 1 is damaged");
    assert_refused(folder, &format!("{arguments} --engine cmd=./missing --log log --force"), "cannot start");
    assert_refused(folder, &format!("{arguments}2 --log games"), "games: it exists");
    assert_eq!(run(folder, &format!("{arguments}2 --log log")).status, Some(0));
    assert!(text(folder, "log").starts_with(&log) && text(folder, "games") == damaged);
}
