//! All that must stay the same when a match is resumed. Each of its games records that.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::fingerprint::fingerprint;
use super::openings::Checksums;
use super::{Config, Entrant, Protocol, Starts};

pub struct Terms {
    pub fingerprint: String,
    named: Vec<Term>,
}

struct Term {
    /// As it is stored.
    key: String,
    value: String,
    /// What a message calls it.
    subject: String,
    file: Option<EngineFile>,
}

/// A file that an engine's words name.
struct EngineFile {
    entrant: usize,
    path: PathBuf,
    is_program: bool,
    /// Its length and its time, when the match started.
    stamp: Option<(u64, SystemTime)>,
}

impl Terms {
    pub fn new(config: &Config, openings: Checksums) -> Result<Terms> {
        let choice = match config.starts {
            Starts::Book { is_in_order, most_plies, .. } => {
                json!([openings.of_book, is_in_order, most_plies])
            }
            _ => json!(null),
        };
        let pieces =
            config.adjudication.tablebases.as_ref().map(|(tables, pieces)| tables.most_pieces().min(*pieces));
        let habits = Vec::from_iter(config.entrants.iter().map(habits_of));
        let hash =
            |value: serde_json::Value| format!("{:08x}", crc32fast::hash(value.to_string().as_bytes()));
        let of_match = [
            ("book", hash(choice), "the book, --order or --plies"),
            ("margin", config.time_margin.as_millis().to_string(), "--time-margin"),
            ("timeout", config.timeout().as_millis().to_string(), "--timeout"),
            ("syzygy", pieces.unwrap_or(0).to_string(), "--syzygy"),
            ("engines", hash(json!(habits)), "an engine's dir, initstr, proto, ponder, restart or tc=inf"),
        ];
        let of_match = of_match.map(|(key, value, subject)| Term {
            key: key.to_owned(),
            value,
            subject: subject.to_owned(),
            file: None,
        });
        let of_files =
            config.entrants.iter().enumerate().flat_map(|(index, entrant)| files_of(index, entrant));
        Ok(Terms {
            fingerprint: fingerprint(config, openings.of_start)?,
            named: of_match.into_iter().chain(of_files).collect(),
        })
    }

    /// The files that the engines may be reading.
    pub fn engine_files(&self) -> impl Iterator<Item = &Path> {
        self.named.iter().filter_map(|term| term.file.as_ref()).map(|file| file.path.as_path())
    }

    /// For a game between two entrants. A file that has changed during the match, and is no program, is one that its engine writes.
    pub fn text(&self, players: [usize; 2]) -> String {
        let counts = |file: &EngineFile| {
            players.contains(&file.entrant)
                && file.stamp.is_some()
                && (file.is_program || stamp_of(&file.path) == file.stamp)
        };
        let terms = self.named.iter().filter(|term| term.file.as_ref().is_none_or(counts));
        Vec::from_iter(terms.map(|term| format!("{}={}", term.key, term.value))).join(" ")
    }

    /// Before an entrant is started again.
    pub fn check_programs(&self, entrant: usize) -> Result<()> {
        for term in &self.named {
            let Some(file) = term.file.as_ref().filter(|file| file.entrant == entrant && file.is_program)
            else {
                continue;
            };
            let is_same = stamp_of(&file.path) == file.stamp || value_of(&file.path) == term.value;
            ensure!(is_same, "{} has changed during the match", term.subject);
        }
        Ok(())
    }

    /// Against what a game has recorded.
    pub fn check(&self, fingerprint: &str, text: &str) -> Result<()> {
        ensure!(
            fingerprint == self.fingerprint,
            "it was played with other engines, limits, openings or rules"
        );
        for (key, value) in text.split_whitespace().filter_map(|word| word.split_once('=')) {
            match self.named.iter().find(|term| term.key == key) {
                Some(term) => {
                    ensure!(term.value == value, "{} has changed since it was played", term.subject)
                }
                None => bail!("it was written by a later Ambidex"),
            }
        }
        Ok(())
    }

    #[cfg(any(test, fuzzing))]
    pub fn of_fingerprint(fingerprint: &str) -> Terms {
        Terms { fingerprint: fingerprint.to_owned(), named: Vec::new() }
    }
}

fn habits_of(entrant: &Entrant) -> serde_json::Value {
    let folder = entrant.folder.as_deref().map(Path::to_string_lossy);
    let protocol = (entrant.protocol.greeting(), entrant.protocol == Protocol::Fairy);
    json!([folder, entrant.opening_words, protocol, entrant.ponders, entrant.restarts, entrant.is_untimed])
}

/// Its program, and each argument and value of an option, since any of them may name a script or a network.
fn files_of(index: usize, entrant: &Entrant) -> impl Iterator<Item = Term> {
    let arguments = entrant.arguments.iter().map(|word| match word.split_once('=') {
        Some((flag, value)) if flag.starts_with('-') => value,
        _ => word,
    });
    // A wrapper such as `timeout` looks for its program as a shell does.
    let arguments = arguments.map(|word| {
        let program = which::which_in(word, std::env::var_os("PATH"), entrant.in_folder(".")).ok();
        let file = Some(entrant.in_folder(word)).filter(|path| program.is_none() || path.is_file());
        (program.is_some(), file.or(program).unwrap_or_default())
    });
    let values = entrant.options.iter().map(|(_, value)| (false, entrant.in_folder(value)));
    let paths = [(true, entrant.executable())].into_iter().chain(arguments).chain(values);
    paths.enumerate().map(move |(place, (is_program, path))| Term {
        key: format!("{}.{place}", index + 1),
        value: value_of(&path),
        subject: format!("the file {} of {}", path.display(), entrant.name),
        file: Some(EngineFile { entrant: index, stamp: stamp_of(&path), path, is_program }),
    })
}

fn value_of(path: &Path) -> String {
    let checksum = path.is_file().then(|| checksum_of_file(path).ok()).flatten();
    checksum.map_or("none".to_owned(), |checksum| format!("{checksum:08x}"))
}

fn stamp_of(path: &Path) -> Option<(u64, SystemTime)> {
    let found = fs::metadata(path).ok().filter(|found| found.is_file())?;
    Some((found.len(), found.modified().ok()?))
}

pub fn checksum_of_file(path: &Path) -> io::Result<u32> {
    let (mut input, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = input.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        input.consume(length);
    }
    Ok(hasher.finalize())
}
