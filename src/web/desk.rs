//! Answers the page's questions about the rules and about PGN.

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::message::{Query, Setting, rules_named};
use super::page;
use crate::chess::chess960_fen;
use crate::game::{GameKind, Rules, Side, Square};
use crate::library::{Game, Move, Occupant};
use crate::page::Step;
use crate::record::pgn::{Record, result_text};
use crate::record::{Contents, RecordError};
use crate::review::Inquiry;
use crate::review::page::{MOST_GAMES, MOST_POSITIONS, data};

/// In bytes: a file, or a message.
pub const LARGEST_TEXT: usize = 16 << 20;

/// `file` is what [`read_games`] has made of the one on the command line.
pub fn answer(query: Query, file: &Value) -> Result<Value> {
    match query {
        Query::Start { game, shuffle, block } => start(game, shuffle, block),
        Query::Position { game, play } => position(game.game()?, play),
        Query::Read { text: Some(text), rules, .. } => read_games(text.as_bytes(), rules_named(&rules)?),
        Query::Read { bytes: Some(bytes), rules, .. } => {
            read_games(&Vec::from_iter(bytes.chars().map(|byte| byte as u8)), rules_named(&rules)?)
        }
        Query::Read { .. } => Ok(file.clone()),
        Query::Page => Ok(page(include_str!("page/carriers/worker.js")).into()),
        Query::Write { game } => {
            let inquiry = game.inquiry()?;
            Ok(inquiry.game.text_of(&inquiry.record).into())
        }
    }
}

fn start(mut setting: Setting, shuffle: Option<u16>, block: Option<String>) -> Result<Value> {
    if let Some(number) = shuffle {
        ensure!(number < 960, "the starts of Chess960 go from 0 to 959");
        (setting.fen, setting.is_chess960) = (Some(chess960_fen(number.into())), true);
    }
    let mut game = setting.game()?.now();
    if let Some(square) = block.map(|name| name.parse::<Square>()).transpose()?
        && !game.unblock(square)?
    {
        game.block(square)?;
    }
    Ok(data::of_game(&game.to_record(), &game))
}

fn position(mut game: Game, play: Option<String>) -> Result<Value> {
    // A draw that could be claimed ends no analysis.
    let read = |text: String| game.parse_strictly(&text).or_else(|_| game.afresh().parse_move(&text));
    let step = play.map(read).transpose()?.map(|mv| Step::play(&mut game, mv).json());
    let mover = game.side_to_move();
    let sources = |mv: Move| match (mv.source(), mv.target()) {
        (None, Some(target)) => {
            let is_beside = |&(square, occupant): &(Square, Occupant)| {
                occupant.side() == Some(mover) && square.is_adjacent(target)
            };
            game.occupants().filter(is_beside).map(|(square, _)| square.to_string()).collect()
        }
        (source, _) => Vec::from_iter(source.map(|square| square.to_string())),
    };
    let option = |mv: Move| json!({ "squares": mv.to_string(), "from": sources(mv), "to": mv.target().map(|square| square.to_string()) });
    Ok(json!({
        "step": step,
        "fen": game.fen(),
        "mover": mover.index(),
        "moves": Vec::from_iter(game.afresh().legal_moves().into_iter().map(option)),
        "check": game.checked_king().map(|square| square.to_string()),
        "canWin": Side::BOTH.map(|side| game.can_win(side)),
        "outcome": game.outcome().map(|outcome| json!({ "result": result_text(outcome.winner), "reason": outcome.ending.to_string() })),
    }))
}

/// The games or positions of a text, with what is wrong with it. The `rules` are for those that name none.
pub fn read_games(bytes: &[u8], rules: Rules) -> Result<Value> {
    let records: Box<dyn Iterator<Item = Result<Record, RecordError>>> = match Contents::read(bytes)? {
        Contents::Games(records) => Box::new(records),
        Contents::Positions(lines) => Box::new(lines.map(|line| {
            let line = line?;
            let game = Game::from_epd(line.game().unwrap_or(GameKind::Chess), rules, &line)?;
            Ok(Record { line: line.line, warnings: Vec::from_iter(line.warning()), ..game.to_record() })
        })),
    };
    let (mut games, mut numbers, mut problems, mut positions) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for (number, record) in (1..).zip(records) {
        positions += record.as_ref().map_or(0, |record| record.moves().count() as u64 + 1);
        ensure!(
            number <= MOST_GAMES && positions <= MOST_POSITIONS,
            "the board takes up to {MOST_GAMES} games and {MOST_POSITIONS} positions at once"
        );
        let inquiry = record.and_then(|record| {
            let kind = record.game().unwrap_or(GameKind::Chess);
            Inquiry::new(record, kind, rules)
        });
        match inquiry {
            Ok(Inquiry { record, game, warnings, .. }) => {
                problems.extend(warnings.iter().map(|warning| format!("Game {number}, {warning}")));
                games.push(data::of_game(&record, &game.part(0..0)));
                numbers.push(number);
            }
            Err(fault) => problems.push(format!("Game {number}, {}", fault.with("it is skipped"))),
        }
    }
    if games.is_empty() {
        bail!("{}", problems.first().map_or("it holds no game and no position", String::as_str));
    }
    Ok(
        json!({ "games": games, "numbers": numbers, "problems": problems, "checksum": crc32fast::hash(bytes) }),
    )
}
