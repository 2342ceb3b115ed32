//! What a player can type.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Player;
use crate::game::{GameKind, Side, Square};

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// Anything that is no other command.
    Move(String),
    Help,
    New,
    Undo(usize),
    Redo(usize),
    Hint,
    Moves,
    Board,
    Fen,
    Flip,
    Assign(Side, Player),
    Block(Square),
    Save(PathBuf),
    Load(PathBuf),
    Resign,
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
            "moves" => alone(Command::Moves),
            "board" => alone(Command::Board),
            "fen" => alone(Command::Fen),
            "flip" => alone(Command::Flip),
            "auto" => Ok(Command::Assign(side(rest, game)?, Player::Engine)),
            "manual" => Ok(Command::Assign(side(rest, game)?, Player::Human)),
            "block" => Ok(Command::Block(rest.parse()?)),
            "save" => path(rest).map(Command::Save),
            "load" => path(rest).map(Command::Load),
            "resign" => alone(Command::Resign),
            "quit" | "exit" => alone(Command::Quit),
            _ => Ok(Command::Move(line.to_owned())),
        }
    }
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

/// No shell stands between the player and us, so quotes and `~` are ours to read.
fn path(text: &str) -> Result<PathBuf> {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    match unquoted.unwrap_or(text) {
        "" => bail!("name a file, such as game.pgn"),
        name => Ok(name
            .strip_prefix("~/")
            .zip(env::home_dir())
            .map_or(name.into(), |(rest, home)| home.join(rest))),
    }
}

pub fn help(game: GameKind) -> String {
    let (moves, sides, block) = match game {
        GameKind::Chess => ("e2e4, e2 e4 or E2-E4; or SAN, as in Nf3; e7e8q promotes", "white or black", ""),
        GameKind::Ataxx => (
            "a7c5, a7 c5 or A7-C5; an extend needs only its target, as in b6",
            "red or blue",
            "block SQUARE  before the first move, block a square and its mirror images\n",
        ),
    };
    format!(
        "a move        {moves}\n\
         moves         list the legal moves\n\
         hint          ask the engine for a move\n\
         undo [N]      take back your last move, or your last N\n\
         redo [N]      play again what was taken back\n\
         new           start again\n\
         board, fen    show the position, as a board or as a FEN\n\
         flip          turn the board around\n\
         auto SIDE     let the engine play {sides}\n\
         manual SIDE   let a person play {sides}\n\
         {block}\
         save FILE     write the game as PGN\n\
         load FILE     read a game from PGN\n\
         resign        give up this game\n\
         quit          leave"
    )
}
