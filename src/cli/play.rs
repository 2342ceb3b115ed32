use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::RngExt;

use super::values;
use crate::arena::TimeControl;
use crate::chess::chess960_fen;
use crate::game::{GameKind, Rules, Variant};
use crate::library::{Engine, Game, Lettering};
use crate::play::{self, Player, Session, Sparring, Strength};
use crate::random::{fresh_seed, random_stream};
use crate::search::Skill;

const LONGEST_MOVETIME: u64 = 3_600_000;

/// Play a game in the terminal, against the engine or a friend
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(ignore_case = true)]
    game: GameKind,
    #[arg(long, default_value = "standard", ignore_case = true)]
    rules: Rules,
    /// The position to start from, in quotes
    #[arg(long, allow_hyphen_values = true)]
    fen: Option<String>,
    /// Who plays White in chess [default: human]
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    white: Option<Player>,
    /// Who plays Black in chess [default: engine]
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    black: Option<Player>,
    /// Who plays Red in Ataxx [default: human]
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    red: Option<Player>,
    /// Who plays Blue in Ataxx [default: engine]
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    blue: Option<Player>,
    /// From 0, a child's opponent, to 20, full strength
    #[arg(long, default_value_t = Skill::FULL, allow_negative_numbers = true, value_parser = level)]
    level: u8,
    /// The most that the engine thinks about a move; in classroom Ataxx, never more than 9000 [default: 1000, or as --tc allows]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = movetime)]
    movetime: Option<u64>,
    /// In chess, the engine's rating instead of its level
    #[arg(long, conflicts_with = "level", value_parser = |text: &str| values::within(text, Engine::RATINGS))]
    elo: Option<u32>,
    /// Clocks for both sides, in seconds: 300+3, 5:00+3 or 40/90:00
    #[arg(long)]
    tc: Option<TimeControl>,
    /// Play Chess960, from --fen, from start N of 0 to 959, or from a random one
    #[arg(long, value_name = "N", num_args = 0..=1, value_parser = |text: &str| values::within(text, 0..=959usize))]
    chess960: Option<Option<usize>>,
    /// A Polyglot opening book for the engine
    #[arg(long, value_name = "FILE", value_parser = values::on_disk())]
    book: Option<PathBuf>,
    /// Do not show the engine's scores and lines
    #[arg(long)]
    hide_scores: bool,
    /// Makes a level below 20 repeat its moves [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Print the board and read a command a line, as when input or output is piped
    #[arg(long)]
    plain: bool,
    /// As --plain, but end with status 1 at the first line that is refused
    #[arg(long)]
    strict: bool,
    /// Draw with ASCII characters alone
    #[arg(long)]
    ascii: bool,
}

fn level(text: &str) -> Result<u8, String> {
    values::within(text, 0..=Skill::FULL)
}

fn movetime(text: &str) -> Result<u64, String> {
    values::within(text, 1..=LONGEST_MOVETIME)
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let is_for_chess = self.elo.is_some() || self.chess960.is_some() || self.book.is_some();
        ensure!(self.game == GameKind::Chess || !is_for_chess, "--elo, --chess960 and --book are for chess");
        let (level, seed) = (self.level, self.seed.unwrap_or_else(fresh_seed));
        let strength =
            Strength { level, rating: self.elo, seed, move_time: self.movetime.map(Duration::from_millis) };
        let book = self.book.as_deref().map(|path| {
            let mut engine = Engine::with_level(level, seed);
            engine
                .set_book(Some(path))
                .map(|()| engine)
                .with_context(|| format!("cannot read {}", path.display()))
        });
        let sparring =
            Sparring { time_control: self.tc, book: book.transpose()?, hides_scores: self.hide_scores };
        let session = Session::new(self.start(seed)?, self.players()?, strength, sparring);
        let lettering = if self.ascii { Lettering::Ascii } else { Lettering::Unicode };
        if self.plain || self.strict || !has_screen() {
            let took_all = play::in_lines(session, lettering, self.strict)?;
            return Ok(ExitCode::from(u8::from(self.strict && !took_all)));
        }
        let has_colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        play::on_screen(session, lettering, has_colour).map(|()| ExitCode::SUCCESS)
    }

    fn start(&self, seed: u64) -> Result<Game> {
        ensure!(
            self.fen.is_none() || self.chess960.flatten().is_none(),
            "give --fen or the number of a start, not both"
        );
        let shuffled = |number: Option<usize>| {
            chess960_fen(number.unwrap_or_else(|| random_stream(seed, 0).random_range(0..960)))
        };
        match self.fen.clone().or_else(|| self.chess960.map(shuffled)) {
            Some(fen) => play::start_from(
                self.game,
                Variant { rules: self.rules, chess960: self.chess960.is_some() },
                &fen,
            ),
            None => Ok(Game::new(self.game, self.rules)),
        }
    }

    fn players(&self) -> Result<[Player; 2]> {
        let (chess, ataxx) = ([self.white, self.black], [self.red, self.blue]);
        let ([first, second], foreign, flags) = match self.game {
            GameKind::Chess => (chess, ataxx, "--white and --black"),
            GameKind::Ataxx => (ataxx, chess, "--red and --blue"),
        };
        ensure!(foreign == [None; 2], "the players of {} are set by {flags}", self.game);
        Ok([first.unwrap_or(Player::Human), second.unwrap_or(Player::Engine)])
    }
}

fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}
