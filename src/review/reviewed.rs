//! A game with the judgement of each move: what the summary, the PGN and the page all show.

use super::finding::{Evaluation, Finding};
use super::judgement::{self, Decision, Mark};
use crate::game::Side;
use crate::library::{Game, Move};
use crate::page::Step;
use crate::record::pgn::{Record, Token};

/// Beyond this many plies, a better line is more guess than advice.
const LONGEST_BETTER_LINE: usize = 8;
/// A move is not marked unless the chances after it are lower by this much.
const LEAST_FALL: f64 = 0.04;

/// Evaluations are for the side that moves first.
pub struct Reviewed {
    /// Its tokens are those before the first move; the others are with their moves.
    pub record: Record,
    pub start: Game,
    pub at_start: Evaluation,
    pub moves: Vec<ReviewedMove>,
}

pub struct ReviewedMove {
    pub step: Step,
    /// The glyphs, comments and variations that it came with.
    pub notes: Vec<Token>,
    pub before: Evaluation,
    pub after: Evaluation,
    /// `None` if the move was forced.
    decision: Option<Decision>,
    pub fault: Option<Fault>,
}

pub struct Fault {
    pub mark: Mark,
    /// The line that should have been played, which has at least one move.
    pub better: Vec<Step>,
}

impl Reviewed {
    /// `game` is the record's main line, and `findings` are for each of its positions.
    pub fn new(mut record: Record, game: &Game, findings: &[Finding]) -> Reviewed {
        let tokens = std::mem::take(&mut record.tokens);
        let mut notes = tokens.split(Token::is_move).map(<[Token]>::to_vec);
        record.tokens = notes.next().unwrap_or_default();
        let (played, start) = (game.moves(), game.part(0..0));
        let mut game = start.clone();
        let moves = notes.enumerate().map(|(ply, notes)| {
            ReviewedMove::new(&mut game, played[ply], notes, &findings[ply], &findings[ply + 1])
        });
        let (at_start, moves) = (findings[0].evaluation.for_side(start.side_to_move()), moves.collect());
        Reviewed { record, start, at_start, moves }
    }

    /// The player's name, or else that of the side.
    pub fn player(&self, side: Side) -> String {
        let kind = self.start.kind();
        let name = self.known_tag(kind.player_tags()[side.index()]).unwrap_or(kind.side_name(side));
        kind.with_colour(name, side)
    }

    /// The event, the place, the date and the round, as far as they are known.
    pub fn occasion(&self) -> String {
        let date = self.known_tag("Date").map(|date| date.trim_end_matches(['?', '.']));
        let round = self.known_tag("Round").map(|round| format!("round {round}"));
        let parts = [self.known_tag("Event"), self.known_tag("Site"), date, round.as_deref()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub fn accuracy(&self, side: Side) -> Option<f64> {
        judgement::accuracy(self.moves_of(side).filter_map(|played| played.decision))
    }

    pub fn count(&self, side: Side, mark: Mark) -> u64 {
        self.moves_of(side).filter(|played| played.mark() == Some(mark)).count() as u64
    }

    fn moves_of(&self, side: Side) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |played| played.step.side == side)
    }

    fn known_tag(&self, name: &str) -> Option<&str> {
        self.record.tag(name).map(str::trim).filter(|value| value.contains(|symbol| !"?.-".contains(symbol)))
    }
}

impl ReviewedMove {
    /// Plays `mv` in `game`.
    fn new(game: &mut Game, mv: Move, notes: Vec<Token>, here: &Finding, next: &Finding) -> Self {
        let mover = game.side_to_move();
        let (before, after) = (here.evaluation.for_side(mover), next.evaluation.for_side(!mover));
        // Both are from searches of this position to one depth. The next position's score would not compare:
        // in Ataxx it swings with the turn.
        let offered = here.evaluation.chances;
        let kept = here.chances_as_played.map_or(offered, |kept| kept.min(offered));
        let decision = (game.count_moves() > 1).then_some(Decision { offered, kept });
        // But it sees a ply further, and may clear a move whose point lay beyond the horizon.
        let is_cleared = offered - after.for_side(mover).chances < LEAST_FALL;
        let fault = decision.and_then(Decision::mark).filter(|_| !is_cleared).map(|mark| {
            let mut game = game.part(game.plies()..game.plies());
            let better =
                here.line.iter().take(LONGEST_BETTER_LINE).map(|&mv| Step::play(&mut game, mv)).collect();
            Fault { mark, better }
        });
        ReviewedMove { step: Step::play(game, mv), notes, before, after, decision, fault }
    }

    pub fn mark(&self) -> Option<Mark> {
        self.fault.as_ref().map(|fault| fault.mark)
    }
}

impl Fault {
    pub fn better_move(&self) -> &str {
        &self.better[0].text
    }
}
