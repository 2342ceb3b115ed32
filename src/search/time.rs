//! How long to think.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Clock, Limits};

/// The reserve holds the overhead this many times, against a stall of the machine; fewer just before more time is added.
const MOVES_OF_OVERHEAD: RangeInclusive<u32> = 4..=8;
/// It also holds what the increment does not cover of the overhead, for this many moves.
const MOVES_OF_DEFICIT: u32 = 20;
/// An overhead beyond this is set for the worst move, not for each. It is held once, and its deficit takes at most a third of the clock.
const USUAL_OVERHEAD: Duration = Duration::from_millis(10);
/// Once only the reserve is left, half of it is spread over this many moves. After that, moves come at once:
/// on a busy machine, even a millisecond of thought may mean waiting for a turn on the processor.
const MOVES_ON_RESERVE: u32 = 80;
/// The longest that one move may take, in usual moves and as a share of the clock.
const LONGEST_MOVE: u32 = 5;
const LARGEST_SHARE: f64 = 0.7;
/// An iteration costs about as much as all before it, so the last one starts well before the time is used.
const SOFT_SHARE: f64 = 0.75;

/// The time limits of one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// No new iteration starts after this, scaled by the [`Trend`](super::trend::Trend).
    pub soft: Option<Duration>,
    /// The search stops at this, wherever it is.
    pub hard: Option<Duration>,
}

impl Budget {
    pub fn new<M>(limits: &Limits<M>, moves_to_plan_for: u32) -> Budget {
        let shares = limits.clock.map(|clock| share_of(clock, limits.overhead, moves_to_plan_for));
        let move_time = limits.move_time.map(|time| time - limits.overhead.min(time / 2));
        let hard = [move_time, shares.map(|(_, hard)| hard)].into_iter().flatten().min();
        Budget { soft: shares.map(|(soft, _)| soft), hard }
    }
}

fn share_of(clock: Clock, overhead: Duration, moves_to_plan_for: u32) -> (Duration, Duration) {
    let Clock { remaining, increment, moves_to_go } = clock;
    let moves_to_go = moves_to_go.unwrap_or(u32::MAX).max(1);
    let deficit = |overhead: Duration| overhead.saturating_sub(increment) * moves_to_go.min(MOVES_OF_DEFICIT);
    let usual_overhead = overhead.min(USUAL_OVERHEAD);
    let reserve = usual_overhead * moves_to_go.clamp(*MOVES_OF_OVERHEAD.start(), *MOVES_OF_OVERHEAD.end())
        + deficit(usual_overhead)
        + (overhead - usual_overhead)
        + (deficit(overhead) - deficit(usual_overhead)).min(remaining / 3);
    let spendable = remaining.saturating_sub(reserve);
    let usual_move = spendable / moves_to_go.min(moves_to_plan_for) + increment;
    let ration = remaining.saturating_sub(overhead.max(reserve / 2)) / MOVES_ON_RESERVE;
    let hard = (usual_move * LONGEST_MOVE).min(spendable.mul_f64(LARGEST_SHARE)).max(ration);
    (usual_move.max(ration).mul_f64(SOFT_SHARE).min(hard), hard)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::conformance::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_move_never_takes_the_whole_clock(
            remaining in prop_oneof![0..100u64, 0..10_000_000u64],
            increment in 0..100_000u64,
            overhead in 0..5000u64,
            moves_to_go in prop::option::of(0..100u32),
        ) {
            let [remaining, increment, overhead] = [remaining, increment, overhead].map(Duration::from_millis);
            let clock = Some(Clock { remaining, increment, moves_to_go });
            let budget = Budget::new(&Limits::<()> { clock, overhead, ..Limits::NONE }, 25);
            prop_assert!(budget.soft <= budget.hard);
            prop_assert!(budget.hard.unwrap() <= remaining.saturating_sub(overhead).mul_f64(0.75));
        }
    }

    #[test]
    fn a_long_game_of_sudden_death_survives_a_lag_on_every_move() {
        let [mut remaining, lag, overhead] = [1000, 4, 10].map(Duration::from_millis);
        for number in 1..=90 {
            let clock = Some(Clock { remaining, ..Clock::default() });
            let budget = Budget::new(&Limits::<()> { clock, overhead, ..Limits::NONE }, 20);
            remaining = remaining.saturating_sub(budget.soft.unwrap() * 3 / 2 + lag);
            assert!(!remaining.is_zero(), "move {number}");
        }
    }

    #[test]
    fn moves_that_take_all_they_may_still_leave_enough_for_a_stall() {
        let (overhead, stall) = (Duration::from_millis(10), Duration::from_millis(60));
        for increment in [5, 10, 20, 100].map(Duration::from_millis) {
            let mut remaining = 100 * increment;
            for _ in 0..200 {
                let clock = Some(Clock { remaining, increment, moves_to_go: None });
                remaining -= Budget::new(&Limits::<()> { clock, overhead, ..Limits::NONE }, 20).hard.unwrap();
                assert!(remaining > stall, "{remaining:?} with {increment:?}");
                remaining += increment;
            }
        }
    }

    #[test]
    fn a_large_overhead_leaves_time_to_think() {
        let [overhead, remaining, move_time] = [1000, 5000, 600].map(Duration::from_millis);
        let budget = |limits| Budget::new(&Limits::<()> { overhead, ..limits }, 25).hard.unwrap();
        assert!(
            budget(Limits { clock: Some(Clock { remaining, ..Clock::default() }), ..Limits::NONE })
                > remaining / 20
        );
        assert_eq!(budget(Limits { move_time: Some(move_time), ..Limits::NONE }), move_time / 2);
        assert_eq!(budget(Limits { move_time: Some(remaining), ..Limits::NONE }), remaining - overhead);
    }

    #[test]
    fn a_move_time_beside_a_clock_is_the_earlier_limit() {
        let clock = Some(Clock { remaining: Duration::from_secs(600), ..Clock::default() });
        let move_time = Some(Duration::from_millis(150));
        assert_eq!(Budget::new(&Limits::<()> { clock, move_time, ..Limits::NONE }, 25).hard, move_time);
    }
}
