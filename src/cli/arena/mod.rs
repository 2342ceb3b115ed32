mod entrants;
mod settings;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, Command, FromArgMatches};

use super::values::{self, within};
use crate::arena::stats::{Decision, EloModel, Sprt};
use crate::arena::{self, Adjudication, Conclusion, Config, DrawRule, Files, MoveLimits, ResignRule, Starts};
use crate::engine::chess::syzygy;
use crate::engine::with_game;
use crate::game::{GameKind, Rules, Variant};
use crate::play;
use crate::system::{Existing, is_standard_stream, termination};

const GAMES: u64 = 100;
const GAMES_WITH_SPRT: u64 = 100_000;
/// Classroom chess has no draw by repetition, so some limit must end its games.
const CLASSROOM_CHESS_MOVES: u32 = 200;
const MOST_BLOCKS: usize = 6;

/// Play engines against each other
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 finished or SPRT passed, 1 SPRT failed, 2 could not run, \
                        3 SPRT undecided, 130 interrupted.")]
pub struct Arguments {
    /// A TOML file with any of these options. Those on the command line replace its own, and add to its engines
    #[arg(long, value_name = "FILE", value_parser = values::input())]
    settings: Option<PathBuf>,
    #[arg(long, default_value = "chess", ignore_case = true)]
    game: GameKind,
    #[arg(long, default_value = "standard", ignore_case = true)]
    rules: Rules,
    /// Play Chess960
    #[arg(long)]
    chess960: bool,
    #[command(flatten)]
    engines: entrants::Engines,
    /// Settings for every engine, such as option.Hash=16
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    each: Vec<String>,
    /// The first engine plays all others, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Games for each pairing [default: 100, or 100000 with --sprt]
    #[arg(long, value_parser = |text: &str| within(text, 1..=1u64 << 32))]
    games: Option<u64>,
    /// Games played at once
    #[arg(long, default_value_t = 1, value_parser = values::threads)]
    concurrency: usize,

    /// The clock in seconds: 2+0.02, 40/60, 1:30+1 or inf
    #[arg(long, help_heading = "Limits", value_parser = entrants::clock)]
    tc: Option<entrants::Clock>,
    /// Milliseconds for each move
    #[arg(long, help_heading = "Limits", value_name = "MS", value_parser = entrants::move_time)]
    movetime: Option<Duration>,
    /// Nodes for each move
    #[arg(long, help_heading = "Limits", value_parser = values::count)]
    nodes: Option<u64>,
    /// Plies for each move
    #[arg(long, help_heading = "Limits", value_parser = entrants::depth)]
    depth: Option<u32>,
    /// How far an engine may overstep its time
    #[arg(long, help_heading = "Limits", value_name = "MS", default_value_t = 100)]
    time_margin: u32,
    /// How long to wait for an answer that no clock bounds [default: 60]
    #[arg(long, help_heading = "Limits", value_name = "SECONDS", value_parser = |text: &str| within(text, 0.01..=1e7f64))]
    timeout: Option<f64>,

    /// EPD, FENs, PGN or a Polyglot .bin [default: balanced random openings]
    #[arg(long, help_heading = "Openings", value_name = "FILE", value_parser = values::input())]
    book: Option<PathBuf>,
    /// The order of the book's openings [default: random]
    #[arg(long, help_heading = "Openings", ignore_case = true)]
    order: Option<Order>,
    /// Play no more than N plies of each of the book's openings
    #[arg(long, help_heading = "Openings", value_name = "N", value_parser = |text: &str| within(text, 1..=100_000usize))]
    plies: Option<usize>,
    /// The position that every game starts from, in quotes
    #[arg(long, help_heading = "Openings", allow_hyphen_values = true, conflicts_with = "book")]
    fen: Option<String>,
    /// In Ataxx, start each pair of games on a board with N random blocks and their mirror images
    #[arg(long, help_heading = "Openings", value_name = "N", conflicts_with_all = ["book", "fen"], value_parser = |text: &str| within(text, 1..=MOST_BLOCKS))]
    blocks: Option<usize>,
    /// Decides the openings and their order
    #[arg(long, help_heading = "Openings", default_value_t = 1)]
    seed: u64,

    /// End a game when both engines see one side ahead by CP for MOVES moves
    #[arg(long, help_heading = "Adjudication", value_name = "CP,MOVES", value_parser = resign_rule)]
    resign: Option<ResignRule>,
    /// Draw a game when both see at most CP for MOVES moves, from move FROM on
    #[arg(long, help_heading = "Adjudication", value_name = "CP,MOVES,FROM", value_parser = draw_rule)]
    draw: Option<DrawRule>,
    /// Draw a game after this many moves each [default: 200 in classroom chess]
    #[arg(long, help_heading = "Adjudication", value_parser = |text: &str| within(text, 1..=100_000u32))]
    max_moves: Option<u32>,
    /// End a game once these Syzygy tablebases know its result; folders are separated as in PATH
    #[arg(long, help_heading = "Adjudication", value_name = "FOLDERS")]
    syzygy: Option<PathBuf>,
    /// Ask them only about positions of up to N pieces
    #[arg(long, help_heading = "Adjudication", value_name = "N", default_value_t = 7, value_parser = |text: &str| within(text, 3..=7usize))]
    syzygy_pieces: usize,

    /// Stop when it is clear whether the first engine gains ELO1, or no more than ELO0
    #[arg(long, help_heading = "SPRT", value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = elo_bounds)]
    sprt: Option<[f64; 2]>,
    /// The kind of Elo that the bounds are in
    #[arg(long, help_heading = "SPRT", default_value = "normalized", ignore_case = true)]
    sprt_model: EloModel,
    /// The chance of passing at ELO0
    #[arg(long, help_heading = "SPRT", default_value_t = 0.05, value_parser = error_rate)]
    alpha: f64,
    /// The chance of failing at ELO1
    #[arg(long, help_heading = "SPRT", default_value_t = 0.05, value_parser = error_rate)]
    beta: f64,

    /// Where each game goes as it ends; - is standard output [default with --json: FILE.pgn beside that]
    #[arg(long, help_heading = "Files", value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Where the result goes; - is standard output
    #[arg(long, help_heading = "Files", value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a page with the table, graphs, faults and the games on a board
    #[arg(long, help_heading = "Files", value_name = "FILE")]
    html: Option<PathBuf>,
    /// Where all that the engines read and print goes, with their stderr
    #[arg(long, help_heading = "Files", value_name = "FILE")]
    log: Option<PathBuf>,
    /// Keep the games in the PGN file, and play the rest
    #[arg(long, help_heading = "Files")]
    resume: bool,
    /// Replace files that exist
    #[arg(long, help_heading = "Files", conflicts_with = "resume")]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Order {
    Random,
    Sequential,
}

fn list<T: std::str::FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    text.split(',').map(|item| item.trim().parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}

fn resign_rule(text: &str) -> Result<ResignRule, &'static str> {
    let Some([score @ 1..=u16::MAX, moves @ 1..=u16::MAX]) = list(text) else {
        return Err("expected two numbers above zero, such as 800,4");
    };
    Ok(ResignRule { score: score.into(), moves: moves.into() })
}

fn draw_rule(text: &str) -> Result<DrawRule, &'static str> {
    let Some([score, moves @ 1..=u16::MAX, from_move]) = list(text) else {
        return Err("expected three numbers, such as 10,8,40");
    };
    Ok(DrawRule { score: score.into(), moves: moves.into(), from_move: from_move.into() })
}

fn elo_bounds(text: &str) -> Result<[f64; 2], &'static str> {
    let bounds = list(text).filter(|&[low, high]: &[f64; 2]| -200.0 <= low && low < high && high <= 200.0);
    bounds.ok_or("expected two rising numbers within ±200, such as 0,5")
}

fn error_rate(text: &str) -> Result<f64, String> {
    within(text, 0.0001..=0.49)
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let arguments = match self.settings.clone() {
            Some(path) => {
                Arguments::after_settings(&path).with_context(|| format!("cannot use {}", path.display()))?
            }
            None => self,
        };
        let (config, cancelled) = (arguments.into_config()?, termination::take_over()?);
        Ok(ExitCode::from(match with_game!(config.game, |G| arena::run::<G>(&config, cancelled))? {
            Conclusion::Over if config.sprt.is_some() => 3,
            Conclusion::Over | Conclusion::Decided(Decision::Passed) => 0,
            Conclusion::Decided(Decision::Failed) => 1,
            Conclusion::Interrupted => 130,
        }))
    }

    /// Reads the command line again, as if it started with the options of a settings file.
    fn after_settings(path: &Path) -> Result<Arguments> {
        let words =
            settings::arguments(path)?.into_iter().map(OsString::from).chain(std::env::args_os().skip(2));
        let command =
            Arguments::augment_args(Command::new("match")).no_binary_name(true).args_override_self(true);
        let matches =
            command.try_get_matches_from(words).and_then(|matches| Arguments::from_arg_matches(&matches));
        // Its usage would be that of a command line.
        matches.map_err(|error| {
            let text = error.to_string();
            let lines =
                text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
            let words =
                Vec::from_iter(lines.flat_map(str::split_whitespace).filter(|&word| word != "error:"));
            anyhow!(words.join(" "))
        })
    }

    fn tablebases(&self) -> Result<Option<(syzygy::Files, usize)>> {
        let Some(folders) = &self.syzygy else { return Ok(None) };
        ensure!(
            self.game == GameKind::Chess && self.rules == Rules::Standard,
            "--syzygy is for standard chess"
        );
        let tables = syzygy::Files::open(folders, None);
        if let Some(fault) = tables.take_faults().first() {
            bail!("--syzygy: {fault}");
        }
        Ok(Some((tables, self.syzygy_pieces)))
    }

    fn into_config(self) -> Result<Config> {
        let limits = MoveLimits {
            time_control: self.tc.and_then(|clock| clock.0),
            move_time: self.movetime,
            nodes: self.nodes,
            depth: self.depth,
        };
        let is_untimed = self.tc.is_some_and(|clock| clock.0.is_none());
        let entrants =
            self.engines.read(&self.each, entrants::Shared { game: self.game, limits, is_untimed })?;
        let tablebases = self.tablebases()?;
        ensure!(
            self.book.is_some() || self.order.is_none() && self.plies.is_none(),
            "--order and --plies need a --book"
        );
        ensure!(self.sprt.is_none() || entrants.len() == 2, "--sprt compares exactly two engines");
        ensure!(!self.chess960 || self.game == GameKind::Chess, "--chess960 is for chess");
        let is_endless = self.game == GameKind::Chess && self.rules == Rules::Classroom;
        let max_moves = self.max_moves.or(is_endless.then_some(CLASSROOM_CHESS_MOVES));
        ensure!(self.blocks.is_none() || self.game == GameKind::Ataxx, "--blocks is for Ataxx");
        let variant = Variant { rules: self.rules, chess960: self.chess960 };
        let fen = self.fen.map(|fen| play::start_from(self.game, variant, &fen)).transpose()?;
        let starts = [
            self.book.map(|path| Starts::Book {
                path,
                is_in_order: self.order == Some(Order::Sequential),
                most_plies: self.plies,
            }),
            fen.map(|game| Starts::Fen(game.fen())),
            self.blocks.map(Starts::Blocks),
        ];
        let json_file = self
            .json
            .as_deref()
            .filter(|path| !is_standard_stream(path) && (path.is_file() || !path.exists()));
        Ok(Config {
            game: self.game,
            variant,
            entrants,
            gauntlet: self.gauntlet,
            games: self.games.unwrap_or(if self.sprt.is_some() { GAMES_WITH_SPRT } else { GAMES }),
            concurrency: self.concurrency,
            starts: starts.into_iter().flatten().next().unwrap_or(Starts::Balanced),
            seed: self.seed,
            adjudication: Adjudication { resign: self.resign, draw: self.draw, max_moves, tablebases },
            sprt: self.sprt.map(|[elo0, elo1]| Sprt {
                elo0,
                elo1,
                alpha: self.alpha,
                beta: self.beta,
                model: self.sprt_model,
            }),
            time_margin: Duration::from_millis(self.time_margin.into()),
            timeout: self.timeout.map(Duration::from_secs_f64),
            files: Files {
                pgn: self.pgn.or(json_file.map(|json| json.with_added_extension("pgn"))),
                json: self.json,
                html: self.html,
                log: self.log,
                settings: self.settings,
                existing: Existing::from_flags(self.resume, self.force),
            },
        })
    }
}
