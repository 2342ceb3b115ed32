use std::num::IntErrorKind;

use vampirc_uci::{UciMessage, UciSearchControl, UciTimeControl, parse_one};

use crate::bench;
use crate::game::GameKind;
use crate::protocol::command::{Command, Go, PositionText};

/// The crate panics on larger depths, and cuts longer numbers short.
const LARGEST_BYTE: i64 = 255;
const LARGEST_NUMBER: i64 = 999_999_999_999;
/// Far more than could ever be counted, except where the play is forced; it bounds the stack there.
const DEEPEST_PERFT: u32 = 128;
const MOST_COMPLAINTS: usize = 4;

/// The first command in a line. Words before it are skipped. `None` for a line that is blank, a comment, or needs no answer.
pub fn parse(line: &str) -> Option<Command> {
    let (text, mut rest) = (line.trim_matches(is_separator), line);
    if text.is_empty() || text.starts_with('#') {
        return None;
    }
    let mut names_position = false;
    while let Some(word) = next_word(&mut rest).map(str::to_ascii_lowercase) {
        if word == "register" {
            return None;
        }
        if let Some(command) = parse_command(&word, rest) {
            return Some(command);
        }
        names_position |= word == "startpos" || word == "fen";
    }
    let cause = format!("{:?} holds no command; help lists them", format!("{text:.60}"));
    // The next `go` must not answer for the position before.
    Some(if names_position { Command::Position(Err(cause)) } else { Command::Invalid(cause) })
}

/// All words of the protocol are ASCII, so stray bytes do no harm.
fn is_separator(symbol: char) -> bool {
    !symbol.is_ascii_graphic()
}

fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = rest.trim_start_matches(is_separator);
    let (word, after) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
    *rest = after;
    (!word.is_empty()).then_some(word)
}

fn parse_command(verb: &str, rest: &str) -> Option<Command> {
    let words = || rest.split(is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>();
    Some(match verb {
        "uai" => Command::Greet(GameKind::Ataxx),
        "uainewgame" => Command::NewGame,
        "uci" | "isready" | "ucinewgame" | "stop" | "ponderhit" | "quit" => simple(verb)?,
        "debug" => {
            let switch = words().into_iter().find_map(|word| simple(&format!("debug {word}")));
            switch.unwrap_or_else(|| Command::Invalid("debug takes on or off".to_owned()))
        }
        "setoption" => set_option(rest)
            .unwrap_or_else(|| Command::Invalid("expected setoption name N [value V]".to_owned())),
        "position" => Command::Position(position(&words())),
        "go" => go(&words()),
        "perft" => perft(words().first().copied()),
        "bench" => bench(&words()).map_or_else(Command::Invalid, Command::Bench),
        "flip" => Command::Flip,
        "d" => Command::Display,
        "eval" => Command::Evaluate,
        "help" => Command::Help,
        _ => return None,
    })
}

fn simple(text: &str) -> Option<Command> {
    Some(match parse_one(text) {
        UciMessage::Uci => Command::Greet(GameKind::Chess),
        UciMessage::IsReady => Command::IsReady,
        UciMessage::UciNewGame => Command::NewGame,
        UciMessage::Stop => Command::Stop,
        UciMessage::PonderHit => Command::PonderHit,
        UciMessage::Quit => Command::Quit,
        UciMessage::Debug(on) => Command::Debug(on),
        UciMessage::SetOption { name, value } => {
            Command::SetOption { name, value: value.unwrap_or_default() }
        }
        _ => return None,
    })
}

/// The value keeps its inner spaces, since it may be a path.
fn set_option(mut rest: &str) -> Option<Command> {
    while !next_word(&mut rest)?.eq_ignore_ascii_case("name") {}
    let mut line = "setoption name".to_owned();
    while let Some(word) = next_word(&mut rest).filter(|word| !word.eq_ignore_ascii_case("value")) {
        line.extend([" ", word]);
    }
    let value = rest.trim_matches(|symbol: char| symbol.is_whitespace() || symbol.is_control());
    simple(&if value.is_empty() { line } else { format!("{line} value {value}") })
}

fn position(words: &[&str]) -> Result<PositionText, String> {
    let find = |wanted: &str| words.iter().position(|word| word.eq_ignore_ascii_case(wanted));
    let end = find("moves").unwrap_or(words.len());
    let fen = match (find("fen").filter(|&at| at < end), find("startpos").filter(|&at| at < end)) {
        (Some(at), _) => Some(words[at + 1..end].join(" ")).filter(|fen| fen != "startpos"),
        (None, Some(_)) => None,
        (None, None) => return Err("expected position startpos or position fen FEN".to_owned()),
    };
    Ok(PositionText { fen, moves: words.iter().skip(end + 1).map(|&word| word.to_owned()).collect() })
}

fn perft(depth: Option<&str>) -> Command {
    let depth = depth.and_then(|depth| depth.parse().ok()).filter(|&depth| depth <= DEEPEST_PERFT);
    depth.map_or_else(
        || Command::Invalid(format!("perft takes a depth from 0 to {DEEPEST_PERFT}")),
        Command::Perft,
    )
}

/// Stockfish's further words may follow, as long as they ask for nothing else.
fn bench(words: &[&str]) -> Result<bench::Settings, String> {
    let usage = || "expected bench [HASH [THREADS [DEPTH]]]".to_owned();
    let number =
        |place: usize| words.get(place).map(|word| word.parse::<u32>().map_err(|_| usage())).transpose();
    if !words.iter().skip(3).zip(["default", "depth"]).all(|(word, usual)| word.eq_ignore_ascii_case(usual)) {
        return Err(usage());
    }
    Ok(bench::Settings { hash: number(0)?, threads: number(1)?, depth: number(2)? })
}

fn largest_value(keyword: &str) -> Option<i64> {
    match keyword {
        "depth" | "mate" | "movestogo" => Some(LARGEST_BYTE),
        "wtime" | "btime" | "winc" | "binc" | "movetime" | "nodes" => Some(LARGEST_NUMBER),
        _ => None,
    }
}

fn is_keyword(word: &str) -> bool {
    largest_value(word).is_some() || matches!(word, "perft" | "infinite" | "ponder" | "searchmoves")
}

fn go(words: &[&str]) -> Command {
    let (mut go, mut lists_moves) = (Go::default(), false);
    let mut words = words.iter().map(|word| word.to_ascii_lowercase()).peekable();
    while let Some(word) = words.next() {
        match (word.as_str(), largest_value(&word)) {
            ("perft", _) => return perft(words.next().as_deref()),
            ("infinite" | "ponder", _) => add_clause(&mut go, &word),
            (_, Some(largest)) => {
                match words.next_if(|value| number(value).is_some()).and_then(|value| number(&value)) {
                    Some(value) => add_clause(&mut go, &format!("{word} {}", value.clamp(0, largest))),
                    None => {
                        words.next_if(|value| !is_keyword(value));
                        go.complaints.push(format!("go {word} takes a number"));
                    }
                }
            }
            ("searchmoves", _) => {
                lists_moves = true;
                continue;
            }
            // python-ataxx sends it beside `nodes`.
            ("simulations", _) => drop(words.next_if(|value| number(value).is_some())),
            _ if lists_moves => {
                go.search_moves.push(word);
                continue;
            }
            _ => {
                words.next_if(|value| number(value).is_some());
                go.complaints.push(format!("go knows no {word:.20}"));
            }
        }
        lists_moves = false;
    }
    go.complaints.truncate(MOST_COMPLAINTS);
    // Whoever mistyped the only limit is still waiting for an answer.
    if !go.complaints.is_empty() && !go.has_limit() && !go.infinite {
        go.depth = Some(1);
    }
    Command::Go(go)
}

/// A fraction is dropped, and a number that is too long saturates.
fn number(text: &str) -> Option<i64> {
    match text.split('.').next()?.parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) => (*error.kind() == IntErrorKind::NegOverflow).then_some(i64::MIN),
    }
}

/// Given several clauses at once, the crate would keep only one kind of time control.
fn add_clause(go: &mut Go, clause: &str) {
    let UciMessage::Go { time_control, search_control } = parse_one(&format!("go {clause}")) else { return };
    match time_control {
        Some(UciTimeControl::Ponder) => go.ponder = true,
        Some(UciTimeControl::Infinite) => go.infinite = true,
        Some(UciTimeControl::MoveTime(time)) => go.move_time = time.to_std().ok(),
        Some(UciTimeControl::TimeLeft {
            white_time,
            black_time,
            white_increment,
            black_increment,
            moves_to_go,
        }) => {
            let given = [white_time, black_time, white_increment, black_increment];
            for (slot, time) in go.times.iter_mut().chain(&mut go.increments).zip(given) {
                *slot = time.and_then(|time| time.to_std().ok()).or(*slot);
            }
            go.moves_to_go = moves_to_go.filter(|&moves| moves > 0).map(u32::from).or(go.moves_to_go);
        }
        None => {}
    }
    if let Some(UciSearchControl { depth, nodes, mate, .. }) = search_control {
        go.depth = depth.map(u32::from).or(go.depth);
        go.mate = mate.map(u32::from).or(go.mate);
        go.nodes = nodes.or(go.nodes);
    }
}
