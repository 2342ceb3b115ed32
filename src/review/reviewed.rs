//! A game with the judgement of each move: what the summary, the PGN and the page all show.

use super::fault::Fault;
use super::finding::{Evaluation, Finding};
use super::heading::Heading;
use super::judgement::{Decision, Mark, Performance};
use super::totals::Phase;
use crate::game::Side;
use crate::library::{Game, Move};
use crate::page::Step;
use crate::record::pgn::{Record, Token};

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
    pub phase: Phase,
    /// `None` if the move was forced.
    decision: Option<Decision>,
    pub fault: Option<Fault>,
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

    pub fn heading(&self) -> Heading<'_> {
        Heading { record: &self.record, kind: self.start.kind() }
    }

    pub fn performance(&self, side: Side) -> Performance {
        let mut performance = Performance::default();
        self.moves_of(side).for_each(|played| played.count_toward(&mut performance));
        performance
    }

    pub fn moves_of(&self, side: Side) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |played| played.step.side == side)
    }
}

impl ReviewedMove {
    /// Plays `mv` in `game`.
    fn new(game: &mut Game, mv: Move, notes: Vec<Token>, here: &Finding, next: &Finding) -> Self {
        let mover = game.side_to_move();
        let (before, after) = (here.evaluation.for_side(mover), next.evaluation.for_side(!mover));
        let as_played = here.as_played.unwrap_or(here.evaluation);
        let decision =
            (game.count_moves() > 1).then(|| Decision::between(here.evaluation.score, as_played.score));
        let (fault, phase) = (Fault::of(game, mv, here, next), Phase::of(game));
        ReviewedMove { step: Step::play(game, mv), notes, before, after, phase, decision, fault }
    }

    pub fn mark(&self) -> Option<Mark> {
        self.fault.as_ref().map(|fault| fault.mark)
    }

    pub fn count_toward(&self, performance: &mut Performance) {
        self.decision.into_iter().for_each(|decision| performance.add(decision, self.mark()));
    }
}
