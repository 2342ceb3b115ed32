//! What a player can type.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Player;
use crate::game::{GameKind, Side, Square};
use crate::search::Skill;

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// Anything that is no other command.
    Move(String),
    Help,
    New,
    Undo(usize),
    Redo(usize),
    Hint,
    /// Of the piece on a square, or all.
    Moves(Option<Square>),
    History,
    Rules,
    Board,
    Fen,
    SetUp(String),
    Flip,
    Assign(Side, Player),
    Block(Square),
    Unblock(Square),
    Save(PathBuf),
    Load(PathBuf),
    Resign,
    Draw,
    Level(u8),
    Review,
    /// Whether the engine's scores and lines are shown.
    Scores(bool),
    Quit,
}

impl Command {
    /// `line` has no space around it.
    pub fn parse(line: &str, game: GameKind) -> Result<Command> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_ascii_lowercase(), rest.trim_start());
        let alone = |command| {
            ensure!(rest.is_empty(), "{word} takes nothing after it");
            Ok(command)
        };
        match word.as_str() {
            "help" | "?" => Ok(Command::Help),
            "new" => alone(Command::New),
            "undo" => count(rest).map(Command::Undo),
            "redo" => count(rest).map(Command::Redo),
            "hint" => alone(Command::Hint),
            "moves" => Ok(Command::Moves((!rest.is_empty()).then(|| rest.parse()).transpose()?)),
            "history" => alone(Command::History),
            "rules" => alone(Command::Rules),
            "board" => alone(Command::Board),
            "fen" if rest.is_empty() => Ok(Command::Fen),
            "fen" => Ok(Command::SetUp(unquoted(rest).to_owned())),
            "flip" => alone(Command::Flip),
            "auto" => Ok(Command::Assign(side(rest, game)?, Player::Engine)),
            "manual" => Ok(Command::Assign(side(rest, game)?, Player::Human)),
            "block" => Ok(Command::Block(rest.parse()?)),
            "unblock" => Ok(Command::Unblock(rest.parse()?)),
            "save" => path(rest).map(Command::Save),
            "load" => path(rest).map(Command::Load),
            "resign" => alone(Command::Resign),
            "draw" => alone(Command::Draw),
            "review" => alone(Command::Review),
            "level" => {
                let level = rest.parse().ok().filter(|&level| level <= Skill::FULL);
                level.map(Command::Level).with_context(|| format!("the levels go from 0 to {}", Skill::FULL))
            }
            "scores" => match rest.to_ascii_lowercase().as_str() {
                "on" => Ok(Command::Scores(true)),
                "off" => Ok(Command::Scores(false)),
                _ => bail!("say scores on, or scores off"),
            },
            "quit" | "exit" => alone(Command::Quit),
            _ if game == GameKind::Chess => {
                Ok(Command::Move(by_numbers(line)?.unwrap_or_else(|| line.to_owned())))
            }
            _ => Ok(Command::Move(line.to_owned())),
        }
    }
}

/// The two squares of a move that is given as the row and column of each, with row 0 at the top. A piece may follow.
fn by_numbers(line: &str) -> Result<Option<String>> {
    let mut words = line.split([' ', '\t', ',', '(', ')']).filter(|word| !word.is_empty());
    let numbers: Result<Vec<i64>, _> = words.by_ref().take(4).map(str::parse).collect();
    let Ok(numbers @ [_, _, _, _]) = numbers.as_deref() else { return Ok(None) };
    ensure!(numbers.iter().all(|number| (0..8).contains(number)), "rows and columns go from 0 to 7");
    let square = |place: usize| Square::at(numbers[place + 1] as u8, 7 - numbers[place] as u8);
    Ok(Some(words.fold(format!("{}{}", square(0), square(2)), |text, word| format!("{text} {word}"))))
}

fn count(text: &str) -> Result<usize> {
    match text {
        "" => Ok(1),
        _ => text.parse().ok().filter(|&count| count > 0).context("the number of turns must be 1 or more"),
    }
}

fn side(text: &str, game: GameKind) -> Result<Side> {
    let [first, second] = Side::BOTH.map(|side| game.side_name(side).to_lowercase());
    let named = Side::BOTH.into_iter().find(|&side| game.side_name(side).eq_ignore_ascii_case(text));
    named.ok_or_else(|| anyhow!("name a side: {first} or {second}"))
}

/// No shell stands between the player and us, so quotes are ours to read.
fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

/// And so is `~`.
fn path(text: &str) -> Result<PathBuf> {
    match unquoted(text) {
        "" => bail!("name a file, such as game.pgn"),
        name => Ok(name
            .strip_prefix("~/")
            .zip(env::home_dir())
            .map_or(name.into(), |(rest, home)| home.join(rest))),
    }
}

pub fn help(game: GameKind) -> String {
    let (moves, sides, block) = match game {
        GameKind::Chess => {
            ("e2e4, E2-E4, Nf3, or rows and columns: 6 4 4 4; e7e8q promotes", "white or black", "")
        }
        GameKind::Ataxx => (
            "a7c5, a7 c5 or A7-C5; an extend needs only its target, as in b6",
            "red or blue",
            "block SQUARE    at the start, block it and its mirror images; unblock frees\n",
        ),
    };
    format!(
        "a move          {moves}\n\
         moves [SQUARE]  list the legal moves, or those of one square\n\
         rules, history  explain the game, or list the moves so far\n\
         hint            ask the engine for a move\n\
         undo [N]        take back your last move, or your last N; redo plays it again\n\
         new, quit       start again, or leave\n\
         board, fen      show the position, as a board or as a FEN\n\
         fen FEN         start from that position\n\
         flip            turn the board around\n\
         auto SIDE       let the engine play {sides}\n\
         manual SIDE     let a person play {sides}\n\
         {block}\
         save FILE       write the game as PGN\n\
         load FILE       read a game from PGN\n\
         level N         set the engine's level, from 0 to 20\n\
         scores on|off   show or hide the engine's scores and lines\n\
         draw, resign    offer a draw, or give up this game\n\
         review          find the mistakes of this game"
    )
}
