//! Takes the terminal over, and gives it back however the game ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{io, panic};

use crossterm::cursor::Show;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::execute;
use ratatui::DefaultTerminal;

use crate::system::termination;

pub struct Screen {
    pub terminal: DefaultTerminal,
    signalled: Arc<AtomicBool>,
}

impl Screen {
    pub fn open() -> io::Result<Screen> {
        let signalled = termination::take_over()?;
        // This also makes a panic leave the screen before it prints its message. A release build then drops nothing.
        let terminal = ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?;
        let screen = Screen { terminal, signalled };
        let leave_screen = panic::take_hook();
        panic::set_hook(Box::new(move |cause| {
            let _ = execute!(io::stdout(), DisableMouseCapture, Show);
            leave_screen(cause);
        }));
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(screen)
    }

    pub fn is_told_to_close(&self) -> bool {
        self.signalled.load(Relaxed)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // A terminal that cannot be written to is gone, and has nothing to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = self.terminal.show_cursor();
        let _ = ratatui::try_restore();
    }
}
