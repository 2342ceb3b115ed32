use std::env;
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::values;
use crate::game::{GameKind, Rules};
use crate::library::{Game, Lettering};
use crate::play::{self, Player, Session, Strength};
use crate::random::fresh_seed;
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
    /// The most that the engine thinks about a move; in classroom Ataxx, never more than 9000
    #[arg(long, value_name = "MS", default_value_t = 1000, allow_negative_numbers = true, value_parser = movetime)]
    movetime: u64,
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
        let start = match &self.fen {
            Some(fen) => play::start_from(self.game, self.rules.into(), fen)?,
            None => Game::new(self.game, self.rules),
        };
        let (level, seed) = (self.level, self.seed.unwrap_or_else(fresh_seed));
        let strength = Strength { level, seed, move_time: Duration::from_millis(self.movetime) };
        let session = Session::new(start, self.players()?, strength);
        let lettering = if self.ascii { Lettering::Ascii } else { Lettering::Unicode };
        if self.plain || self.strict || !has_screen() {
            let took_all = play::in_lines(session, lettering, self.strict)?;
            return Ok(ExitCode::from(u8::from(self.strict && !took_all)));
        }
        let has_colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        play::on_screen(session, lettering, has_colour).map(|()| ExitCode::SUCCESS)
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
