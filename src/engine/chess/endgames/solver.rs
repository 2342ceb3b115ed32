//! Solves all endings of up to four pieces, and makes the two tables of them.
//!
//! Each pass finds the wins that take one move more, for all materials at once, so captures and promotions need no
//! special care. Each step works on all squares of the defender's king together.

use std::iter;

use super::placement::{Mirror, Placement, SECTIONS, Slot};
use super::table::Table;
use crate::chess::{BLACK, Piece, Role, WHITE, attacks};
use crate::game::{Bitboard, Side, Square};

const ROWS: usize = 64 * 64;
/// The endings whose distances are kept: those that a short search may fail to win, and all that their wins lead to.
const WITH_DISTANCES: [&[Piece]; 8] = {
    use Piece::*;
    [
        &[WhitePawn],
        &[WhiteRook],
        &[WhiteQueen],
        &[WhiteBishop, WhiteBishop],
        &[WhiteKnight, WhiteBishop],
        &[BlackKnight, WhiteRook],
        &[BlackBishop, WhiteRook],
        &[BlackRook, WhiteQueen],
    ]
};

/// The files of the bitbases and of the distances. It takes about a minute.
pub fn solve() -> [Vec<u8>; 2] {
    let placements = Vec::from_iter(materials().flat_map(placements_of));
    let mut solver = Solver::new(&placements);
    let mut distances = vec![Vec::new(); SECTIONS];
    for moves in 1.. {
        let wins = solver.find_next_wins(&placements);
        if wins.is_empty() {
            break;
        }
        for (placement, kings) in wins.into_iter().filter(|(placement, _)| keeps_distances(placement)) {
            let Slot { section, row, .. } = placement.slot();
            distances[section].resize(64 * ROWS, 0);
            kings.into_iter().for_each(|king| distances[section][64 * row + king.index()] = moves);
        }
    }
    let mut legal = Sets::new();
    placements.iter().for_each(|placement| legal.set(placement, attacker_to_move(placement)));
    let sections = || legal.0.chunks(ROWS).zip(solver.unwon.0.chunks(ROWS));
    [
        Table::pack(sections().map(|(legal, unwon)| bitbase_section(legal, unwon))),
        Table::pack(
            distances.iter().zip(sections()).map(|(moves, (legal, _))| distance_section(legal, moves)),
        ),
    ]
}

/// Nobody asks for an illegal position, so it repeats the row before, which deflates well.
fn bitbase_section(legal: &[Bitboard], unwon: &[Bitboard]) -> Vec<u8> {
    let rows = legal.iter().zip(unwon).scan(Bitboard::EMPTY, |row, (&legal, &unwon)| {
        let won = legal & !unwon;
        if *row & legal != won {
            *row = if won.len() > unwon.len() { !unwon } else { won };
        }
        Some(row.0.to_le_bytes())
    });
    rows.flatten().collect()
}

/// Here it repeats the position before.
fn distance_section(legal: &[Bitboard], moves: &[u8]) -> Vec<u8> {
    let filled = moves.iter().enumerate().scan(0, |last, (index, &moves)| {
        if legal[index / 64].contains(Square::from_index(index)) {
            *last = moves;
        }
        Some(*last)
    });
    filled.collect()
}

fn keeps_distances(placement: &Placement) -> bool {
    WITH_DISTANCES.iter().any(|material| placement.0[1..].iter().map(|(piece, _)| piece).eq(*material))
}

/// The pieces beside the kings, in the order of their indices.
fn materials() -> impl Iterator<Item = Vec<Piece>> {
    let pieces = || Role::ALL[..5].iter().flat_map(|&role| Side::BOTH.map(|side| Piece::new(side, role)));
    let pairs =
        pieces().flat_map(move |first| pieces().skip(first.index()).map(move |second| vec![first, second]));
    iter::once(Vec::new()).chain(pieces().map(|piece| vec![piece])).chain(pairs)
}

/// One for each slot.
fn placements_of(material: Vec<Piece>) -> impl Iterator<Item = Placement> {
    let pieces = [vec![Piece::WhiteKing], material].concat();
    let all = (0..1usize << (6 * pieces.len())).map(move |index| {
        let squares = (0..pieces.len()).rev().map(|place| Square::from_index(index >> (6 * place)));
        Placement(pieces.iter().copied().zip(squares).collect())
    });
    all.filter(|placement| {
        let fits = |&(piece, square): &(Piece, Square)| piece.role() != Role::Pawn || square.rank() % 7 != 0;
        occupied(placement).len() == placement.0.len()
            && placement.0.iter().all(fits)
            && placement.0[1..].is_sorted_by_key(|&(piece, square)| (piece.index(), square))
            && placement.slot().mirror == Mirror::default()
    })
}

/// For each placement, some squares of the defender's king.
struct Sets(Vec<Bitboard>);

impl Sets {
    fn new() -> Sets {
        Sets(vec![Bitboard::EMPTY; SECTIONS * ROWS])
    }

    fn get(&self, placement: &Placement) -> Bitboard {
        let Slot { section, row, mirror } = placement.slot();
        mirror.undo(self.0[section * ROWS + row])
    }

    /// For a placement that needs no mirror.
    fn set(&mut self, placement: &Placement, kings: Bitboard) {
        let Slot { section, row, .. } = placement.slot();
        self.0[section * ROWS + row] = kings;
    }
}

struct Solver {
    /// The attacker is to move, and no win is known so far.
    unwon: Sets,
    /// The defender is to move, and is known to lose.
    lost: Sets,
    /// The defender is to move, and is not stalemated.
    losable: Sets,
}

impl Solver {
    fn new(placements: &[Placement]) -> Solver {
        let mut solver = Solver { unwon: Sets::new(), lost: Sets::new(), losable: Sets::new() };
        placements.iter().for_each(|placement| solver.unwon.set(placement, attacker_to_move(placement)));
        for placement in placements {
            // While nothing is won, every legal move escapes.
            let is_no_stalemate = solver.escapes(placement) | attacked_by(WHITE, placement);
            solver.losable.set(placement, defender_to_move(placement) & is_no_stalemate);
        }
        solver
    }

    fn find_next_wins<'a>(&mut self, placements: &'a [Placement]) -> Vec<(&'a Placement, Bitboard)> {
        let armed =
            || placements.iter().filter(|each| each.0[1..].iter().any(|(piece, _)| piece.side() == WHITE));
        for placement in armed() {
            let losable = self.losable.get(placement);
            if self.lost.get(placement) != losable {
                self.lost.set(placement, losable & !self.escapes(placement));
            }
        }
        let mut wins = Vec::new();
        for placement in armed() {
            let unwon = self.unwon.get(placement);
            let fresh = if unwon.any() { unwon & self.wins(placement) } else { unwon };
            if fresh.any() {
                self.unwon.set(placement, unwon & !fresh);
                wins.push((placement, fresh));
            }
        }
        wins
    }

    /// Where the attacker has a move to a position that is lost.
    fn wins(&self, placement: &Placement) -> Bitboard {
        let mut wins = Bitboard::EMPTY;
        for_each_move(WHITE, placement, |Step { next, path, en_passant }| {
            let refuted = en_passant.map_or(Bitboard::EMPTY, |taken| self.unwon.get(&taken));
            wins |= self.lost.get(&next) & !path & !refuted;
        });
        wins
    }

    /// Where the defender has a move to a position that is not won.
    fn escapes(&self, placement: &Placement) -> Bitboard {
        let mut flights = self.unwon.get(placement);
        for &(_, square) in placement.0[1..].iter().filter(|(piece, _)| piece.side() == WHITE) {
            flights |= self.unwon.get(&without(placement, square)) & square.set();
        }
        let mut escapes = around(flights);
        for_each_move(BLACK, placement, |Step { next, path, en_passant }| {
            let refuted = en_passant.map_or(Bitboard::EMPTY, |taken| self.lost.get(&taken));
            escapes |= self.unwon.get(&next) & !path & !refuted;
        });
        escapes
    }
}

/// A move of any piece but the defender's king.
struct Step {
    next: Placement,
    /// Where that king would be in its way.
    path: Bitboard,
    /// After the reply that takes it en passant.
    en_passant: Option<Placement>,
}

/// Those that leave a king in check lead to positions that are in no set.
fn for_each_move(side: Side, placement: &Placement, mut take: impl FnMut(Step)) {
    let own = placement.0.iter().filter(|(piece, _)| piece.side() == side);
    let (occupied, ahead) = (occupied(placement), attacks::forward(side));
    let barred = own.clone().fold(placement.king().set(), |all, (_, square)| all | square.set());
    for &(piece, from) in own {
        let (is_pawn, mut targets) =
            (piece.role() == Role::Pawn, attacks::piece(piece, from, occupied) & !barred);
        if is_pawn {
            let single = from.shifted(ahead).set() & !occupied;
            let double = (single & attacks::relative_rank(side, 2)).shifted(ahead) & !occupied;
            targets = targets & occupied | single | double;
        }
        for to in targets {
            let path = attacks::between(from, to);
            let roles = if is_pawn && to.rank() % 7 == 0 { &Role::PROMOTIONS[..] } else { &[piece.role()] };
            for &role in roles {
                let next = moved(placement, from, Piece::new(side, role), to);
                let captor = placement.0.iter().find(|&&(other, square)| {
                    other == Piece::new(!side, Role::Pawn)
                        && is_pawn
                        && (attacks::pawn(!side, square) & path).any()
                });
                let en_passant =
                    captor.map(|&(pawn, square)| moved(&without(&next, to), square, pawn, path.first()));
                take(Step { next, path, en_passant });
            }
        }
    }
}

fn without(placement: &Placement, square: Square) -> Placement {
    Placement(placement.0.iter().copied().filter(|&(_, other)| other != square).collect())
}

fn moved(placement: &Placement, from: Square, piece: Piece, to: Square) -> Placement {
    let left = placement.0.iter().filter(|&&(_, square)| square != to);
    Placement(left.map(|&each| if each.1 == from { (piece, to) } else { each }).collect())
}

fn occupied(placement: &Placement) -> Bitboard {
    placement.0.iter().fold(Bitboard::EMPTY, |all, (_, square)| all | square.set())
}

fn attacked_by(side: Side, placement: &Placement) -> Bitboard {
    let own = placement.0.iter().filter(|(piece, _)| piece.side() == side);
    own.fold(Bitboard::EMPTY, |all, &(piece, from)| all | attacks::piece(piece, from, occupied(placement)))
}

/// Where the defender's king may stand then.
fn attacker_to_move(placement: &Placement) -> Bitboard {
    !(occupied(placement) | attacked_by(WHITE, placement))
}

/// Likewise. It must block any check by its own piece.
fn defender_to_move(placement: &Placement) -> Bitboard {
    let (king, occupied) = (placement.king(), occupied(placement));
    let checkers = placement.0.iter().filter(|&&(piece, from)| {
        piece.side() == BLACK && attacks::piece(piece, from, occupied).contains(king)
    });
    checkers.fold(!(occupied | attacks::king(king)), |free, &(_, from)| free & attacks::between(from, king))
}

/// The squares that a king reaches from any in the set.
fn around(Bitboard(set): Bitboard) -> Bitboard {
    let beside = (set & !Bitboard::file(0).0) >> 1 | (set & !Bitboard::file(7).0) << 1;
    Bitboard(beside | (beside | set) << 8 | (beside | set) >> 8)
}
