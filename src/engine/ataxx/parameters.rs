//! The numbers that shape the Ataxx search. Margins are in score units; reductions in 256ths of a ply.

crate::search::parameters::parameters! {
    reverse_futility_depth = 8, 3..=14;
    reverse_futility_margin = 100, 30..=400;

    /// Moves are skipped after this many, plus `late_move_growth` sixteenths of `depth²`.
    late_move_base = 4, 1..=16;
    late_move_growth = 16, 4..=64;
    futility_depth = 6, 2..=10;
    futility_base = 150, 0..=600;
    futility_margin = 150, 40..=500;

    singular_depth = 6, 4..=12;
    /// In sixteenths, for each ply.
    singular_margin = 48, 8..=160;
    double_extension_margin = 60, 10..=300;

    reduction_base = 200, 0..=600;
    /// In 256ths of `log2(depth) × log2(moves)`.
    reduction_slope = 56, 24..=110;
    reduction_jump = 128, 0..=512;
    reduction_pv = 256, 0..=600;
    reduction_expected_cut = 256, 0..=700;
    reduction_not_improving = 100, 0..=512;
    /// This much merit takes back one ply.
    reduction_merit = 12000, 4000..=40000;

    /// What a move's order gains, in merit, for each stone turned and for being an extend.
    order_capture = 6000, 1000..=16000;
    order_extend = 9000, 0..=24000;
    /// What it loses for each own stone beside the square that a jump leaves open to the opponent.
    order_exposure = 2000, 0..=8000;

    merit_bonus = 200, 40..=600;
    merit_bonus_limit = 2000, 500..=4000;
}
