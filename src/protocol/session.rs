//! One conversation, in which a greeting can change the game at any time.

use anyhow::Result;

use super::adapter;
use super::command::Command;
use super::engine::{Engine, GameEngine};
use super::inbox::{Inbox, Task};
use super::options::Settings;
use super::output::{complain, say};
use crate::engine::with_game;
use crate::game::GameKind;

pub const NAME: &str = concat!("Ambidex ", env!("CARGO_PKG_VERSION"));
const AUTHOR: &str = "the Ambidex developers";

const HELP: &str = "\
uci | uai                     choose chess or Ataxx, and list the options
setoption name N [value V]    set an option
position startpos|fen F [moves M...]
go [depth N] [nodes N] [movetime MS] [mate N] [infinite] [ponder] [searchmoves M...]
   [wtime MS] [btime MS] [winc MS] [binc MS] [movestogo N]
go perft N                    count the move sequences of length N
stop | ponderhit | isready | ucinewgame | uainewgame | debug on|off | quit
d | eval | bench              draw the board, evaluate it, measure the speed
Run `ambidex --help` for all that the program does besides this protocol.";

#[derive(Default)]
pub struct Session {
    /// Made when it is first needed, so that a game of Ataxx never pays for chess.
    engine: Option<Box<dyn Engine>>,
}

impl Session {
    pub fn run(mut self, inbox: &Inbox) {
        loop {
            let task = inbox.next();
            if task.command == Command::Quit {
                return;
            }
            if let Err(error) = self.carry_out(task, inbox) {
                complain(error);
            }
        }
    }

    fn engine_for(&mut self, game: Option<GameKind>, inbox: &Inbox) -> Result<&mut Box<dyn Engine>> {
        let engine = match self.engine.take() {
            Some(engine) if game.is_none_or(|game| game == engine.game()) => engine,
            other => {
                let settings = other.map_or_else(Settings::default, |engine| engine.settings());
                with_game!(game.unwrap_or(GameKind::Chess), |G| Box::new(GameEngine::<G>::new(
                    settings,
                    inbox.hurry.clone()
                )?) as Box<dyn Engine>)
            }
        };
        Ok(self.engine.insert(engine))
    }

    fn carry_out(&mut self, Task { command, signals }: Task, inbox: &Inbox) -> Result<()> {
        let greeted = if let Command::Greet(game) = command { Some(game) } else { None };
        let engine = self.engine_for(greeted, inbox)?;
        match command {
            Command::Greet(game) => say(&adapter::greeting(game, NAME, AUTHOR, &engine.options())),
            Command::IsReady => say(&adapter::ready()),
            Command::NewGame => engine.new_game(),
            Command::Debug(on) => engine.set_debug(on),
            Command::SetOption { name, value } => engine.set_option(&name, &value)?,
            Command::Position(text) => engine.set_position(text)?,
            Command::Go(go) => {
                inbox.finish_with(&engine.go(&go, &signals));
                engine.finish_clearing();
            }
            Command::Perft(depth) => inbox.finish_with(&engine.perft(depth, &signals)?),
            Command::Bench => engine.bench(&signals)?,
            Command::Display => say(&engine.describe()?),
            Command::Evaluate => say(&engine.evaluate()?),
            Command::Help => say(HELP),
            Command::Invalid(cause) => complain(cause),
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(())
    }
}
