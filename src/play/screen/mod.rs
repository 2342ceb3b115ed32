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
use std::time::Duration;

use anyhow::{Context, Result};
use crossterm::event;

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
    let mut has_changed = true;
    while !screen.is_told_to_close() {
        has_changed |= app.advance();
        if app.has_quit {
            break;
        }
        if has_changed {
            screen.terminal.draw(|frame| app.targets = view::draw(frame, &app))?;
        }
        has_changed = event::poll(TICK)?;
        if has_changed {
            app.handle(&event::read()?);
        }
    }
    drop(screen);
    if let Some(result) = app.session.game_over() {
        writeln!(io::stdout(), "{result}")?;
    }
    Ok(())
}
