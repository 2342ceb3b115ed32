//! Does the page's searches and reviews.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::message::{Job, Thought, Tree};
use crate::game::Side;
use crate::library::{Analysis, Control, Engine, Game, Limit, Line, Search};
use crate::page::Step;
use crate::review::page::{MOST_GAMES, data};
use crate::review::{Effort, Evaluation, NODES_IN_GAMES, Totals, json};
use crate::search::Clock;

const HASH_MEGABYTES: usize = 32;
const MOST_LINES: u8 = 5;
const LONGEST_LINE: usize = 12;
/// What a move takes to reach the page's clock.
const MOVE_OVERHEAD: Duration = Duration::from_millis(30);

pub fn set_usual_hash(engine: &mut Engine) {
    // A smaller one will do, if there is no room.
    let _ = engine.set_hash(HASH_MEGABYTES);
}

/// Tells its progress to `report`.
pub fn run(
    job: Job,
    engine: &mut Engine,
    control: &Control,
    report: &(dyn Fn(Value) + Sync),
) -> Result<Value> {
    match job {
        _ if control.is_stopped() => Ok(Value::Null),
        Job::Search(thought) => search(&thought, engine, control, report),
        Job::Review { games, nodes } => {
            let totals = review(games, nodes.unwrap_or(NODES_IN_GAMES), engine, control, report);
            set_usual_hash(engine);
            totals
        }
        Job::Stop => Ok(Value::Null),
    }
}

fn search(
    thought: &Thought,
    engine: &mut Engine,
    control: &Control,
    report: &(dyn Fn(Value) + Sync),
) -> Result<Value> {
    let mut game = thought.game.game()?;
    if thought.is_threat {
        game = game.after_null_move().context("the threat is the check")?;
    } else if game.outcome().is_some() {
        game = game.afresh();
    }
    let time = |millis: u32| Duration::from_millis(millis.into());
    let clock = thought.clock.map(|[remaining, increment]| {
        Limit::Clock(Clock { remaining: time(remaining), increment: time(increment), moves_to_go: None })
    });
    let search =
        clock.into_iter().chain(thought.millis.map(time).map(Limit::Time)).fold(Search::new(), Search::limit);
    let tell = |analysis: &Analysis| {
        if thought.lines.is_some() && analysis.current_move.is_none() {
            report(findings(&game, analysis));
        }
    };
    engine.set_level(thought.level.unwrap_or(u8::MAX));
    let lines = thought.lines.unwrap_or(1).clamp(1, MOST_LINES).into();
    let search = search.lines(lines).move_overhead(MOVE_OVERHEAD).controlled_by(control).on_progress(tell);
    Ok(findings(&game, &engine.search(&game, search.on_this_thread())?))
}

fn findings(game: &Game, analysis: &Analysis) -> Value {
    let line = |line: &Line| {
        let mut board = game.now();
        let steps = line.moves.iter().take(LONGEST_LINE).map(|&mv| Step::play(&mut board, mv).json());
        let mut data = json!({ "steps": Vec::from_iter(steps) });
        data::evaluate(&mut data, Evaluation::of(line.score).for_side(game.side_to_move()));
        data
    };
    json!({
        "move": analysis.best_move.to_string(),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "lines": Vec::from_iter(analysis.lines.iter().map(line)),
        "acceptsDraw": (-analysis.score).accepts_draw(game),
    })
}

/// Each game goes out as it is done, and the answer has the totals.
fn review(
    games: Vec<Tree>,
    nodes: u64,
    engine: &mut Engine,
    control: &Control,
    report: &dyn Fn(Value),
) -> Result<Value> {
    ensure!(games.len() as u64 <= MOST_GAMES, "up to {MOST_GAMES} games are reviewed at once");
    let (effort, mut totals) = (Effort::default().or_nodes(nodes.max(1)), Totals::default());
    // As in `analyse`, so that both give the same review.
    engine.set_hash(effort.table_megabytes())?;
    for (index, tree) in games.into_iter().enumerate() {
        let inquiry = tree.inquiry()?;
        let positions = inquiry.game.plies() + 1;
        let progress = |ply| report(json!({ "index": index, "share": ply as f64 / positions as f64 }));
        let Some(game) = inquiry.run(engine, effort, control, progress)? else { return Ok(Value::Null) };
        totals.add(&game, &Side::BOTH);
        report(json!({ "index": index, "share": 1, "game": data::of_review(&game, effort) }));
    }
    Ok(json::of_totals(&totals))
}
