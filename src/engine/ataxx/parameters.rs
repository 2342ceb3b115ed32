//! The numbers that shape the Ataxx search. Margins become scores by the stage of the game; reductions are in 256ths of a ply;
//! policies and their gaps in 256ths of the natural logarithm of a move's odds.

crate::search::parameters::parameters! {
    /// Time is planned for this many moves, plus `planned_per_square` sixteenths for each empty square.
    planned_moves = 16, 2..=40;
    planned_per_square = 25, 2..=48;

    /// The score that a margin of 256 comes to at each stage.
    scale_opening = 44, 16..=128;
    scale_middle = 88, 32..=256;
    scale_ending = 375, 128..=1024;

    aspiration_radius = 64, 5..=200;

    /// Shallower nodes are too quick, and too seldom met twice, to wait for the table.
    tt_depth = 2, 1..=3;

    reverse_futility_depth = 12, 3..=20;
    reverse_futility_margin = 66, 10..=200;
    reverse_futility_base = -65, -300..=100;
    /// A node whose evaluation beats beta by this, plus `ahead_margin` for each ply, is searched one ply less.
    ahead_base = 15, -150..=300;
    ahead_margin = 57, 0..=120;

    /// Moves are skipped after this many sixteenths, plus those for each ply and for `depth²`.
    late_move_base = 44, 0..=80;
    late_move_slope = 10, 0..=40;
    late_move_growth = 3, 0..=16;
    /// A move is skipped if its policy is this far below the best, plus `policy_pruning_margin` for each ply.
    policy_pruning_base = 640, -200..=1000;
    policy_pruning_margin = 95, 0..=400;
    policy_pruning_pv = 741, 0..=1200;
    futility_depth = 10, 2..=16;
    futility_base = -70, -200..=300;
    futility_margin = 100, 0..=200;
    /// What each 256 of policy gap takes off that.
    futility_policy = 77, -30..=120;

    singular_depth = 4, 2..=10;
    /// In sixteenths, for each ply.
    singular_margin = 82, 0..=240;
    double_extension_margin = 55, 10..=300;

    reduction_base = -150, -400..=600;
    /// In 256ths of `log2(depth) × log2(moves)`.
    reduction_slope = 76, 0..=160;
    /// For each 256 of policy gap.
    reduction_policy = 24, -50..=300;
    /// For each margin of 256 that the evaluation is below alpha.
    reduction_deficit = 440, -200..=700;
    /// Added in the opening, and taken off in the ending.
    reduction_stage = 75, -200..=400;
    reduction_jump = 26, -400..=500;
    reduction_pv = 260, -200..=700;
    reduction_expected_cut = 270, -100..=800;
    /// For each 16384 of history.
    reduction_history = 160, 0..=1200;

    /// What a move's policy gains for each 1024 of history.
    order_history = 13, 0..=50;
    /// Self-play tries this many moves at the root, plus `root_breadth_growth` sixteenths of `depth²`.
    root_breadth = 6, 2..=12;
    root_breadth_growth = 4, 0..=16;

    history_bonus = 190, 40..=600;
    history_bonus_limit = 2019, 500..=4000;
}
