//! What the page can ask. `page/messages.d.ts` has the answers too.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use crate::game::{GameKind, Rules, Variant};
use crate::library::Game;
use crate::record::pgn::{OF_START, Record};
use crate::review::Inquiry;
use crate::review::page::data::{Written, tokens_of};
use crate::text::excerpt;

const MOST_PLIES: usize = 20_000;

pub enum Request {
    /// Answered at once.
    Query(Query),
    /// Answered by the engine, which gives up the one before.
    Job(Job),
}

impl Request {
    /// With the `id` that its answers must carry.
    pub fn read(text: &str) -> (Option<u64>, Result<Request>) {
        let message = match serde_json::from_str::<Value>(text) {
            Ok(message) => message,
            Err(error) => return (None, Err(error).context("the message is not JSON")),
        };
        let (id, is_job) =
            (message["id"].as_u64(), matches!(message["ask"].as_str(), Some("search" | "review" | "stop")));
        let request = if is_job {
            from_value(message).map(Request::Job)
        } else {
            from_value(message).map(Request::Query)
        };
        (id, request.context("the message is malformed"))
    }
}

/// The last message for a request.
pub fn answer(id: Option<u64>, result: Result<Value>) -> String {
    match result {
        Ok(answer) => json!({ "id": id, "answer": answer }),
        Err(error) => json!({ "id": id, "error": excerpt(&format!("{error:#}")) }),
    }
    .to_string()
}

/// One of any number before it.
pub fn progress(id: Option<u64>, news: &Value) -> String {
    json!({ "id": id, "progress": news }).to_string()
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum Query {
    /// A new game: perhaps from one of the starts of Chess960, or with a `block` set or taken away.
    Start {
        game: Setting,
        shuffle: Option<u16>,
        block: Option<String>,
    },
    /// After the move to `play`, if there is one, as people type it.
    Position {
        game: Setting,
        play: Option<String>,
    },
    /// PGN or FENs, or else the file of the command line. Each character of `bytes` is one, in an encoding that is not known.
    Read {
        text: Option<String>,
        bytes: Option<String>,
        rules: String,
    },
    Write {
        game: Tree,
    },
    /// The page itself, as `scripts/wasm` puts it into the static site.
    Page,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Job {
    Search(Thought),
    Review { games: Vec<Tree>, nodes: Option<u64> },
    Stop,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Thought {
    pub game: Setting,
    pub level: Option<u8>,
    pub lines: Option<u8>,
    pub millis: Option<u32>,
    /// What is left and the increment, in milliseconds.
    pub clock: Option<[u32; 2]>,
    /// Whether to search as if the opponent were to move.
    #[serde(default)]
    pub is_threat: bool,
}

/// A position, with the moves that have led to it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setting {
    kind: String,
    rules: String,
    #[serde(default)]
    pub is_chess960: bool,
    pub fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

impl Setting {
    pub fn game(&self) -> Result<Game> {
        ensure!(self.moves.len() <= MOST_PLIES, "the game is longer than the limit of {MOST_PLIES} plies");
        let variant = Variant { rules: rules_named(&self.rules)?, chess960: self.is_chess960 };
        let is_named = |kind: &GameKind| kind.to_string().eq_ignore_ascii_case(&self.kind);
        let kind = [GameKind::Chess, GameKind::Ataxx]
            .into_iter()
            .find(is_named)
            .context("the game is chess or ataxx")?;
        let mut game = Game::set_up(kind, variant, self.fen.as_deref())?;
        for text in &self.moves {
            game.play_strictly(text).with_context(|| format!("cannot play {text:.20}"))?;
        }
        Ok(game)
    }
}

pub fn rules_named(name: &str) -> Result<Rules> {
    Rules::from_name(name).context("the rules are standard or classroom")
}

/// A whole game, with its variations and notes.
#[derive(Deserialize)]
pub struct Tree {
    #[serde(flatten)]
    start: Setting,
    tags: Vec<(String, String)>,
    result: String,
    plies: Vec<Written>,
}

impl Tree {
    pub fn inquiry(self) -> Result<Inquiry> {
        let start = self.start.game()?;
        let mut record = Record { tags: self.tags, tokens: tokens_of(self.plies), ..Record::default() };
        record.set_tag("Result", &self.result);
        let of_start =
            start.to_record().tags.into_iter().filter(|(name, _)| OF_START.contains(&name.as_str()));
        of_start.for_each(|(name, value)| record.set_tag(&name, &value));
        Ok(Inquiry::new(record, start.kind(), start.rules())?)
    }
}
