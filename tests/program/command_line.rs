//! What every program on a command line is expected to do.

use std::path::Path;

use crate::common::run;

#[test]
fn help_and_version_go_to_stdout_and_a_mistake_to_stderr() {
    let version = format!("ambidex {}\n", env!("CARGO_PKG_VERSION"));
    for (arguments, expected) in
        [("--version", &*version), ("-V", &version), ("--help", "Usage:"), ("play -h", "Usage:")]
    {
        let finished = run(Path::new("."), arguments);
        assert!(finished.status == Some(0) && finished.stdout.contains(expected), "{}", finished.stdout);
    }
    let mistake = run(Path::new("."), "plya");
    assert!(mistake.status == Some(2) && mistake.stdout.is_empty() && mistake.stderr.contains("'play'"));
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(Path::new("."), &format!("completions {shell}")).stdout;
        assert!(script.contains("analyse") && script.contains("sprt-model"), "{shell}");
    }
}
