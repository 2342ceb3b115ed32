//! A hash of a match's engines, limits, openings and rules; `terms.rs` has the rest. Their number is no part of it, so a match can be extended.
//!
//! Stored matches hold it. It is that of the JSON of the structs here, so their names and their order never change.

use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::{Adjudication, Config, Entrant, MoveLimits};
use crate::game::{Rules, mix};

#[derive(Serialize)]
struct StoredEntrant<'a> {
    name: &'a str,
    program: &'a str,
    arguments: &'a [String],
    options: &'a [(String, String)],
    limits: StoredLimits,
}

#[derive(Serialize)]
struct StoredLimits {
    time_control: Option<StoredClock>,
    move_time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

#[derive(Serialize)]
struct StoredClock {
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

#[derive(Serialize)]
struct StoredAdjudication {
    resign: Option<StoredRule>,
    draw: Option<StoredRule>,
    max_moves: Option<u32>,
}

#[derive(Serialize)]
struct StoredRule {
    score: i32,
    moves: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    from_move: Option<u32>,
}

/// `book` is the checksum of the openings.
pub fn fingerprint(config: &Config, book: Option<u32>) -> Result<String> {
    let Config { game, variant, gauntlet, seed, .. } = config;
    let rules = match variant.rules {
        Rules::Standard => 0,
        Rules::Classroom => 1,
    };
    let (entrants, adjudication) =
        (Vec::from_iter(config.entrants.iter().map(entrant)), adjudication(&config.adjudication));
    let terms = (game.code(), rules, variant.chess960, entrants, gauntlet, seed, adjudication, book);
    let hash = serde_json::to_vec(&terms)?.into_iter().fold(0, |hash, byte| mix(hash, byte.into()));
    Ok(format!("{hash:016x}"))
}

fn entrant(Entrant { name, program, arguments, options, limits, .. }: &Entrant) -> StoredEntrant<'_> {
    let MoveLimits { time_control, move_time, nodes, depth } = *limits;
    let time_control = time_control.map(|clock| StoredClock {
        moves: clock.moves,
        base: clock.base,
        increment: clock.increment,
    });
    StoredEntrant {
        name,
        program,
        arguments,
        options,
        limits: StoredLimits { time_control, move_time, nodes, depth },
    }
}

fn adjudication(&Adjudication { resign, draw, max_moves, .. }: &Adjudication) -> StoredAdjudication {
    StoredAdjudication {
        resign: resign.map(|rule| StoredRule { score: rule.score, moves: rule.moves, from_move: None }),
        draw: draw.map(|rule| StoredRule {
            score: rule.score,
            moves: rule.moves,
            from_move: Some(rule.from_move),
        }),
        max_moves,
    }
}
