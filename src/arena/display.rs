//! A match's progress and result: on stdout, unless a file goes there.

use std::cell::OnceCell;
use std::io::{self, IsTerminal, Write, stderr, stdout};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::standings::Standings;
use super::verdict::Verdict;
use super::{Config, wording};
use crate::text::printable;

const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(1);
const BETWEEN_PLAIN_TABLES: Duration = Duration::from_secs(10);
const BETWEEN_LIVE_TABLES: Duration = Duration::from_millis(100);

pub struct Display<'a> {
    config: &'a Config,
    bar: ProgressBar,
    is_live: bool,
    last_line: Instant,
    last_table: Instant,
    /// The first that a write has met.
    failure: OnceCell<io::Error>,
}

impl<'a> Display<'a> {
    pub fn new(config: &'a Config, standings: &Standings) -> Self {
        let template = "{bar:24} {pos} of {len} games, {eta} left\n{msg}";
        let (target, is_live) = if config.files.use_stdout() {
            (ProgressDrawTarget::stderr(), stderr().is_terminal())
        } else {
            (ProgressDrawTarget::stdout(), stdout().is_terminal())
        };
        let bar = ProgressBar::with_draw_target(Some(standings.schedule.games()), target)
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_position(standings.played());
        bar.reset_eta();
        let now = Instant::now();
        Display { config, bar, is_live, last_line: now, last_table: now, failure: OnceCell::new() }
    }

    /// Prints a line that stays. The match goes on if that fails.
    pub fn say(&self, line: &str) {
        let stream: &mut dyn Write =
            if self.config.files.use_stdout() { &mut stderr() } else { &mut stdout() };
        if let Err(error) = self.bar.suspend(|| writeln!(stream, "{}", printable(line))) {
            self.failure.get_or_init(|| error);
        }
    }

    pub fn update(&mut self, standings: &Standings) {
        let has_table = self.config.entrants.len() > 2;
        if self.is_live {
            self.bar.set_position(standings.played());
            if !has_table {
                self.bar.set_message(wording::headline(self.config, standings));
            } else if is_due(&mut self.last_table, BETWEEN_LIVE_TABLES) {
                self.bar.set_message(self.cross_table(standings).join("\n"));
            }
            return;
        }
        if has_table && is_due(&mut self.last_table, BETWEEN_PLAIN_TABLES) {
            self.cross_table(standings).iter().for_each(|row| self.say(row));
        }
        if is_due(&mut self.last_line, BETWEEN_PLAIN_LINES) {
            let (played, games) = (standings.played(), standings.schedule.games());
            self.say(&format!("{played}/{games} {}", wording::headline(self.config, standings)));
        }
    }

    pub fn finish(&mut self, standings: &Standings, verdict: Option<Verdict>) -> io::Result<()> {
        self.bar.finish_and_clear();
        let mut lines = wording::remarks(self.config, standings, verdict);
        if self.config.entrants.len() > 2 {
            lines.extend(self.cross_table(standings));
        }
        lines.push(wording::headline(self.config, standings));
        lines.extend(self.config.sprt.map(|_| format!("SPRT {}", Verdict::word(verdict))));
        lines.iter().for_each(|line| self.say(line));
        self.failure.take().map_or(Ok(()), Err)
    }

    fn cross_table(&self, standings: &Standings) -> Vec<String> {
        const NAMES: usize = 1;
        let table = wording::cross_table(self.config, standings);
        let width_of = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths = Vec::from_iter((0..table[0].len()).map(width_of));
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if column == NAMES { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        };
        table
            .iter()
            .map(|row| Vec::from_iter(row.iter().zip(&widths).enumerate().map(pad)).join("  "))
            .collect()
    }
}

/// If it is, it counts as done.
fn is_due(last: &mut Instant, period: Duration) -> bool {
    let is_due = last.elapsed() >= period;
    if is_due {
        *last = Instant::now();
    }
    is_due
}
