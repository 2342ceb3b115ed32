//! The numbers that shape the Ataxx search. Margins are in score units; reductions in 256ths of a ply.

crate::search::parameters::parameters! {
    /// Time is planned for this many moves, plus `planned_per_square` sixteenths for each empty square.
    planned_moves = 10, 2..=24;
    planned_per_square = 15, 2..=24;
    aspiration_radius = 42, 5..=200;

    reverse_futility_depth = 8, 3..=14;
    reverse_futility_margin = 68, 30..=400;
    reverse_futility_base = -30, -100..=300;

    /// Moves are skipped after this many, plus `late_move_growth` sixteenths of `depth²`.
    late_move_base = 5, 1..=16;
    late_move_growth = 12, 4..=64;
    /// A move is skipped if it promises this much less than the best, plus `shortfall_margin` for each ply.
    shortfall_base = 15100, 0..=48000;
    shortfall_margin = 6600, 1000..=20000;
    futility_depth = 6, 2..=10;
    futility_base = 25, 0..=600;
    futility_margin = 52, 20..=500;

    singular_depth = 5, 4..=12;
    /// In sixteenths, for each ply.
    singular_margin = 70, 8..=160;
    double_extension_margin = 60, 10..=300;

    reduction_base = 194, -256..=600;
    /// In 256ths of `log2(depth) × log2(moves)`.
    reduction_slope = 72, 24..=110;
    reduction_jump = 68, -256..=512;
    reduction_pv = 90, 0..=600;
    reduction_expected_cut = 346, 0..=700;
    reduction_not_improving = 100, 0..=512;
    /// For each 16384 of merit.
    reduction_merit = 293, 0..=800;

    /// What a move's order gains, in merit, for each stone turned and for being an extend.
    order_capture = 8200, 1000..=16000;
    order_extend = 5300, -4000..=24000;
    /// What it loses for each stone that a reply beside its target could turn.
    order_risk = 2800, 0..=6000;
    /// What it loses for each own stone beside the square that a jump leaves open to the opponent.
    order_exposure = 3100, 0..=8000;

    merit_bonus = 225, 40..=600;
    merit_bonus_limit = 2000, 500..=4000;
}
