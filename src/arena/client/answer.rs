//! What an engine says in answer to `go`.

use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assessment {
    Centipawns(i32),
    Mate(i32),
}

#[derive(Debug, Default)]
pub struct Answer {
    pub best_move: String,
    /// The reply that it expects.
    pub ponder_move: Option<String>,
    /// The last exact score of its best line.
    pub assessment: Option<Assessment>,
    /// That of the score, if one came with it or before it.
    depth: Option<u32>,
    last_depth: Option<u32>,
    pub elapsed: Duration,
}

impl Answer {
    /// Takes in a line, and returns whether it was the last.
    pub(super) fn read(&mut self, line: &str) -> bool {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("bestmove") => {
                let mut words = words.map(|word| format!("{word:.20}"));
                self.best_move = words.next().unwrap_or_default();
                self.ponder_move = words.skip_while(|word| word != "ponder").nth(1);
                return true;
            }
            Some("info") => {}
            _ => return false,
        }
        let (mut depth, mut assessment, mut is_bound) = (None, None, false);
        while let Some(word) = words.next() {
            let mut number = || words.next().and_then(|number| number.parse::<i32>().ok());
            match word {
                "depth" => depth = number().map(i32::unsigned_abs),
                "cp" => assessment = number().map(Assessment::Centipawns),
                "mate" => assessment = number().map(Assessment::Mate),
                "lowerbound" | "upperbound" => is_bound = true,
                "multipv" if number() != Some(1) => return false,
                "string" => break,
                _ => {}
            }
        }
        self.last_depth = depth.or(self.last_depth);
        if assessment.is_some() && !is_bound {
            (self.assessment, self.depth) = (assessment, self.last_depth);
        }
        false
    }
}

impl Assessment {
    pub fn centipawns(self) -> i32 {
        const MATE: i32 = 1_000_000;
        match self {
            Assessment::Centipawns(score) => score.clamp(-MATE, MATE),
            Assessment::Mate(moves) => {
                if moves > 0 {
                    MATE
                } else {
                    -MATE
                }
            }
        }
    }
}

/// The comment on a move in PGN, as other match runners write it: `+0.25/12 0.051s`.
impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = self.depth.or(self.last_depth).unwrap_or(0);
        match self.assessment {
            Some(Assessment::Centipawns(score)) => {
                write!(formatter, "{:+.2}/{depth} ", f64::from(score) / 100.0)?
            }
            Some(Assessment::Mate(moves)) => {
                write!(formatter, "{}M{}/{depth} ", if moves > 0 { '+' } else { '-' }, moves.unsigned_abs())?
            }
            None => {}
        }
        write!(formatter, "{:.3}s", self.elapsed.as_secs_f64())
    }
}
