//! Solves a test suite in EPD.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::finding::{Finding, Question};
use super::output::Output;
use super::pool::Pool;
use super::{Input, counted};
use crate::game::{GameKind, Rules};
use crate::library::{Game, Move, Score};
use crate::record::RecordError;
use crate::record::epd::EpdLine;
use crate::text::printable;

/// A position, and all that an answer must meet.
struct Test {
    name: String,
    game: Game,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// Moves to the end of the game, negative if the side to move loses.
    mate: Option<i32>,
}

pub fn solve(
    entries: impl Iterator<Item = Result<EpdLine, RecordError>>,
    input: &Input,
    pool: &Pool,
    rules: Rules,
) -> Result<()> {
    let kind = pool.network.kind();
    let subjects = entries.map(|entry| {
        let test = entry.and_then(|entry| Test::read(&entry, kind, rules));
        let questions = test.iter().map(Test::question).collect();
        (test, questions)
    });
    let (mut tally, mut output) = (Tally::default(), Output::standard(pool.progress));
    pool.search(subjects, |test, findings| {
        match test {
            Ok(test) => {
                tally.add(&test, &findings[0]);
                output.write(&(printable(&test.row(&findings[0])) + "\n"))?;
            }
            Err(fault) => {
                input.report(pool.progress, &fault, "the position is skipped");
                pool.progress.advance(1);
                tally.skipped += 1;
            }
        }
        Ok(())
    })?;
    pool.progress.finish();
    ensure!(tally.searched > 0, "{} holds no position of {} that can be searched", input.name(), kind);
    output.write(&format!("\n{}\n", tally.text()))?;
    output.finish()
}

impl Test {
    fn read(entry: &EpdLine, kind: GameKind, rules: Rules) -> Result<Test, RecordError> {
        let name = entry.operands("id").map_or(format!("line {}", entry.line), |words| words.join(" "));
        let mut test = Test {
            name,
            game: Game::from_epd(kind, rules, entry)?,
            best: Vec::new(),
            avoid: Vec::new(),
            mate: None,
        };
        for opcode in ["bm", "am", "dm", "win"] {
            let Some(operands) = entry.operands(opcode) else { continue };
            let words: Vec<&str> = operands.iter().flat_map(|operand| operand.split_whitespace()).collect();
            if words.is_empty() {
                return Err(RecordError::new(entry.line, format!("{opcode} is followed by nothing")));
            }
            for word in words {
                let refusal = |cause| RecordError::new(entry.line, format!("{opcode} {word:.20}: {cause}"));
                test.demand(opcode, word).map_err(refusal)?;
            }
        }
        Ok(test)
    }

    fn demand(&mut self, opcode: &str, word: &str) -> Result<(), String> {
        let read_move = || self.game.parse_recorded(word).map_err(|error| error.to_string());
        match opcode {
            "am" => self.avoid.push(read_move()?),
            "bm" if !word.starts_with('#') => self.best.push(read_move()?),
            _ => {
                let moves = word.trim_start_matches('#').parse::<i16>().ok().filter(|&moves| moves != 0);
                self.mate = Some(moves.ok_or("expected a number of moves other than 0")?.into());
            }
        }
        Ok(())
    }

    fn question(&self) -> Question {
        let mate = self.mate.and_then(|moves| u32::try_from(moves).ok());
        Question { game: Arc::new(self.game.clone()), ply: 0, mate }
    }

    /// The length of the mate found, if one is asked for and it is the right side's.
    fn mate_found(&self, finding: &Finding) -> Option<i32> {
        match (finding.evaluation.score, self.mate?) {
            (Score::Win(found @ 1..), 1..) | (Score::Loss(found @ 1..), ..0) => Some(found as i32),
            _ => None,
        }
    }

    /// `None` if nothing is asked.
    fn is_solved(&self, finding: &Finding) -> Option<bool> {
        let is_among = |moves: &[Move]| finding.line.first().is_some_and(|mv| moves.contains(mv));
        let checks = [
            (!self.best.is_empty()).then(|| is_among(&self.best)),
            (!self.avoid.is_empty()).then(|| !is_among(&self.avoid)),
            self.mate.map(|moves| self.mate_found(finding).is_some_and(|found| found <= moves.abs())),
        ];
        checks.into_iter().flatten().reduce(|all, check| all && check)
    }

    fn row(&self, finding: &Finding) -> String {
        let status =
            self.is_solved(finding).map_or("-", |is_solved| if is_solved { "solved" } else { "failed" });
        let write = |&mv: &Move| self.game.notation(mv).unwrap_or_else(|_| mv.to_string());
        let (mv, evaluation) =
            (finding.line.first().map_or("none".to_owned(), write), format!("{:+}", finding.evaluation));
        let lists =
            [("bm", &self.best), ("am", &self.avoid)].into_iter().filter(|(_, moves)| !moves.is_empty());
        let demands: String = lists
            .map(|(opcode, moves)| {
                format!("; {opcode} {}", moves.iter().map(write).collect::<Vec<_>>().join(" "))
            })
            .chain(self.mate.map(|moves| format!("; dm {moves}")))
            .collect();
        format!("{status:6}  {mv:7} {evaluation:>7}  {}{demands}", self.name)
    }
}

#[derive(Default)]
struct Tally {
    searched: u64,
    asked: u64,
    solved: u64,
    mates_asked: u64,
    mates_found: u64,
    skipped: u64,
}

impl Tally {
    fn add(&mut self, test: &Test, finding: &Finding) {
        let is_solved = test.is_solved(finding);
        self.searched += 1;
        self.asked += u64::from(is_solved.is_some());
        self.solved += u64::from(is_solved == Some(true));
        self.mates_asked += u64::from(test.mate.is_some());
        self.mates_found += u64::from(test.mate_found(finding).is_some());
    }

    fn text(&self) -> String {
        let &Tally { searched, asked, solved, mates_asked, mates_found, skipped } = self;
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
