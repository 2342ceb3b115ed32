//! The numbers that shape the chess search. Margins are in score units; reductions in 256ths of a ply.

crate::search::parameters::parameters! {
    planned_moves = 23, 10..=40;
    aspiration_radius = 26, 5..=80;

    reverse_futility_depth = 9, 4..=14;
    reverse_futility_base = -22, -80..=120;
    reverse_futility_margin = 87, 20..=160;
    reverse_futility_improving = 54, 0..=160;
    /// In 256ths of the evaluation.
    reverse_futility_lead = 7, -20..=80;
    razoring_margin = 339, 120..=600;

    null_move_reduction = 919, 512..=1536;
    null_move_reduction_per_depth = 79, 32..=128;
    /// Each such lead over beta reduces the null move by one more ply, up to three.
    null_move_lead = 194, 100..=400;

    probcut_margin = 205, 100..=400;

    /// Quiet moves are skipped after this many sixteenths, plus those for `depth²`; twice as many when improving.
    late_move_base = 93, 20..=160;
    late_move_growth = 16, 4..=30;
    futility_depth = 8, 4..=12;
    futility_base = 58, -40..=300;
    futility_margin = 81, 20..=220;
    /// A quiet move is skipped if its merit is below minus this for each ply.
    merit_pruning_margin = 5225, 1500..=9000;
    /// What a quiet move may lose in exchanges, for each `depth²`, and a capture for each ply.
    quiet_exchange_margin = 33, 8..=60;
    noisy_exchange_margin = 117, 40..=180;

    singular_depth = 5, 4..=10;
    /// In sixteenths, for each ply.
    singular_margin = 12, 8..=48;
    double_extension_margin = 22, 5..=80;
    comeback_margin = 116, -50..=400;

    reduction_base = 206, -100..=600;
    /// In 256ths of `log2(depth) × log2(moves)`.
    reduction_slope = 67, 10..=110;
    reduction_noisy = 290, 0..=600;
    reduction_pv = 278, 0..=512;
    reduction_was_pv = 135, 0..=512;
    reduction_expected_cut = 340, 0..=700;
    reduction_not_improving = 263, 0..=512;
    reduction_check = 270, 0..=512;
    reduction_known_capture = 161, 0..=512;
    reduction_refuted = 134, -100..=600;
    /// This much merit takes back one ply.
    reduction_merit = 10984, 4000..=20000;
    /// A reduced move that beats the best by this much is searched again one ply deeper.
    deeper_margin = 70, 20..=200;
    /// By less than this, one ply less deep.
    shallower_margin = 16, -10..=60;
    /// A reduced move that lowers the evaluation by this much loses another ply.
    hindsight_margin = 86, 0..=400;

    merit_bonus = 422, 60..=700;
    merit_bonus_limit = 1679, 1000..=4000;
    /// In 256ths of the bonus: what a move loses by failing, and what it gains if no reply holds.
    merit_blame = 205, 60..=500;
    merit_unanswered = 201, 0..=400;
    /// In sixteenths of what a quiet move adds to the evaluation, once the `tempo` that it gives up is allowed for.
    merit_gain = 73, 0..=260;
    tempo = 40, -40..=200;

    quiescence_futility_margin = 315, 0..=500;
    /// How many score units a hundred units of exchange value are worth.
    exchange_worth = 184, 100..=300;

    /// In 8192ths of the summed corrections.
    correction_weight = 25, 0..=120;
}
