//! The numbers that shape the chess search. Margins are in score units; reductions in 256ths of a ply.

crate::search::parameters::parameters! {
    planned_moves = 23, 10..=40;
    aspiration_radius = 27, 5..=80;

    reverse_futility_depth = 9, 4..=14;
    reverse_futility_base = -26, -80..=120;
    reverse_futility_margin = 101, 20..=160;
    reverse_futility_improving = 48, 0..=160;
    /// In 256ths of the evaluation.
    reverse_futility_lead = 7, -20..=80;
    razoring_margin = 340, 120..=600;

    null_move_reduction = 931, 512..=1536;
    null_move_reduction_per_depth = 83, 32..=128;
    /// Each such lead over beta reduces the null move by one more ply, up to three.
    null_move_lead = 194, 100..=400;

    probcut_margin = 206, 100..=400;
    /// A score in the table that beats beta by this much is believed, though it is a little too shallow.
    shallow_cut_margin = 450, 200..=900;

    /// Quiet moves are skipped after this many sixteenths, plus those for `depth²`; twice as many when improving.
    late_move_base = 89, 20..=160;
    late_move_growth = 16, 4..=30;
    futility_depth = 8, 4..=12;
    futility_base = 63, -40..=300;
    futility_margin = 84, 20..=220;
    /// A quiet move is skipped if its merit is below minus this for each ply.
    merit_pruning_margin = 5592, 1500..=9000;
    /// What a quiet move may lose in exchanges, for each `depth²`, and a capture for each ply.
    quiet_exchange_margin = 31, 8..=60;
    noisy_exchange_margin = 110, 40..=180;

    singular_depth = 5, 4..=10;
    /// In sixteenths, for each ply.
    singular_margin = 13, 8..=48;
    double_extension_margin = 25, 5..=80;
    triple_extension_margin = 110, 40..=300;
    comeback_margin = 98, -50..=400;

    reduction_base = 153, -100..=600;
    /// In 256ths of `log2(depth) × log2(moves)`.
    reduction_slope = 64, 10..=110;
    reduction_noisy = 255, 0..=600;
    reduction_pv = 281, 0..=512;
    reduction_was_pv = 156, 0..=512;
    reduction_expected_cut = 345, 0..=700;
    reduction_not_improving = 269, 0..=512;
    reduction_check = 303, 0..=512;
    reduction_known_capture = 196, 0..=512;
    reduction_refuted = 107, -100..=600;
    /// This much merit takes back one ply.
    reduction_merit = 11720, 4000..=20000;
    /// A reduced move that beats the best by this much is searched again one ply deeper.
    deeper_margin = 66, 20..=200;
    /// By less than this, one ply less deep.
    shallower_margin = 14, -10..=60;
    /// A reduced move that lowers the evaluation by this much loses another ply.
    hindsight_margin = 113, 0..=400;

    merit_bonus = 496, 60..=700;
    merit_bonus_limit = 1535, 1000..=4000;
    /// In 256ths of the bonus: what a move loses by failing, and what it gains if no reply holds.
    merit_blame = 173, 60..=500;
    merit_unanswered = 206, 0..=400;
    /// In sixteenths of what a quiet move adds to the evaluation, once the `tempo` that it gives up is allowed for.
    merit_gain = 76, 0..=260;
    tempo = 50, -40..=200;

    quiescence_futility_margin = 309, 0..=500;
    /// How many score units a hundred units of exchange value are worth.
    exchange_worth = 187, 100..=300;

    /// In 8192ths of the summed corrections.
    correction_weight = 26, 0..=120;
}
