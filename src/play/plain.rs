//! The game as a dialogue of lines, for scripts, screen readers and simple terminals.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};

use super::session::{Notice, Session, Step};
use crate::game::{GameKind, Side};
use crate::library::{Control, Engine, Lettering, diagram};
use crate::record::Lines;
use crate::system::forgive_closed_pipe;

/// Returns whether it took every line. If it `is_strict`, it ends at the first that it does not.
pub fn in_lines(mut session: Session, lettering: Lettering, is_strict: bool) -> Result<bool> {
    let mut printer = Printer {
        output: io::stdout().lock(),
        lettering,
        revision: None,
        ends_in_result: false,
        has_refused: false,
    };
    forgive_closed_pipe(converse(&mut session, &mut printer, is_strict)).map(|()| !printer.has_refused)
}

fn converse(session: &mut Session, printer: &mut Printer<impl Write>, is_strict: bool) -> Result<()> {
    let is_typed = io::stdin().is_terminal();
    let (mut engine, mut lines) = (Engine::new(), Lines::new(io::stdin()));
    printer.say(&format!("{}. Type help for the commands.", session.title()))?;
    loop {
        printer.catch_up(session)?;
        if is_strict && printer.has_refused {
            return Ok(());
        }
        match session.next_step() {
            Step::Play(mv) => session.play_unasked(mv),
            Step::Think(task) => {
                session.conclude(&task.purpose, task.run(&mut engine, &Control::new(), |_| {}))
            }
            Step::Quit => break,
            // Two engines have finished, and whoever started them may not be watching.
            Step::Listen if is_typed && !session.has_human() => break,
            Step::Listen => {
                session.question().map_or(Ok(()), |question| printer.say(&question.text()))?;
                if is_typed && io::stdout().is_terminal() {
                    printer.prompt()?;
                }
                let Some(line) = lines.next() else { break };
                session.submit(&line.context("cannot read the input")?);
            }
        }
    }
    session.withdraw_question();
    printer.catch_up(session)?;
    // Whatever was asked after the game, a script finds the result on the last line.
    let result = session.game_over().filter(|_| !printer.ends_in_result);
    Ok(result.map_or(Ok(()), |result| printer.say(&result.to_string()))?)
}

struct Printer<W> {
    output: W,
    lettering: Lettering,
    /// Of the board that was printed last.
    revision: Option<u64>,
    ends_in_result: bool,
    has_refused: bool,
}

impl<W: Write> Printer<W> {
    /// Prints what the session has to say, and the board if that has changed.
    fn catch_up(&mut self, session: &mut Session) -> io::Result<()> {
        for notice in session.take_notices() {
            self.has_refused |= matches!(notice, Notice::Refusal(_));
            let (Notice::Text(text) | Notice::Refusal(text)) = notice;
            self.say(&text)?;
        }
        if self.revision.replace(session.revision()) == Some(session.revision()) {
            return Ok(());
        }
        let game = session.game();
        let board = diagram(game.size(), |square| game.at(square), self.lettering, session.is_flipped());
        self.say(&format!("\n{board}\n"))?;
        if game.kind() == GameKind::Ataxx {
            self.say(&format!("Pieces: {}. Red is x and Blue is o.", session.counts()))?;
        }
        if let [Some(first), Some(second)] = Side::BOTH.map(|side| session.clock_text(side)) {
            self.say(&format!(
                "Clocks: {} {first}, {} {second}.",
                session.name(Side::First),
                session.name(Side::Second)
            ))?;
        }
        let result = session.game_over();
        self.say(&result.as_ref().map_or_else(|| session.turn(), ToString::to_string))?;
        self.ends_in_result = result.is_some();
        Ok(())
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        self.ends_in_result = false;
        writeln!(self.output, "{text}")
    }

    fn prompt(&mut self) -> io::Result<()> {
        write!(self.output, "> ")?;
        self.output.flush()
    }
}
