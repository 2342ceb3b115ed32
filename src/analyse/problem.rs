//! One position of a test suite.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::game::{GameKind, Rules};
use crate::library::{Game, Move, Score};
use crate::record::RecordError;
use crate::record::epd::EpdLine;
use crate::review::json::of_evaluation;
use crate::review::{Finding, Question, Task};

/// Far more than could be counted.
const DEEPEST_PERFT: u32 = 64;

/// A position, and all that an answer must meet.
pub struct Problem {
    name: String,
    game: Game,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// Moves to the end of the game, negative if the side to move loses.
    pub mate: Option<i32>,
    /// The depths and counts of perft.
    pub counts: Vec<(u32, u64)>,
    /// A line of perft counts is searched only if it asks for more.
    pub is_searched: bool,
}

impl Problem {
    /// Counts that are deeper than `deepest` are left out.
    pub fn read(
        entry: &EpdLine,
        kind: GameKind,
        rules: Rules,
        deepest: Option<u32>,
    ) -> Result<Problem, RecordError> {
        let name = entry.operands("id").map_or(format!("line {}", entry.line), |words| words.join(" "));
        let mut problem = Problem {
            name,
            game: Game::from_epd(kind, rules, entry)?,
            best: Vec::new(),
            avoid: Vec::new(),
            mate: None,
            counts: Vec::new(),
            is_searched: true,
        };
        for (depth, text) in entry.perft_counts() {
            let count = text.parse().ok().filter(|_| depth <= DEEPEST_PERFT);
            let refusal = || {
                RecordError::new(
                    entry.line,
                    format!("D{depth} {text:.20}: expected a count, at a depth up to {DEEPEST_PERFT}"),
                )
            };
            let count = count.ok_or_else(refusal)?;
            problem.counts.extend(deepest.is_none_or(|deepest| depth <= deepest).then_some((depth, count)));
            problem.is_searched = false;
        }
        for opcode in ["bm", "am", "dm", "win"] {
            let Some(operands) = entry.operands(opcode) else { continue };
            let words = if ["bm", "am"].contains(&opcode) { entry.moves(opcode) } else { operands };
            // Some programs write an `am` whether or not there is a move to avoid.
            if words.is_empty() && opcode != "am" && entry.moves("am").is_empty() {
                return Err(RecordError::new(entry.line, format!("{opcode} is followed by nothing")));
            }
            for word in &words {
                problem.is_searched = true;
                let refusal = |cause| RecordError::new(entry.line, format!("{opcode} {word:.20}: {cause}"));
                problem.demand(opcode, word).map_err(refusal)?;
            }
        }
        Ok(problem)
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

    /// The search first. The methods below take the findings in this order.
    pub fn questions(&self) -> Vec<Question> {
        let (game, mate) =
            (Arc::new(self.game.clone()), self.mate.and_then(|moves| u32::try_from(moves).ok()));
        let counts = self.counts.iter().map(|&(depth, _)| Task::Perft { depth });
        let tasks = self.is_searched.then_some(Task::Search { mate }).into_iter().chain(counts);
        tasks.map(|task| Question { game: game.clone(), ply: game.plies(), task }).collect()
    }

    fn search<'a>(&self, findings: &'a [Finding]) -> Option<&'a Finding> {
        findings.first().filter(|_| self.is_searched)
    }

    /// The depth of each count, what was expected and what was found.
    fn counted(&self, findings: &[Finding]) -> impl Iterator<Item = (u32, u64, u64)> {
        let found = findings.iter().filter_map(|finding| finding.count);
        self.counts.iter().zip(found).map(|(&(depth, expected), found)| (depth, expected, found))
    }

    pub fn has_wrong_count(&self, findings: &[Finding]) -> bool {
        self.counted(findings).any(|(_, expected, found)| expected != found)
    }

    /// The length of the mate found, if one is asked for and it is the right side's.
    pub fn mate_found(&self, findings: &[Finding]) -> Option<i32> {
        match (self.search(findings)?.evaluation.score, self.mate?) {
            (Score::Win(found @ 1..), 1..) | (Score::Loss(found @ 1..), ..0) => Some(found as i32),
            _ => None,
        }
    }

    /// `None` if nothing is asked.
    pub fn is_solved(&self, findings: &[Finding]) -> Option<bool> {
        let is_among = |moves: &[Move]| findings[0].line.first().is_some_and(|mv| moves.contains(mv));
        let checks = [
            (!self.best.is_empty()).then(|| is_among(&self.best)),
            (!self.avoid.is_empty()).then(|| !is_among(&self.avoid)),
            self.mate.map(|moves| self.mate_found(findings).is_some_and(|found| found <= moves.abs())),
            (!self.counts.is_empty()).then(|| !self.has_wrong_count(findings)),
        ];
        checks.into_iter().flatten().reduce(|all, check| all && check)
    }

    pub fn json(&self, findings: &[Finding]) -> Value {
        let count =
            |(depth, expected, found)| json!({ "depth": depth, "expected": expected, "found": found });
        json!({
            "id": self.name,
            "fen": self.game.fen(),
            "solved": self.is_solved(findings),
            "move": self.search(findings).and_then(|finding| finding.line.first()).map(Move::to_string),
            "evaluation": self.search(findings).map(|finding| of_evaluation(finding.evaluation)),
            "perft": Vec::from_iter(self.counted(findings).map(count)),
        })
    }

    pub fn row(&self, findings: &[Finding]) -> String {
        let status =
            self.is_solved(findings).map_or("-", |is_solved| if is_solved { "solved" } else { "failed" });
        let write = |&mv: &Move| self.game.notation(mv).unwrap_or_else(|_| mv.to_string());
        let (mv, evaluation) = self.search(findings).map_or(("perft".to_owned(), String::new()), |finding| {
            (finding.line.first().map_or("none".to_owned(), write), format!("{:+}", finding.evaluation))
        });
        let counts = self.counted(findings).map(|(depth, expected, found)| {
            if expected == found {
                format!("; D{depth} {found}")
            } else {
                format!("; D{depth} is {found}, not {expected}")
            }
        });
        let lists =
            [("bm", &self.best), ("am", &self.avoid)].into_iter().filter(|(_, moves)| !moves.is_empty());
        let demands: String = lists
            .map(|(opcode, moves)| {
                format!("; {opcode} {}", moves.iter().map(write).collect::<Vec<_>>().join(" "))
            })
            .chain(self.mate.map(|moves| format!("; dm {moves}")))
            .chain(counts)
            .collect();
        format!("{status:6}  {mv:7} {evaluation:>7}  {}{demands}", self.name)
    }
}
