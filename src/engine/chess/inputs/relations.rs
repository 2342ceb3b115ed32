//! Scheme 2 adds inputs for how the pieces bear on each other, which a network would need far more games to work
//! out from their squares. Each view gets those of its own army, and of its attack on the other king.

use super::PLACEMENTS;
use super::army::{Army, OFFICERS, Placement, Reaches};
use crate::chess::{Role, attacks};
use crate::game::{Bitboard, Side, Square};
use crate::nnue::InputSink;
use crate::simd::Cpu;

pub const SCHEME: u8 = 2;

/// A run of inputs, one for each combination of its parts. `docs/formats.md` says what they mean.
#[derive(Clone, Copy)]
pub struct Group {
    pub start: usize,
    /// How many values each part has, the most significant first.
    pub parts: &'static [usize],
}

impl Group {
    pub const fn end(self) -> usize {
        let (mut size, mut part) = (1, 0);
        while part < self.parts.len() {
            (size, part) = (size * self.parts[part], part + 1);
        }
        self.start + size
    }

    const fn then(self, parts: &'static [usize]) -> Group {
        Group { start: self.end(), parts }
    }

    #[inline(always)]
    fn input<const PARTS: usize>(self, values: [usize; PARTS]) -> u16 {
        let mut index = 0;
        for (value, size) in values.into_iter().zip(self.parts) {
            debug_assert!(value < *size);
            index = index * size + value;
        }
        (self.start + index) as u16
    }
}

const FREEDOM: Group = Group { start: PLACEMENTS, parts: &[4, 4, 15] };
const CONTACT: Group = FREEDOM.then(&[4, 8, 4]);
const STRUCTURE: Group = CONTACT.then(&[3, 6, 2, 2, 2, 8]);
const RACE: Group = STRUCTURE.then(&[8, 6, 6]);
const PATH: Group = RACE.then(&[8, 3, 16]);
const CHECKS: Group = PATH.then(&[2, 4, 16]);
const SHELTER: Group = CHECKS.then(&[2, 4, 4, 6]);
const BALANCE: Group = SHELTER.then(&[2, 11, 9]);
pub const GROUPS: [Group; 8] = [FREEDOM, CONTACT, STRUCTURE, RACE, PATH, CHECKS, SHELTER, BALANCE];
pub const INPUTS: usize = BALANCE.end();

/// Adds to both views, the mover's first.
#[inline(always)]
pub fn list<S: InputSink>(
    cpu: impl Cpu,
    placement: &Placement,
    mover: Side,
    [first, second]: [S; 2],
) -> [S; 2] {
    let (mut own_reaches, mut other_reaches) = (Reaches::new(), Reaches::new());
    let (own, other) =
        (Army::of(placement, mover, &mut own_reaches), Army::of(placement, !mover, &mut other_reaches));
    [
        Survey { own: &own, enemy: &other.flipped(), inputs: first }.run(cpu, &own_reaches),
        Survey { own: &other, enemy: &own.flipped(), inputs: second }.run(cpu, &other_reaches),
    ]
}

struct Survey<'a, S> {
    own: &'a Army,
    enemy: &'a Army,
    inputs: S,
}

impl<S: InputSink> Survey<'_, S> {
    #[inline(always)]
    fn run(mut self, cpu: impl Cpu, reaches: &[Bitboard]) -> S {
        self.officers(reaches);
        self.pawns(cpu);
        self.siege();
        self.balance();
        self.inputs
    }

    /// The squares around the enemy king, and those in front of them.
    #[inline(always)]
    fn king_zone(&self) -> Bitboard {
        let ring = self.enemy.attacks(Role::King);
        ring | Bitboard(ring.0 >> 8)
    }

    #[inline(always)]
    fn officers(&mut self, mut reaches: &[Bitboard]) {
        let (own, enemy) = (self.own, self.enemy);
        let pawns = own.pieces(Role::Pawn);
        let by_pawns = enemy.attacks(Role::Pawn);
        let by_minors = by_pawns | enemy.attacks(Role::Knight) | enemy.attacks(Role::Bishop);
        let outposts = [!beside(below(enemy.pieces(Role::Pawn))), own.attacks(Role::Pawn)];
        let files = [files_of(pawns), files_of(enemy.pieces(Role::Pawn))];
        let crowding = |digit: usize| {
            let on = |colour: Bitboard| {
                if ((pawns & colour).len() / 2).min(3) & digit != 0 { colour.0 } else { 0 }
            };
            Bitboard(on(Bitboard::LIGHT) | on(!Bitboard::LIGHT))
        };
        self.officers_of(0, &mut reaches, by_pawns, outposts);
        self.officers_of(1, &mut reaches, by_pawns, [crowding(1), crowding(2)]);
        self.officers_of(2, &mut reaches, by_minors, files);
        self.officers_of(3, &mut reaches, by_minors | enemy.attacks(Role::Rook), files);
    }

    /// `by_lesser` is what cheaper pieces attack, and `settings` hold the two binary digits of each square's setting.
    #[inline(always)]
    fn officers_of(
        &mut self,
        officer: usize,
        reaches: &mut &[Bitboard],
        by_lesser: Bitboard,
        settings: [Bitboard; 2],
    ) {
        let (own, role) = (self.own, OFFICERS[officer]);
        let room = !(by_lesser | own.pieces(Role::Pawn) | own.pieces(Role::King));
        for square in own.pieces(role) {
            let &reach = reaches.split_off_first().unwrap_or(&Bitboard::EMPTY);
            let mobility = (reach & room).len() >> u8::from(role == Role::Queen);
            let danger = digits(square, [self.enemy.attacked, !own.attacked, by_lesser]);
            self.inputs.add(FREEDOM.input([officer, digits(square, settings), mobility]));
            self.inputs.add(CONTACT.input([officer, danger, (reach & self.king_zone()).len().min(3)]));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, cpu: impl Cpu) {
        let (own, enemy) = (self.own, self.enemy);
        let (pawns, opposed) = (own.pieces(Role::Pawn), below(enemy.pieces(Role::Pawn)));
        let doubled = below(pawns);
        let passed = !(opposed | beside(opposed) | doubled);
        let structures = cpu.weigh_squares(
            [
                !opposed.0,
                passed.0,
                beside(files_of(pawns)).0,
                beside(pawns | above(pawns)).0,
                beside(pawns).0,
                own.attacks(Role::Pawn).0,
                doubled.0,
                (own.all | enemy.all).0 >> 8,
                (enemy.attacked & !own.attacked).0,
            ],
            [48, 48, 8, 8, 8, 16, 4, 2, 1],
        );
        for square in pawns {
            let structure = usize::from(structures[square.index()]);
            self.inputs.add((STRUCTURE.start + 8 * structure + usize::from(square.rank())) as u16);
        }
        for square in pawns & passed {
            self.passed_pawn(square);
        }
    }

    #[inline(always)]
    fn passed_pawn(&mut self, square: Square) {
        let (own, enemy) = (self.own, self.enemy);
        let (rank, stop, occupied) = (usize::from(square.rank()), square.shifted(8), own.all | enemy.all);
        let steps_to_stop = |army: &Army| usize::from(army.king().distance(stop).min(5));
        self.inputs.add(RACE.input([rank, steps_to_stop(own), steps_to_stop(enemy)]));

        let chase = usize::from(enemy.king().distance(Square::at(square.file(), 7)));
        let head_start = if enemy.strength() == 0 { (chase + rank).saturating_sub(7).min(2) } else { 0 };
        let is_clear = (above(square.set()) & (enemy.all | enemy.attacked)).is_empty();
        let way = digits(stop, [occupied, enemy.attacked, own.attacked]) + 8 * usize::from(is_clear);
        self.inputs.add(PATH.input([rank, head_start, way]));
    }

    #[inline(always)]
    fn siege(&mut self) {
        let (own, enemy) = (self.own, self.enemy);
        let (king, ring, occupied) = (enemy.king(), enemy.attacks(Role::King), own.all | enemy.all);
        let weak = own.attacked & (!enemy.attacked | ring & !enemy.attacked_twice);
        let safe = !own.all & (!enemy.attacked | weak & own.attacked_twice);
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let can_check = |role, from: Bitboard| usize::from((own.attacks(role) & from & safe).any());
        let checks = can_check(Role::Knight, attacks::knight(king))
            + 2 * can_check(Role::Bishop, diagonal)
            + 4 * can_check(Role::Rook, straight)
            + 8 * can_check(Role::Queen, diagonal | straight);
        let has_queen = usize::from(own.pieces(Role::Queen).any());
        let escapes = (ring & !(enemy.all | own.attacked)).len().min(3);
        self.inputs.add(CHECKS.input([has_queen, escapes, checks]));

        let (zone, shield) = (self.king_zone(), enemy.pieces(Role::Pawn));
        let open_files = ((king.set() | beside(king.set())) & !files_of(shield)).len();
        self.inputs.add(SHELTER.input([
            has_queen,
            (zone & shield).len().min(3),
            open_files,
            (zone & weak).len().min(5),
        ]));
    }

    #[inline(always)]
    fn balance(&mut self) {
        let (own, enemy) = (self.own, self.enemy);
        let bishops = own.pieces(Role::Bishop) | enemy.pieces(Role::Bishop);
        let are_opposite = (own.pieces(Role::Bishop).len() == 1)
            & (bishops.len() == 2)
            & ((bishops & Bitboard::LIGHT).len() == 1);
        let lead = (5 + own.strength()).saturating_sub(enemy.strength()).min(10);
        self.inputs.add(BALANCE.input([are_opposite.into(), lead, own.pieces(Role::Pawn).len().min(8)]));
    }
}

/// The number whose binary digits, lowest first, say which sets hold the square.
#[inline(always)]
fn digits<const N: usize>(square: Square, sets: [Bitboard; N]) -> usize {
    let mut number = 0;
    for (digit, set) in sets.into_iter().enumerate() {
        number += usize::from(set.contains(square)) << digit;
    }
    number
}

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::file(0)).shifted(-1) | (squares & !Bitboard::file(7)).shifted(1)
}

#[inline(always)]
fn below(Bitboard(squares): Bitboard) -> Bitboard {
    let near = squares >> 8 | squares >> 16;
    let far = near | near >> 16;
    Bitboard(far | far >> 32)
}

#[inline(always)]
fn above(squares: Bitboard) -> Bitboard {
    below(squares.flipped()).flipped()
}

#[inline(always)]
fn files_of(squares: Bitboard) -> Bitboard {
    Bitboard(((squares | below(squares)).0 & 0xFF) * Bitboard::file(0).0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Position, WHITE};
    use crate::game::conformance::{for_random_games, positions};
    use crate::game::{Game, Variant};
    use crate::nnue::InputList;
    use crate::simd::Portable;

    fn relations_of(placement: &Placement, mover: Side) -> [InputList; 2] {
        list(Portable, placement, mover, <[InputList; 2]>::default()).map(|mut inputs| {
            inputs.sort_unstable();
            inputs
        })
    }

    #[test]
    fn relations_are_the_same_with_the_colours_or_the_wings_swapped() {
        for_random_games::<Position>(30, |game| {
            for position in positions(game).filter(|position| position.by_role(Role::King).len() == 2) {
                let mover = position.side_to_move();
                for (colour, flip, image_mover) in [(1, 56, !mover), (0, 7, mover)] {
                    let mut image = Placement::default();
                    for square in position.occupied() {
                        let piece = position.piece_at(square).unwrap().index();
                        image.put(piece ^ colour, Square::from_index(square.index() ^ flip));
                    }
                    let expected = relations_of(&Placement::of(position), mover);
                    assert_eq!(relations_of(&image, image_mover), expected, "{}", position.fen());
                }
            }
        });
    }

    #[test]
    fn relations_come_out_as_counted_on_the_board() {
        let position = Position::from_fen("6k1/5pp1/8/3P3N/8/8/1b6/R3K3 w", Variant::STANDARD).unwrap();
        let [white, _] = relations_of(&Placement::of(&position), WHITE);
        let expected = [
            // The knight, which the g-pawn could yet attack, may go to g7, f4 and g3.
            FREEDOM.input([0, 0, 3]),
            // The bishop takes a3 and c1 from the rook.
            FREEDOM.input([2, 0, 8]),
            // It is loose, and bears on g7 and f6. The rook is loose too, and the bishop attacks it.
            CONTACT.input([0, 2, 2]),
            CONTACT.input([2, 7, 0]),
            STRUCTURE.input([2, 0, 0, 0, 0, 4]),
            RACE.input([4, 5, 3]),
            PATH.input([4, 0, 8]),
            // The rook has a safe check on a8.
            CHECKS.input([0, 3, 4]),
            SHELTER.input([0, 2, 1, 0]),
            BALANCE.input([0, 10, 1]),
        ];
        assert_eq!(white[..], expected);
    }
}
