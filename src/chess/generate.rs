//! Move generation. Pins and checks are applied as masks, so no move is made to be tested.

use super::guard::Guard;
use super::{Move, MoveKind, Position, Role, WHITE, attacks};
use crate::game::{Bitboard, Rules, Square};

/// Takes moves a set at a time, so that counting them needs no list.
pub(super) trait Sink {
    fn one(&mut self, mv: Move);
    fn piece(&mut self, from: Square, targets: Bitboard);
    /// Pawns that reach `targets` by `step`.
    fn pawns(&mut self, step: i8, targets: Bitboard);
    fn promotions(&mut self, step: i8, targets: Bitboard);

    #[inline(always)]
    fn pieces(&mut self, pieces: FreePieces, occupied: Bitboard, targets: Bitboard) {
        for from in pieces.knights {
            self.piece(from, attacks::knight(from) & targets);
        }
        for from in pieces.diagonal {
            self.piece(from, attacks::bishop(from, occupied) & targets);
        }
        for from in pieces.straight {
            self.piece(from, attacks::rook(from, occupied) & targets);
        }
    }
}

/// Pieces that no pin holds. A queen slides both ways.
pub(super) struct FreePieces {
    pub knights: Bitboard,
    pub diagonal: Bitboard,
    pub straight: Bitboard,
}

impl<Take: FnMut(Move)> Sink for Take {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self(mv);
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self(Move::new(from, to, MoveKind::Plain));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self(Move::new(to.shifted(-step), to, MoveKind::Plain));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            for role in Role::PROMOTIONS {
                self(Move::promoting(to.shifted(-step), to, role));
            }
        }
    }
}

impl Position {
    /// Hands over the captures and promotions that leave the king safe.
    #[inline(always)]
    pub fn safe_noisy_moves(&self, mut take: impl FnMut(Move)) {
        self.generate::<true, false>(&self.guard, &mut take);
    }

    /// Hands over the other moves that leave the king safe.
    #[inline(always)]
    pub fn safe_quiet_moves(&self, mut take: impl FnMut(Move)) {
        self.generate::<false, true>(&self.guard, &mut take);
    }

    /// What the rules demand for the king, or `None` once one has been captured.
    #[inline(always)]
    pub(super) fn guard_under_rules(&self) -> Option<Guard> {
        match self.variant.rules {
            Rules::Standard => Some(self.guard),
            Rules::Classroom => self.has_both_kings().then(Guard::default),
        }
    }

    #[inline(always)]
    pub(super) fn generate_legal(&self, mut sink: impl Sink) {
        if let Some(guard) = self.guard_under_rules() {
            self.generate::<true, true>(&guard, &mut sink);
        }
    }

    #[inline(always)]
    fn generate<const NOISY: bool, const QUIET: bool>(&self, guard: &Guard, sink: &mut impl Sink) {
        let (ours, occupied, king) = (self.by_side(self.turn), self.occupied(), self.king(self.turn));
        let wanted = match (NOISY, QUIET) {
            (true, true) => !ours,
            (true, false) => occupied ^ ours,
            (false, _) => !occupied,
        };
        let evasions = guard.evasions(king);
        let targets = wanted & evasions;

        self.generate_pawn_moves::<NOISY, QUIET>(guard, evasions, sink);
        let free = ours & !guard.pinned;
        let (diagonal, straight) = (self.diagonal_sliders() & free, self.straight_sliders() & free);
        sink.pieces(
            FreePieces { knights: self.by_role(Role::Knight) & free, diagonal, straight },
            occupied,
            targets,
        );
        sink.piece(king, attacks::king(king) & wanted & !guard.threats);
        // Only classroom chess has further kings.
        let further_kings = self.by_role(Role::King) & ours & !king.set();
        for from in guard.pinned & (self.diagonal_sliders() | self.straight_sliders()) | further_kings {
            sink.piece(from, self.reach(from) & targets & guard.freedom(king, from));
        }
        if QUIET {
            for rook in self.own_castling_rooks() {
                if let Some(mv) = self.castling_with(rook) {
                    sink.one(mv);
                }
            }
        }
    }

    #[inline(always)]
    fn generate_pawn_moves<const NOISY: bool, const QUIET: bool>(
        &self,
        guard: &Guard,
        evasions: Bitboard,
        sink: &mut impl Sink,
    ) {
        let (us, king, empty) = (self.turn, self.king(self.turn), !self.occupied());
        let (forward, last_rank) = (attacks::forward(us), attacks::relative_rank(us, 7));
        let free_along = |line: Bitboard| self.pieces(us, Role::Pawn) & (!guard.pinned | line);

        let advanced = free_along(Bitboard::file(king.file())).shifted(forward) & empty;
        if QUIET {
            sink.pawns(forward, advanced & evasions & !last_rank);
            sink.pawns(
                2 * forward,
                (advanced & attacks::relative_rank(us, 2)).shifted(forward) & empty & evasions,
            );
        }
        if NOISY {
            sink.promotions(forward, advanced & evasions & last_rank);
            let [rising, falling] = attacks::diagonals(king);
            let (east, west) = if us == WHITE { (rising, falling) } else { (falling, rising) };
            for (step, line, edge) in [(forward + 1, east, 7), (forward - 1, west, 0)] {
                let captures =
                    (free_along(line) & !Bitboard::file(edge)).shifted(step) & self.by_side(!us) & evasions;
                sink.pawns(step, captures & !last_rank);
                sink.promotions(step, captures & last_rank);
            }
            if let Some(target) = self.en_passant {
                for from in self.en_passant_captors(target) {
                    sink.one(Move::new(from, target, MoveKind::EnPassant));
                }
            }
        }
    }

    /// The pawns that may capture en passant. Two pieces leave their squares, which masks cannot express.
    #[inline(always)]
    pub(super) fn en_passant_captors(&self, target: Square) -> Bitboard {
        let mut captors = Bitboard::EMPTY;
        if self.variant.rules == Rules::Classroom {
            return captors;
        }
        let (us, victim) = (self.turn, target.shifted(-attacks::forward(self.turn)).set());
        for from in attacks::pawn(!us, target) & self.pieces(us, Role::Pawn) {
            let occupied = self.occupied() ^ from.set() ^ victim | target.set();
            if (self.attackers(self.king(us), occupied) & self.by_side(!us) & !victim).is_empty() {
                captors |= from.set();
            }
        }
        captors
    }
}
