//! Reviews the games of a PGN file, and sends each where it is wanted.

use anyhow::{Result, ensure};
use serde_json::json;

use super::html::Page;
use super::json_list::JsonList;
use super::output::Output;
use super::pool::Pool;
use super::{Input, Settings};
use crate::game::Side;
use crate::record::RecordError;
use crate::record::pgn::Record;
use crate::review::{Effort, Heading, Inquiry, Reviewed, Totals, annotate, counted, json, page, summary};
use crate::system::progress::Progress;

pub fn review(
    records: impl Iterator<Item = Result<Record, RecordError>>,
    input: &Input,
    pool: &Pool,
    settings: &Settings,
) -> Result<()> {
    let kind = pool.network.kind();
    let sides_in = |record: &Record| match &settings.player {
        Some(name) => Heading { record, kind }.sides_of(name),
        None => Side::BOTH.into(),
    };
    let mut outputs = Outputs::create(input, settings, pool.effort, pool.progress)?;
    let subjects = (1..).zip(records).filter_map(|(number, record)| {
        let positions = record.as_ref().map_or(0, |record| record.moves().count() + 1);
        let is_wanted = record.as_ref().map_or(true, |record| !sides_in(record).is_empty());
        let inquiry = is_wanted.then(|| record.and_then(|record| Inquiry::new(record, kind, settings.rules)));
        let questions = inquiry.iter().flatten().next().map(Inquiry::questions).unwrap_or_default();
        pool.progress.advance((positions - questions.len()) as u64);
        Some(((number, inquiry?), questions))
    });
    let (mut reviewed, mut skipped) = (0, 0);
    pool.search(subjects, |(number, inquiry), findings, ask| match inquiry {
        Ok(inquiry) => {
            inquiry.warnings.iter().for_each(|warning| input.report(pool.progress, warning));
            let sides = sides_in(&inquiry.record);
            reviewed += 1;
            outputs.add(&inquiry.conclude(findings, ask)?, number, &sides)
        }
        Err(fault) => {
            outputs.page.iter_mut().for_each(|page| page.skip(format!("Game {number}, {fault}")));
            input.report(pool.progress, &fault.with(&format!("game {number} is skipped")));
            skipped += 1;
            Ok(())
        }
    })?;
    pool.progress.finish();
    let of_player = settings.player.as_ref().map_or(String::new(), |name| format!(" with {name}"));
    ensure!(reviewed > 0, "{} holds no game of {kind}{of_player} that can be played", input.name());
    outputs.finish(skipped)?;
    pool.progress.say(&format!("{} analysed, {skipped} skipped", counted(reviewed, "game", "games")));
    Ok(())
}

struct Outputs<'a> {
    pgn: Option<Output<'a>>,
    page: Option<Page<'a>>,
    json: Option<JsonList<'a>>,
    /// Only if there is no other.
    summary: Option<Output<'a>>,
    effort: Effort,
    totals: Totals,
}

impl<'a> Outputs<'a> {
    fn create(input: &Input, settings: &Settings, effort: Effort, progress: &'a Progress) -> Result<Self> {
        let [pgn, html, json] = [&settings.pgn, &settings.html, &settings.json].map(|path| {
            path.as_deref().map(|path| Output::create(path, settings.force, progress)).transpose()
        });
        let (pgn, html, json) = (pgn?, html?, json?);
        Ok(Outputs {
            summary: settings.outputs().is_empty().then(|| Output::standard(progress)),
            pgn,
            page: html.map(|html| Page::start(html, &input.survey)).transpose()?,
            json: json.map(|json| JsonList::start(json, "games")).transpose()?,
            effort,
            totals: Totals::default(),
        })
    }

    fn add(&mut self, game: &Reviewed, number: u64, sides: &[Side]) -> Result<()> {
        self.totals.add(game, sides);
        self.pgn.iter_mut().try_for_each(|pgn| pgn.write(&game.start.text_of(&annotate::record_of(game))))?;
        self.page
            .iter_mut()
            .try_for_each(|page| page.add(page::data::of_review(game, self.effort), number))?;
        self.json.iter_mut().try_for_each(|list| list.add(json::of_game(game, number)))?;
        self.summary.iter_mut().try_for_each(|summary| summary.write(&summary::text_of(game, number, sides)))
    }

    fn finish(mut self, skipped: u64) -> Result<()> {
        let players = json::of_totals(&self.totals);
        self.json
            .into_iter()
            .try_for_each(|list| list.finish(json!({ "skipped": skipped, "players": players })))?;
        self.summary
            .iter_mut()
            .try_for_each(|summary| summary.write(&summary::text_of_totals(&self.totals)))?;
        self.pgn.into_iter().chain(self.summary).try_for_each(Output::finish)?;
        self.page.into_iter().try_for_each(|page| page.finish(&players))
    }
}
