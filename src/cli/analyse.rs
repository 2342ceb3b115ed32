use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::values::{self, within};
use crate::analyse::{self, Input, Settings};
use crate::engine::chess::syzygy::Files;
use crate::game::{GameKind, Rules};
use crate::review::Effort;
use crate::search::MAX_DEPTH;
use crate::system::progress::say;
use crate::system::{Existing, check_outputs, forgive_closed_pipe, is_standard_stream};

/// Review the games of a PGN file, or solve an EPD test suite
#[derive(clap::Args)]
#[command(
    alias = "analyze",
    after_help = "Exit status: 0 done, 1 a wrong perft count or too few solved, 2 could not run."
)]
pub struct Arguments {
    /// PGN or EPD; - is standard input
    file: PathBuf,
    /// [default: as the file shows]
    #[arg(long, ignore_case = true)]
    game: Option<GameKind>,
    /// The rules of games that have no Rules tag, and of positions
    #[arg(long, default_value = "standard", ignore_case = true)]
    rules: Rules,
    /// A network to judge with instead of the built-in one
    #[arg(long, value_name = "FILE", value_parser = values::input())]
    net: Option<PathBuf>,
    /// Folders of Syzygy tablebases, separated as in PATH
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<PathBuf>,
    /// End with status 1 unless this share of a suite is solved
    #[arg(long, value_name = "PERCENT", value_parser = |text: &str| within(text.trim_end_matches('%'), 0.0..=100.0f64))]
    pass: Option<f64>,
    /// Review only the games of a player whose name has these words
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Positions searched at once
    #[arg(long, default_value_t = values::all_cores(), value_parser = values::threads)]
    threads: usize,

    /// Nodes for each search [default with no other limit: 250k in games, 1M in a suite]
    #[arg(long, help_heading = "Limits", value_parser = values::count)]
    nodes: Option<u64>,
    /// Plies for each search, and the deepest perft count to check
    #[arg(long, help_heading = "Limits", value_parser = |text: &str| within(text, 1..=MAX_DEPTH as u32))]
    depth: Option<u32>,
    /// Milliseconds for each search
    #[arg(long, help_heading = "Limits", value_name = "MS", value_parser = values::count)]
    movetime: Option<u64>,

    /// Write the games with evaluations, marks and better lines; - is standard output
    #[arg(long, help_heading = "Files", value_name = "OUT")]
    pgn: Option<PathBuf>,
    /// Write a page with a board, a graph of winning chances and each side's accuracy
    #[arg(long, help_heading = "Files", value_name = "OUT")]
    html: Option<PathBuf>,
    /// Write the findings for a script; - is standard output
    #[arg(long, help_heading = "Files", value_name = "OUT")]
    json: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, help_heading = "Files")]
    force: bool,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let Arguments { rules, threads, nodes, depth, pgn, html, json, pass: pass_mark, force, .. } = self;
        let effort = Effort { nodes, depth, move_time: self.movetime.map(Duration::from_millis) };
        let tablebases = self.syzygy.as_deref().map(|folders| Arc::new(Files::open(folders, None)));
        let faults = || tablebases.iter().flat_map(|files| files.take_faults());
        if let Some(fault) = faults().next() {
            bail!("--syzygy: {fault}");
        }
        let settings = Settings {
            rules,
            threads,
            effort,
            tablebases: tablebases.clone(),
            player: self.player,
            pgn,
            html,
            json,
            pass_mark,
            force,
        };
        let source = if is_standard_stream(&self.file) { Path::new("/dev/stdin") } else { &self.file };
        let inputs = Vec::from_iter([source].into_iter().chain(self.net.as_deref()));
        check_outputs(&settings.outputs(), &inputs, Existing::from_force(force))?;
        let input = Input::open(&self.file)?;
        let game = self.game.or(input.survey.game).unwrap_or(GameKind::Chess);
        let result = analyse::run(&input, values::engine_network(game, self.net.as_deref())?, &settings);
        faults().for_each(|fault| say(&format!("tablebase: {fault}")));
        let status = ExitCode::from(u8::from(matches!(result, Ok(false))));
        // A closed pipe is an error if a file goes unwritten with it, or a verdict ungiven.
        let only_prints = settings.outputs().is_empty() && pass_mark.is_none();
        if only_prints { forgive_closed_pipe(result.map(drop)) } else { result.map(drop) }.map(|()| status)
    }
}
