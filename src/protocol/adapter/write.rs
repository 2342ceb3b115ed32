use vampirc_uci::uci::Serializable;
use vampirc_uci::{UciInfoAttribute as Attribute, UciMessage, UciMove, UciOptionConfig, UciSquare};

use crate::game::GameKind;
use crate::nnue::Wdl;
use crate::protocol::options::{Declaration, EMPTY, Kind};
use crate::search::{Bound, Line, Report, Value};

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
        Kind::Check => UciOptionConfig::Check { name, default: Some(false) },
        Kind::Path => UciOptionConfig::String { name, default: Some(EMPTY.to_owned()) },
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

/// One line of a report, as the client is shown it.
pub struct Shown {
    /// Counted from 1.
    pub number: usize,
    pub value: Value,
    pub wdl: Option<Wdl>,
    pub moves: Vec<String>,
}

fn any(name: &str, value: impl ToString) -> Attribute {
    Attribute::Any(name.to_owned(), value.to_string())
}

pub fn info<M>(report: &Report<M>, line: &Line<M>, shown: &Shown) -> String {
    let nodes_per_second = u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
    let mut attributes = vec![
        Attribute::Depth(line.depth as u8),
        Attribute::SelDepth(line.selective_depth as u8),
        Attribute::MultiPv(shown.number as u16),
        score_attribute(shown.value, line.bound),
    ];
    attributes
        .extend(shown.wdl.map(|wdl| any("wdl", wdl.permille().map(|share| share.to_string()).join(" "))));
    attributes.extend([
        Attribute::Nodes(report.nodes),
        Attribute::Nps(nodes_per_second as u64),
        Attribute::HashFull(report.table_permille as u16),
        Attribute::TbHits(report.tablebase_hits),
        any("time", report.elapsed.as_millis()),
    ]);
    attributes.extend((!shown.moves.is_empty()).then(|| any("pv", shown.moves.join(" "))));
    UciMessage::Info(attributes).serialize()
}

/// The crate would write `currmovenum`, which no client knows.
pub fn current_move(depth: i32, text: &str, number: usize) -> String {
    UciMessage::Info(vec![
        Attribute::Depth(depth as u8),
        any("currmove", text),
        any("currmovenumber", number),
    ])
    .serialize()
}

/// The crate writes a bound for any `Some`, and holds a mate in eight bits.
fn score_attribute(value: Value, bound: Bound) -> Attribute {
    let [lower_bound, upper_bound] = [Bound::Lower, Bound::Upper].map(|kind| (bound == kind).then_some(true));
    match value {
        Value::Centipawns(score) => {
            Attribute::Score { cp: Some(score), mate: None, lower_bound, upper_bound }
        }
        Value::Mate(moves) => match i8::try_from(moves) {
            Ok(moves) => Attribute::Score { cp: None, mate: Some(moves), lower_bound, upper_bound },
            Err(_) => any("score mate", moves),
        },
    }
}

/// The first of `moves`, and the second as the one to ponder on.
pub fn best_move(moves: &[String]) -> String {
    let best = moves.first().map_or("0000", String::as_str);
    let ponder = moves.get(1).map(String::as_str);
    match (two_squares(best), ponder.map(two_squares)) {
        (Some(best), None) => UciMessage::best_move(best).serialize(),
        (Some(best), Some(Some(ponder))) => UciMessage::best_move_with_ponder(best, ponder).serialize(),
        _ => {
            format!("bestmove {best}{}", ponder.map(|ponder| format!(" ponder {ponder}")).unwrap_or_default())
        }
    }
}

/// The crate's move, which cannot be an extend or a pass.
fn two_squares(text: &str) -> Option<UciMove> {
    let &[from_file @ b'a'..=b'h', from_rank, to_file, to_rank, ..] = text.as_bytes() else { return None };
    let square = |file: u8, rank: u8| UciSquare::from(file.into(), rank - b'0');
    Some(UciMove {
        from: square(from_file, from_rank),
        to: square(to_file, to_rank),
        promotion: text[4..].parse().ok(),
    })
}
