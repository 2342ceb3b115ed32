//! A match's progress and result: on stdout, unless a file goes there.

use std::cell::OnceCell;
use std::io::{self, IsTerminal, Write, stderr, stdout};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Config;
use super::referee::Fault;
use super::standings::Standings;
use super::stats::{Decision, Tally};

const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(1);

pub struct Display<'a> {
    config: &'a Config,
    bar: ProgressBar,
    last_plain_line: Instant,
    /// The first that a write has met.
    failure: OnceCell<io::Error>,
}

impl<'a> Display<'a> {
    pub fn new(config: &'a Config, standings: &Standings) -> Self {
        let template = "{bar:24} {pos} of {len} games, {eta} left\n{msg}";
        let target = if config.writes_to_stdout() {
            ProgressDrawTarget::stderr()
        } else {
            ProgressDrawTarget::stdout()
        };
        let bar = ProgressBar::with_draw_target(Some(standings.schedule.games()), target)
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_position(standings.games());
        bar.reset_eta();
        Display { config, bar, last_plain_line: Instant::now(), failure: OnceCell::new() }
    }

    /// Prints a line that stays. The match goes on if that fails.
    pub fn say(&self, line: &str) {
        let stream: &mut dyn Write =
            if self.config.writes_to_stdout() { &mut stderr() } else { &mut stdout() };
        if let Err(error) = self.bar.suspend(|| writeln!(stream, "{line}")) {
            self.failure.get_or_init(|| error);
        }
    }

    pub fn update(&mut self, standings: &Standings) {
        let is_live =
            if self.config.writes_to_stdout() { stderr().is_terminal() } else { stdout().is_terminal() };
        if is_live {
            self.bar.set_position(standings.games());
            self.bar.set_message(if self.config.entrants.len() > 2 {
                self.cross_table(standings)
            } else {
                self.headline(standings)
            });
        } else if self.last_plain_line.elapsed() >= BETWEEN_PLAIN_LINES {
            self.last_plain_line = Instant::now();
            self.say(&format!(
                "{}/{} {}",
                standings.games(),
                standings.schedule.games(),
                self.headline(standings)
            ));
        }
    }

    pub fn finish(&mut self, standings: &Standings, decision: Option<Decision>) -> io::Result<()> {
        self.bar.finish_and_clear();
        for (entrant, faults) in self.config.entrants.iter().zip(&standings.faults) {
            let counted = Fault::ALL.iter().zip(faults).filter(|&(_, &count)| count > 0);
            let list: Vec<String> =
                counted.map(|(fault, count)| format!("{} {count}", fault.name().replace('_', " "))).collect();
            if !list.is_empty() {
                self.say(&format!("Faults of {}: {}", entrant.name, list.join(", ")));
            }
        }
        if self.config.entrants.len() > 2 {
            self.say(&self.cross_table(standings));
        }
        self.say(&self.headline(standings));
        if self.config.sprt.is_some() {
            self.say(match decision {
                Some(Decision::Passed) => "SPRT passed",
                Some(Decision::Failed) => "SPRT failed",
                None => "SPRT undecided",
            });
        }
        self.failure.take().map_or(Ok(()), Err)
    }

    /// The first entrant's result.
    fn headline(&self, standings: &Standings) -> String {
        let (tally, entrants) = (standings.total(0), &self.config.entrants);
        let [losses, draws, wins] = tally.games;
        let opponent = if entrants.len() == 2 { &entrants[1].name } else { "the rest" };
        let mut line = format!(
            "{} vs {opponent}: +{wins} ={draws} -{losses}, {:.1} %",
            entrants[0].name,
            percent(&tally)
        );
        line +=
            &format!(", Elo {}, LOS {:.1} %, pairs {:?}", elo_text(&tally), 100.0 * tally.los(), tally.pairs);
        if let Some(sprt) = self.config.sprt {
            let [lower, upper] = sprt.bounds();
            line += &format!(", LLR {:.2} ({lower:.2}, {upper:.2})", sprt.llr(tally.pairs));
        }
        line
    }

    fn cross_table(&self, standings: &Standings) -> String {
        let entrants = &self.config.entrants;
        let mut ranking: Vec<usize> = (0..entrants.len()).collect();
        ranking.sort_by(|&one, &other| {
            percent(&standings.total(other)).total_cmp(&percent(&standings.total(one)))
        });
        let width = entrants.iter().map(|entrant| entrant.name.chars().count()).fold(6, usize::max);
        let points = |tally: Tally| format!("{}/{}", tally.points(), tally.played());

        let mut table = format!(" #  {:width$} {:>16} {:>7} {:>11}", "engine", "Elo", "score", "points");
        table.extend((1..=entrants.len()).map(|place| format!(" {place:>11}")));
        for (place, &entrant) in (1..).zip(&ranking) {
            let (total, name) = (standings.total(entrant), &entrants[entrant].name);
            table += &format!(
                "\n{place:>2}  {name:width$} {:>16} {:>5.1} % {:>11}",
                elo_text(&total),
                percent(&total),
                points(total)
            );
            let cells = ranking
                .iter()
                .map(|&opponent| standings.between(entrant, opponent).map_or("-".to_owned(), points));
            table.extend(cells.map(|cell| format!(" {cell:>11}")));
        }
        table
    }
}

fn percent(tally: &Tally) -> f64 {
    100.0 * tally.points() / tally.played().max(1) as f64
}

fn elo_text(tally: &Tally) -> String {
    match (tally.elo(), tally.elo_margin()) {
        (Some(elo), Some(margin)) => format!("{elo:+.1} ± {margin:.1}"),
        (Some(elo), None) => format!("{elo:+.1} ± ?"),
        (None, _) => "?".to_owned(),
    }
}
