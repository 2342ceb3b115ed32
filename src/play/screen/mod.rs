//! The full-screen game.

mod app;
mod board;
mod panel;
mod prompt;
mod targets;
mod terminal;
mod theme;
mod thinker;
mod view;
mod wrap;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use crossterm::event::{self, Event};

use super::Session;
use crate::library::Lettering;
use app::App;
use terminal::Screen;
use theme::Theme;

/// How often the engine and the signals are looked at while no key is pressed.
const TICK: Duration = Duration::from_millis(40);

pub fn on_screen(session: Session, lettering: Lettering, has_colour: bool) -> Result<()> {
    let mut app = App::new(session, Theme { lettering, has_colour });
    let mut screen = Screen::open().context("cannot take over the terminal; try --plain")?;
    let (events, mut has_changed) = (read_events()?, true);
    while !screen.is_told_to_close() {
        has_changed |= app.advance();
        if app.has_quit {
            break;
        }
        if has_changed {
            screen.terminal.draw(|frame| app.targets = view::draw(frame, &app))?;
        }
        let event = events.recv_timeout(TICK).ok().transpose()?;
        has_changed = event.inspect(|event| app.handle(event)).is_some();
    }
    drop(screen);
    if let Some(result) = app.session.game_over() {
        writeln!(io::stdout(), "{result}")?;
    }
    Ok(())
}

/// On a thread of their own: after a key that it does not know, `crossterm` waits for the next one, whatever its timeout.
fn read_events() -> Result<Receiver<io::Result<Event>>> {
    let (sender, events) = mpsc::sync_channel(0);
    let read = move || while sender.send(event::read()).is_ok() {};
    thread::Builder::new().spawn(read).context("cannot start a thread")?;
    Ok(events)
}
