//! Solves a test suite in EPD.

use anyhow::{Result, ensure};
use serde_json::json;

use super::json_list::JsonList;
use super::output::Output;
use super::pool::Pool;
use super::problem::Problem;
use super::{Input, Settings};
use crate::record::RecordError;
use crate::record::epd::EpdLine;
use crate::review::{Finding, counted};
use crate::system::is_standard_stream;
use crate::text::printable;

/// Returns whether it has passed.
pub fn solve(
    entries: impl Iterator<Item = Result<EpdLine, RecordError>>,
    input: &Input,
    pool: &Pool,
    settings: &Settings,
) -> Result<bool> {
    let (kind, mut tally, mut has_warned) = (pool.network.kind(), Tally::default(), false);
    let create = |path| JsonList::start(Output::create(path, settings.force, pool.progress)?, "positions");
    let mut list = settings.json.as_deref().map(create).transpose()?;
    let mut rows =
        (!settings.json.as_deref().is_some_and(is_standard_stream)).then(|| Output::standard(pool.progress));
    let subjects = entries.map(|entry| {
        let has_counts = entry.as_ref().is_ok_and(|entry| !entry.perft_counts().is_empty());
        let warning = entry.as_ref().ok().and_then(EpdLine::warning);
        let problem =
            entry.and_then(|entry| Problem::read(&entry, kind, settings.rules, settings.effort.depth));
        let questions = problem.as_ref().map(Problem::questions).unwrap_or_default();
        ((problem, has_counts, warning), questions)
    });
    pool.search(subjects, |(problem, has_counts, warning), findings, _| {
        if let Some(warning) =
            warning.filter(|_| problem.is_ok() && !std::mem::replace(&mut has_warned, true))
        {
            input.report(pool.progress, &warning.with("later lines may have more such text"));
        }
        pool.progress.advance(u64::from(problem.as_ref().map_or(true, |problem| !problem.is_searched)));
        match problem {
            Ok(problem) => {
                tally.add(&problem, &findings);
                list.iter_mut().try_for_each(|list| list.add(problem.json(&findings)))?;
                rows.iter_mut().try_for_each(|rows| rows.write(&(printable(&problem.row(&findings)) + "\n")))
            }
            Err(fault) => {
                input.report(pool.progress, &fault.with("the position is skipped"));
                tally.skipped += 1;
                tally.miscounted += u64::from(has_counts);
                Ok(())
            }
        }
    })?;
    pool.progress.finish();
    ensure!(tally.searched > 0, "{} holds no position of {} that can be searched", input.name(), kind);
    let (has_passed, Tally { solved, asked, skipped, .. }) = (tally.passes(settings.pass_mark), tally);
    let totals = || json!({ "solved": solved, "asked": asked, "skipped": skipped, "passed": has_passed });
    list.map_or(Ok(()), |list| list.finish(totals()))?;
    if let Some(mut rows) = rows {
        rows.write(&format!("\n{}\n", tally.text()))?;
        rows.finish()?;
    }
    Ok(has_passed)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    searched: u64,
    asked: u64,
    solved: u64,
    mates_asked: u64,
    mates_found: u64,
    skipped: u64,
    /// Lines of perft counts that are wrong, or cannot be read.
    miscounted: u64,
}

impl Tally {
    fn add(&mut self, problem: &Problem, findings: &[Finding]) {
        let is_solved = problem.is_solved(findings);
        self.searched += 1;
        self.asked += u64::from(is_solved.is_some());
        self.solved += u64::from(is_solved == Some(true));
        self.mates_asked += u64::from(problem.mate.is_some());
        self.mates_found += u64::from(problem.mate_found(findings).is_some());
        self.miscounted += u64::from(problem.has_wrong_count(findings));
    }

    /// A line that is skipped counts as failed, and a suite that asks nothing meets no mark.
    fn passes(&self, mark: Option<f64>) -> bool {
        let share = 100.0 * self.solved as f64 / (self.asked + self.skipped) as f64;
        self.miscounted == 0 && mark.is_none_or(|mark| share >= mark)
    }

    fn text(&self) -> String {
        let &Tally { searched, asked, solved, mates_asked, mates_found, skipped, .. } = self;
        let positions = |count| counted(count, "position", "positions");
        let lines = [
            (mates_asked > 0).then(|| format!("mates found, of any length: {mates_found} of {mates_asked}")),
            (searched > asked).then(|| format!("{} without bm, am or dm", positions(searched - asked))),
            (skipped > 0).then(|| format!("{} skipped", positions(skipped))),
            (asked > 0).then(|| {
                format!("solved {solved} of {asked} ({:.1} %)", 100.0 * solved as f64 / asked as f64)
            }),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}
