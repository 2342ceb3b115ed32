//! The match's PGN file, which is also all that it needs to resume.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Config;
use super::referee::{Fault, GameResult, Referee, Termination};
use super::schedule::Fixture;
use super::standings::Finished;
use crate::record::Notation;
use crate::record::pgn::{Reader, Record, result_text};
use crate::system::{Existing, append_whole, lock, truncate};

const VERSION: u32 = 1;
/// Holds the version, the match's fingerprint and the game's number.
const MATCH_TAG: &str = "AmbidexMatch";
const FAULT_TAG: &str = "Fault";
const LARGEST_GAME: u64 = 1 << 24;

pub struct Journal {
    file: File,
    path: PathBuf,
    /// The length of the whole games in the file.
    length: u64,
}

impl Journal {
    /// Opens the file, and gives `visit` each game that it keeps from an earlier run.
    pub fn open(
        path: &Path,
        existing: Existing,
        fingerprint: &str,
        visit: impl FnMut(Finished),
    ) -> Result<Journal> {
        let open = || -> Result<Journal> {
            let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            lock(&file)?;
            let length =
                if existing == Existing::Resume { read_earlier(&file, fingerprint, visit)? } else { 0 };
            let mut journal = Journal { file, path: path.to_owned(), length };
            // A device or a pipe has no length to set.
            if journal.file.metadata()?.is_file() {
                truncate(&mut journal.file, length)?;
            }
            Ok(journal)
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn append(&mut self, game: &str) -> Result<()> {
        append_whole(&mut self.file, &mut self.length, game.as_bytes())
            .with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

/// Returns the length of the whole games. Only the start of a game of ours may follow them.
pub fn read_earlier(file: impl Read, fingerprint: &str, mut visit: impl FnMut(Finished)) -> Result<u64> {
    let (mut input, mut text) = (BufReader::new(file), Vec::new());
    let (mut length, mut games) = (0, 0);
    loop {
        let start = text.len();
        let read = input.by_ref().take(LARGEST_GAME).read_until(b'\n', &mut text)?;
        ensure!(text.len() as u64 <= LARGEST_GAME, "it is not the PGN of a match");
        if read == 0 {
            break;
        }
        let is_blank = text[start..].trim_ascii().is_empty();
        let has_ended =
            [&b"1-0"[..], b"0-1", b"1/2-1/2"].iter().any(|result| text.trim_ascii_end().ends_with(result));
        if is_blank && has_ended {
            games += 1;
            let record = Reader::new(&text[..]).next().context("it is not PGN")?;
            visit(
                record
                    .map_err(Into::into)
                    .and_then(|record| finished_in(&record, fingerprint))
                    .with_context(|| format!("game {games}"))?,
            );
            length += text.len() as u64;
            text.clear();
        }
    }
    let (rest, opening) = (text.trim_ascii_start(), b"[Event \"Ambidex match\"]");
    let is_cut_game = rest.iter().zip(opening).all(|(found, expected)| found == expected);
    ensure!(is_cut_game && Reader::new(rest).count() <= 1, "what follows game {games} is no game of a match");
    Ok(length)
}

fn finished_in(record: &Record, fingerprint: &str) -> Result<Finished> {
    let words: Vec<&str> = record.tag(MATCH_TAG).unwrap_or_default().split(' ').collect();
    let [version, of_match, number] = words[..] else { bail!("it was not played by `ambidex match`") };
    ensure!(version == VERSION.to_string(), "it was written by a later Ambidex");
    ensure!(of_match == fingerprint, "it was played with other engines, limits, openings or rules");
    let fault = Fault::ALL.into_iter().find(|fault| record.tag(FAULT_TAG) == Some(fault.name()));
    let number = number.parse().map_err(|_| anyhow!("its number is damaged"))?;
    Ok(Finished { number, winner: record.winner().context("it has no result")?, fault })
}

/// A finished game as the journal keeps it.
pub fn pgn_of<G: Notation>(
    config: &Config,
    fingerprint: &str,
    fixture: Fixture,
    referee: &Referee<G>,
    result: &GameResult,
) -> String {
    let (game, entrants) = (&referee.game, fixture.players.map(|player| &config.entrants[player]));
    let book_moves = game.moves().len() - referee.answers.len();
    let comment = |index: usize| {
        Some(
            index
                .checked_sub(book_moves)
                .map_or("book".to_owned(), |index| referee.answers[index].to_string()),
        )
    };
    let mut record = Record::of(game, comment);
    record.set_tag("Event", "Ambidex match");
    record.set_tag("Date", &chrono::Utc::now().date_naive().to_string().replace('-', "."));
    record.set_tag("Round", &(fixture.round + 1).to_string());
    record.set_tag("Result", result_text(result.winner));
    let controls = entrants
        .map(|entrant| entrant.limits.time_control.map_or("-".to_owned(), |control| control.to_string()));
    for ((tag, entrant), control) in G::KIND.player_tags().iter().zip(entrants).zip(&controls) {
        record.set_tag(tag, &entrant.name);
        record.set_tag(&format!("{}TimeControl", if controls[0] == controls[1] { "" } else { tag }), control);
    }
    let termination = match result.termination {
        Termination::Rules => "normal",
        Termination::Adjudication => "adjudication",
        Termination::Fault(Fault::TimeLoss) => "time forfeit",
        Termination::Fault(Fault::IllegalMove) => "rules infraction",
        Termination::Fault(_) => "abandoned",
    };
    record.set_tag("Termination", termination);
    record.set_tag("Reason", &reason(config, fixture, result));
    if let Termination::Fault(fault) = result.termination {
        record.set_tag(FAULT_TAG, fault.name());
    }
    record.set_tag(MATCH_TAG, &format!("{VERSION} {fingerprint} {}", fixture.number));
    record.text(game.start())
}

/// Why the game ended, naming the engine that was at fault.
pub fn reason(config: &Config, fixture: Fixture, result: &GameResult) -> String {
    match (result.termination, result.winner) {
        (Termination::Fault(_), Some(winner)) => {
            format!("{} {}", config.entrants[fixture.players[(!winner).index()]].name, result.reason)
        }
        _ => result.reason.clone(),
    }
}
