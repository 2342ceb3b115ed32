//! Reviews the games of a PGN file, and sends each where it is wanted.

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::json;

use super::finding::{Question, Task};
use super::json::{self, JsonList};
use super::output::Output;
use super::page::Page;
use super::pool::Pool;
use super::reviewed::Reviewed;
use super::{Input, Settings, annotate, counted, summary};
use crate::game::{GameKind, Rules};
use crate::library::Game;
use crate::record::RecordError;
use crate::record::pgn::Record;
use crate::system::progress::Progress;

/// In plies. No game of chess under the FIDE laws is as long.
const LONGEST_GAME: usize = 20_000;

/// A game whose main line can be played, at least in part.
struct Playable {
    record: Record,
    game: Arc<Game>,
    warnings: Vec<RecordError>,
}

pub fn review(
    records: impl Iterator<Item = Result<Record, RecordError>>,
    input: &Input,
    pool: &Pool,
    settings: &Settings,
) -> Result<()> {
    let kind = pool.network.kind();
    let mut outputs = Outputs::create(input, settings, pool.progress)?;
    let subjects = records.map(|record| {
        let positions = record.as_ref().map_or(0, |record| record.moves().count() + 1);
        let playable = record.and_then(|record| Playable::new(record, kind, settings.rules));
        let questions = match &playable {
            Ok(Playable { game, .. }) => (0..=game.plies())
                .map(|ply| Question { game: game.clone(), ply, task: Task::Search { mate: None } })
                .collect(),
            Err(_) => Vec::new(),
        };
        pool.progress.advance((positions - questions.len()) as u64);
        (playable, questions)
    });
    let (mut number, mut skipped) = (0, 0);
    pool.search(subjects, |playable, findings| {
        number += 1;
        match playable {
            Ok(Playable { record, game, warnings }) => {
                warnings.iter().for_each(|warning| input.report(pool.progress, warning));
                outputs.add(&Reviewed::new(record, &game, &findings), number)
            }
            Err(fault) => {
                input.report(pool.progress, &fault.with(&format!("game {number} is skipped")));
                skipped += 1;
                Ok(())
            }
        }
    })?;
    pool.progress.finish();
    ensure!(skipped < number, "{} holds no game of {} that can be played", input.name(), kind);
    outputs.finish(skipped)?;
    pool.progress.say(&format!("{} analysed, {skipped} skipped", counted(number - skipped, "game", "games")));
    Ok(())
}

impl Playable {
    fn new(mut record: Record, kind: GameKind, default_rules: Rules) -> Result<Self, RecordError> {
        if record.moves().count() > LONGEST_GAME {
            let cause = format!("the game is longer than the limit of {LONGEST_GAME} plies");
            return Err(RecordError::new(record.line, cause));
        }
        let (game, mut warnings) = Game::salvage(kind, record.rules()?.unwrap_or(default_rules), &record)?;
        warnings.extend(game.respell(&mut record));
        annotate::remove_review(&mut record);
        Ok(Playable { record, game: Arc::new(game), warnings })
    }
}

struct Outputs<'a> {
    pgn: Option<Output<'a>>,
    page: Option<Page<'a>>,
    json: Option<JsonList<'a>>,
    /// Only if there is no other.
    summary: Option<Output<'a>>,
}

impl<'a> Outputs<'a> {
    fn create(input: &Input, settings: &Settings, progress: &'a Progress) -> Result<Self> {
        let [pgn, html, json] = [&settings.pgn, &settings.html, &settings.json].map(|path| {
            path.as_deref().map(|path| Output::create(path, settings.force, progress)).transpose()
        });
        let (pgn, html, json) = (pgn?, html?, json?);
        Ok(Outputs {
            summary: settings.outputs().is_empty().then(|| Output::standard(progress)),
            pgn,
            page: html.map(|html| Page::start(html, &input.survey)).transpose()?,
            json: json.map(|json| JsonList::start(json, "games")).transpose()?,
        })
    }

    fn add(&mut self, game: &Reviewed, number: u64) -> Result<()> {
        self.pgn.iter_mut().try_for_each(|pgn| pgn.write(&annotate::pgn_of(game)))?;
        self.page.iter_mut().try_for_each(|page| page.add(game, number))?;
        self.json.iter_mut().try_for_each(|list| list.add(json::of_game(game, number)))?;
        self.summary.iter_mut().try_for_each(|summary| summary.write(&summary::text_of(game, number)))
    }

    fn finish(self, skipped: u64) -> Result<()> {
        self.json.into_iter().try_for_each(|list| list.finish(json!({ "skipped": skipped })))?;
        self.pgn.into_iter().chain(self.summary).try_for_each(Output::finish)?;
        self.page.into_iter().try_for_each(Page::finish)
    }
}
