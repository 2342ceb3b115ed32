//! One conversation, in which a greeting can change the game at any time.

use anyhow::{Context, Result, anyhow};

use super::client::Client;
use super::command::{Command, PositionText};
use super::configure::Setup;
use super::inbox::Task;
use super::options::{Settings, declarations};
use super::{adapter, go, inspect};
use crate::bench;
use crate::game::GameKind;
use crate::library::Game;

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
d | eval | flip               draw the board, evaluate it, exchange the colours
bench [HASH [THREADS [DEPTH]]]
                              measure the speed
Run `ambidex --help` for all that the program does besides this protocol.";

/// Carries out the client's commands until `quit`.
pub fn run(client: &Client) {
    // Made when it is first needed, so that a game of Ataxx never pays for chess.
    let mut session: Option<Session> = None;
    loop {
        let (task, readies_due) = client.inbox.next();
        (0..readies_due).for_each(|_| client.say(&adapter::ready()));
        let greeted = match task.command {
            Command::Quit => return,
            Command::Greet(game) => Some(game),
            _ => None,
        };
        let ready = match session.take() {
            Some(session) if greeted.is_none_or(|game| game == session.setup.game) => Ok(session),
            other => {
                let settings = other.map_or_else(Settings::default, |session| session.setup.settings);
                Session::new(greeted.unwrap_or(GameKind::Chess), settings, client)
            }
        };
        if let Err(error) = ready.and_then(|ready| session.insert(ready).carry_out(task, client)) {
            client.complain(error);
        }
    }
}

/// The conversation since the game was last changed.
struct Session {
    setup: Setup,
    /// Kept, because it must be read anew when the rules change.
    position_text: Result<PositionText, String>,
    /// The last that was accepted.
    game: Game,
    /// Why a later one was not.
    refusal: Option<String>,
}

impl Session {
    fn new(game: GameKind, settings: Settings, client: &Client) -> Result<Session> {
        let (setup, game) = (Setup::new(game, settings, client)?, Game::new(game, settings.variant.rules));
        let mut session = Session { setup, game, position_text: Ok(PositionText::default()), refusal: None };
        session.read_position();
        Ok(session)
    }

    fn read_position(&mut self) {
        let text = self.position_text.as_ref().map_err(String::clone);
        let game = text.and_then(|text| text.game(self.setup.game, self.setup.settings.variant));
        self.refusal = game.map(|game| self.game = game).err();
    }

    fn set_position(&mut self, text: Result<PositionText, String>) -> Result<()> {
        self.position_text = text;
        self.read_position();
        self.refusal.clone().map_or(Ok(()), |cause| Err(anyhow!(cause)))
    }

    fn carry_out(&mut self, Task { command, control }: Task, client: &Client) -> Result<()> {
        let (setup, accepted) = (&mut self.setup, &self.game);
        let game = || {
            self.refusal
                .as_ref()
                .map_or(Ok(accepted), |cause| Err(anyhow!("the last position was refused: {cause}")))
        };
        // A client that waits for an answer gets one after the error.
        let or_else = |answer: Result<String>, stand_in: String| {
            answer.unwrap_or_else(|error| {
                client.complain(error);
                stand_in
            })
        };
        let finish_with = |lines: &str| {
            client.inbox.finish();
            client.say(lines);
        };
        match command {
            Command::Greet(game) => client.say(&adapter::greeting(game, NAME, AUTHOR, &declarations(game))),
            Command::IsReady => client.say(&adapter::ready()),
            Command::NewGame => setup.engine.clear(),
            Command::Debug(on) => setup.settings.debug = on,
            Command::SetOption { name, value } => {
                let variant = setup.settings.variant;
                setup.set_option(&name, &value, client)?;
                if setup.settings.variant != variant {
                    self.read_position();
                }
            }
            Command::Position(text) => self.set_position(text)?,
            Command::Flip => {
                let fen = Some(inspect::flipped(game()?));
                self.set_position(Ok(PositionText { fen, moves: Vec::new() }))?;
            }
            Command::Go(go) => {
                go.complaints.iter().for_each(|complaint| client.complain(complaint));
                finish_with(&match game() {
                    Ok(game) => go::answer(setup, game, &go, &control, client),
                    Err(error) => {
                        client.complain(error);
                        control.wait_for_release(go.infinite);
                        adapter::best_move(&[])
                    }
                });
                setup.engine.finish_clearing();
            }
            Command::Perft(depth) => finish_with(&match game() {
                Ok(game) => inspect::perft(game, depth, &control, client)?,
                Err(error) => or_else(Err(error), inspect::perft_total(setup.game, 0)),
            }),
            Command::Bench(settings) => {
                bench::run(setup.engine.network(setup.game), settings, &control, &mut |line| client.say(line))
                    .context("bench did not finish")?
            }
            Command::Display => {
                client.say(&or_else(game().map(inspect::describe), inspect::describe(accepted)))
            }
            Command::Evaluate => {
                let evaluation = game().and_then(|game| inspect::evaluation(&mut setup.engine, game));
                client.say(&or_else(evaluation, "Final evaluation: none (no position)".to_owned()));
            }
            Command::Help => client.say(HELP),
            Command::Invalid(cause) => client.complain(cause),
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(())
    }
}
