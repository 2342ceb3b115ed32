//! Progress of long work, on stderr: a live bar on a terminal, and a plain line now and then elsewhere.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::text::printable;

const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(10);

/// Prints lines while no bar is shown. They may hold the names of files, and so anything.
pub fn say(text: &str) {
    let lines: String = text.split('\n').map(|line| printable(line) + "\n").collect();
    let _ = stderr().write_all(lines.as_bytes());
}

pub struct Progress {
    bar: ProgressBar,
    /// What is counted, in the plural.
    unit: &'static str,
    last_plain_line: Mutex<Instant>,
}

impl Progress {
    pub fn new(total: u64, unit: &'static str) -> Progress {
        let style = ProgressStyle::with_template("{bar:24} {wide_msg}").expect("the template is valid");
        Progress {
            bar: ProgressBar::new(total).with_style(style),
            unit,
            last_plain_line: Mutex::new(Instant::now()),
        }
    }

    pub fn done(&self) -> u64 {
        self.bar.position()
    }

    pub fn advance(&self, count: u64) {
        self.bar.inc(count);
        if stderr().is_terminal() {
            self.bar.set_message(self.status());
        } else if let Ok(mut last) = self.last_plain_line.try_lock()
            && last.elapsed() >= BETWEEN_PLAIN_LINES
        {
            *last = Instant::now();
            self.say(&self.status());
        }
    }

    /// Prints a line that stays.
    pub fn say(&self, line: &str) {
        self.bar.suspend(|| say(line));
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
        self.say(&self.status());
    }

    fn status(&self) -> String {
        let (done, total) = (self.done(), self.bar.length().unwrap_or(0));
        let rate = done as f64 / self.bar.elapsed().as_secs_f64();
        let left = Duration::try_from_secs_f64(total.saturating_sub(done) as f64 / rate).unwrap_or_default();
        let [done, total, rate] = [done, total, rate as u64].map(HumanCount);
        format!("{done} of {total} {}, {rate} a second, {} left", self.unit, HumanDuration(left))
    }
}
