//! A game with the verdict on each move: what the summary, the PGN and the page all show.

use super::finding::{Evaluation, Finding};
use super::judgement::{self, Decision, Mark};
use crate::game::{History, Side};
use crate::record::Notation;
use crate::record::pgn::{Record, Token};

/// Beyond this many plies, a better line is more guess than advice.
const LONGEST_BETTER_LINE: usize = 8;
/// A move is not marked unless the chances after it are lower by this much.
const LEAST_FALL: f64 = 0.04;

/// Evaluations are for the side that moves first.
pub struct Reviewed<G: Notation> {
    /// Its tokens are those before the first move; the others are with their moves.
    pub record: Record,
    pub start: G,
    pub at_start: Evaluation,
    pub moves: Vec<ReviewedMove<G>>,
}

pub struct ReviewedMove<G: Notation> {
    pub position: G,
    pub mv: G::Move,
    /// The glyphs, comments and variations that it came with.
    pub notes: Vec<Token>,
    pub before: Evaluation,
    pub after: Evaluation,
    /// `None` if the move was forced.
    decision: Option<Decision>,
    pub fault: Option<Fault<G>>,
}

pub struct Fault<G: Notation> {
    pub mark: Mark,
    /// The line that should have been played, which has at least one move.
    pub better: History<G>,
}

impl<G: Notation> Reviewed<G> {
    /// `game` is the record's main line, and `findings` are for each of its positions.
    pub fn new(mut record: Record, game: &History<G>, findings: &[Finding<G>]) -> Reviewed<G> {
        let tokens = std::mem::take(&mut record.tokens);
        let mut notes = tokens.split(|token| matches!(token, Token::Move { .. })).map(<[Token]>::to_vec);
        record.tokens = notes.next().unwrap_or_default();
        let moves = notes.enumerate().map(|(ply, notes)| {
            ReviewedMove::new(
                game.earlier()[ply],
                game.moves()[ply],
                notes,
                &findings[ply],
                &findings[ply + 1],
            )
        });
        let (start, moves) = (*game.start(), moves.collect());
        Reviewed { record, start, at_start: findings[0].evaluation.for_side(start.side_to_move()), moves }
    }

    /// The player's name, or else that of the side.
    pub fn player(&self, side: Side) -> &str {
        self.known_tag(G::PLAYER_TAGS[side.index()]).unwrap_or(G::KIND.side_name(side))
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

    fn moves_of(&self, side: Side) -> impl Iterator<Item = &ReviewedMove<G>> {
        self.moves.iter().filter(move |played| played.position.side_to_move() == side)
    }

    fn known_tag(&self, name: &str) -> Option<&str> {
        self.record.tag(name).map(str::trim).filter(|value| value.contains(|symbol| !"?.-".contains(symbol)))
    }
}

impl<G: Notation> ReviewedMove<G> {
    fn new(position: G, mv: G::Move, notes: Vec<Token>, here: &Finding<G>, next: &Finding<G>) -> Self {
        let mover = position.side_to_move();
        let (before, after) = (here.evaluation.for_side(mover), next.evaluation.for_side(!mover));
        // Both are from searches of this position to one depth. The next position's score would not compare:
        // in Ataxx it swings with the turn.
        let offered = here.evaluation.chances;
        let kept = here.chances_as_played.map_or(offered, |kept| kept.min(offered));
        let decision = (position.count_moves() > 1).then_some(Decision { offered, kept });
        // But it sees a ply further, and may clear a move whose point lay beyond the horizon.
        let is_cleared = offered - after.for_side(mover).chances < LEAST_FALL;
        let fault = decision.and_then(Decision::mark).filter(|_| !is_cleared).map(|mark| {
            let mut better = History::new(position);
            here.line.iter().take(LONGEST_BETTER_LINE).for_each(|&mv| better.play(mv));
            Fault { mark, better }
        });
        ReviewedMove { position, mv, notes, before, after, decision, fault }
    }

    pub fn text(&self) -> String {
        self.position.write_move(self.mv)
    }

    pub fn mark(&self) -> Option<Mark> {
        self.fault.as_ref().map(|fault| fault.mark)
    }
}

impl<G: Notation> Fault<G> {
    /// The moves of the better line, each with the position that it is played in.
    pub fn steps(&self) -> impl Iterator<Item = (&G, G::Move)> {
        self.better.earlier().iter().zip(self.better.moves().iter().copied())
    }

    pub fn better_move(&self) -> String {
        self.better.start().write_move(self.better.moves()[0])
    }
}

/// `12.` before the first player's move, and `12...` before the other's.
pub fn number_of_move<G: Notation>(position: &G) -> String {
    format!("{}{}", position.move_number(), if position.side_to_move() == Side::First { "." } else { "..." })
}
