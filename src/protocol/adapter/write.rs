use std::time::Duration;

use vampirc_uci::uci::Serializable;
use vampirc_uci::{UciInfoAttribute as Attribute, UciMessage, UciOptionConfig};

use crate::game::GameKind;
use crate::library::{Analysis, Bound, Line, Move, Score, Wdl};
use crate::protocol::options::{Declaration, EMPTY, Kind};

pub fn greeting(game: GameKind, name: &str, author: &str, options: &[Declaration]) -> String {
    let ids = [UciMessage::id_name(name), UciMessage::id_author(author)];
    let messages = ids.into_iter().chain(options.iter().map(|option| UciMessage::Option(config(option))));
    let done = UciMessage::UciOk.serialize().replace("uci", game.protocol());
    messages.map(|message| message.serialize()).chain([done]).collect::<Vec<_>>().join("\n")
}

fn config(option: &Declaration) -> UciOptionConfig {
    let name = option.name.to_owned();
    match &option.kind {
        Kind::Button => UciOptionConfig::Button { name },
        Kind::Check { default } => UciOptionConfig::Check { name, default: Some(*default) },
        Kind::Path | Kind::Text => UciOptionConfig::String { name, default: Some(EMPTY.to_owned()) },
        Kind::Spin { default, range } => UciOptionConfig::Spin {
            name,
            default: Some(*default),
            min: Some(*range.start()),
            max: Some(*range.end()),
        },
        Kind::Combo(choices) => {
            let var: Vec<String> = choices.iter().map(|&choice| choice.to_owned()).collect();
            UciOptionConfig::Combo { name, default: var.first().cloned(), var }
        }
    }
}

pub fn ready() -> String {
    UciMessage::ReadyOk.serialize()
}

pub fn info_string(text: &str) -> String {
    UciMessage::info_string(text.to_owned()).serialize()
}

fn any(name: &str, value: impl ToString) -> Attribute {
    Attribute::Any(name.to_owned(), value.to_string())
}

/// An `info` for each of its lines, which are cut to `longest_line` moves.
pub fn info(analysis: &Analysis, longest_line: usize, shows_wdl: bool) -> String {
    let Analysis { depth, nodes, elapsed, hash_permille, tablebase_hits, .. } = *analysis;
    if let Some((mv, number)) = analysis.current_move {
        // The crate would write `currmovenum`, which no client knows.
        return UciMessage::Info(vec![
            Attribute::Depth(depth as u8),
            any("currmove", mv),
            any("currmovenumber", number),
        ])
        .serialize();
    }
    if analysis.is_heartbeat {
        return UciMessage::Info(effort(nodes, elapsed, hash_permille, tablebase_hits).into()).serialize();
    }
    let lines = (1..).zip(&analysis.lines).map(|(number, line)| {
        let mut attributes = findings(line, number, shows_wdl);
        attributes.extend(effort(nodes, elapsed, hash_permille, tablebase_hits));
        attributes.push(any(
            "pv",
            Vec::from_iter(line.moves.iter().take(longest_line).map(Move::to_string)).join(" "),
        ));
        UciMessage::Info(attributes).serialize()
    });
    Vec::from_iter(lines).join("\n")
}

/// The `info` for a game that is over.
pub fn result(line: &Line, shows_wdl: bool) -> String {
    UciMessage::Info([findings(line, 1, shows_wdl), effort(0, Duration::ZERO, 0, 0).into()].concat())
        .serialize()
}

fn findings(line: &Line, number: u16, shows_wdl: bool) -> Vec<Attribute> {
    let Wdl { win, draw, loss } = line.wdl;
    let mut attributes = vec![
        Attribute::Depth(line.depth as u8),
        Attribute::SelDepth(line.selective_depth as u8),
        Attribute::MultiPv(number),
        score(line.score, line.bound),
    ];
    attributes.extend(shows_wdl.then(|| any("wdl", format_args!("{win} {draw} {loss}"))));
    attributes
}

fn effort(nodes: u64, elapsed: Duration, hash_permille: u32, tablebase_hits: u64) -> [Attribute; 5] {
    [
        Attribute::Nodes(nodes),
        Attribute::Nps((u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)) as u64),
        Attribute::HashFull(hash_permille as u16),
        Attribute::TbHits(tablebase_hits),
        any("time", elapsed.as_millis()),
    ]
}

/// The crate writes a bound for any `Some`, and holds a mate in eight bits.
fn score(score: Score, bound: Bound) -> Attribute {
    let [lower_bound, upper_bound] = [Bound::Lower, Bound::Upper].map(|kind| (bound == kind).then_some(true));
    let mate = match score {
        Score::Centipawns(cp) => {
            return Attribute::Score { cp: Some(cp), mate: None, lower_bound, upper_bound };
        }
        // `mate 0` is a loss.
        Score::Win(moves) => i64::from(moves.max(1)),
        Score::Loss(moves) => -i64::from(moves),
    };
    match i8::try_from(mate) {
        Ok(mate) => Attribute::Score { cp: None, mate: Some(mate), lower_bound, upper_bound },
        Err(_) => any("score mate", mate),
    }
}

/// The first of `moves`, and the second as the one to ponder on. The crate's moves cannot be an extend or a pass.
pub fn best_move(moves: &[Move]) -> String {
    match moves {
        [] => "bestmove 0000".to_owned(),
        [best] => format!("bestmove {best}"),
        [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
    }
}
