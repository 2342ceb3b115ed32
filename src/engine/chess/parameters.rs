//! The numbers that shape the chess search. Margins are in score units; reductions in 256ths of a ply.

crate::search::parameters::parameters! {
    planned_moves = 23, 10..=40;
    aspiration_radius = 13, 5..=80;

    reverse_futility_depth = 9, 4..=14;
    reverse_futility_margin = 84, 30..=160;
    razoring_margin = 300, 120..=600;

    null_move_reduction = 1120, 512..=1536;
    null_move_reduction_per_depth = 72, 32..=128;
    /// Each such lead over beta reduces the null move by one more ply, up to three.
    null_move_lead = 220, 100..=400;

    probcut_margin = 205, 100..=400;

    /// Quiet moves are skipped after this many sixteenths of `depth²`, plus three; twice that when improving.
    late_move_growth = 10, 4..=20;
    futility_depth = 8, 4..=12;
    futility_base = 85, 40..=300;
    futility_margin = 96, 50..=220;
    /// A quiet move is skipped if its merit is below minus this for each ply.
    merit_pruning_margin = 4800, 1500..=9000;
    /// What a quiet move may lose in exchanges, for each `depth²`, and a capture for each ply.
    quiet_exchange_margin = 28, 8..=60;
    noisy_exchange_margin = 122, 40..=180;

    singular_depth = 5, 4..=10;
    /// In sixteenths, for each ply.
    singular_margin = 12, 8..=48;
    double_extension_margin = 20, 5..=60;

    reduction_base = 280, 0..=512;
    /// In 256ths of `log2(depth) × log2(moves)`.
    reduction_slope = 52, 30..=80;
    reduction_noisy = 340, 0..=600;
    reduction_pv = 256, 0..=512;
    reduction_was_pv = 160, 0..=512;
    reduction_expected_cut = 400, 0..=700;
    reduction_not_improving = 265, 0..=512;
    reduction_check = 220, 0..=512;
    reduction_known_capture = 200, 0..=512;
    /// This much merit takes back one ply.
    reduction_merit = 9300, 4000..=20000;
    /// A reduced move that beats the best by this much is searched again one ply deeper.
    deeper_margin = 60, 20..=140;

    merit_bonus = 260, 80..=400;
    merit_bonus_limit = 2200, 1000..=4000;

    quiescence_futility_margin = 320, 80..=400;
    /// How many score units a hundred units of exchange value are worth.
    exchange_worth = 200, 100..=300;

    /// In 8192ths of the summed corrections.
    correction_weight = 31, 10..=100;
}
