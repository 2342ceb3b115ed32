//! `save` and `load`.

use std::cmp;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::dialogue::with_codes_marked;
use super::{Question, Session};
use crate::game::{Rules, Side};
use crate::library::Game;
use crate::record::epd::EpdLine;
use crate::record::pgn::{Record, result_text};
use crate::record::{Contents, RecordError};
use crate::system::{ensure_replaceable, is_standard_stream, today, write_atomically};

/// Only the first game of a file is loaded, so no more than this is read.
const LIMIT_MB: u64 = 16;

/// Where this game was last written, and as what.
pub struct Save {
    path: PathBuf,
    text: String,
}

impl Session {
    /// Asks before it replaces anything but its own last save of this game.
    pub(super) fn save(&mut self, path: PathBuf) -> Result<()> {
        if is_standard_stream(&path) {
            self.tell(self.pgn().trim_end());
            return Ok(());
        }
        let Ok(existing) = fs::metadata(&path) else { return self.write(path) };
        ensure!(existing.is_file(), "it is a folder or a device, not a file");
        ensure_replaceable(&path).context("cannot write the file")?;
        let is_ours = |save: &Save| {
            save.path == path && fs::read(&path).is_ok_and(|bytes| bytes == save.text.as_bytes())
        };
        if existing.len() == 0 || self.last_save.as_ref().is_some_and(is_ours) {
            return self.write(path);
        }
        self.question = Some(Question::Overwrite(path));
        Ok(())
    }

    fn pgn(&self) -> String {
        self.game.text_of(&self.record())
    }

    pub(super) fn record(&self) -> Record {
        let mut pgn = self.game.to_record();
        pgn.set_tag("Date", &today());
        for (tag, side) in self.game.kind().player_tags().into_iter().zip(Side::BOTH) {
            pgn.set_tag(tag, &self.game.kind().with_colour(&self.player_name(side), side));
        }
        if let Some(result) = self.game_over() {
            pgn.set_tag("Result", result_text(result.winner));
        }
        pgn
    }

    pub(super) fn write(&mut self, path: PathBuf) -> Result<()> {
        let text = self.pgn();
        write_atomically(&path, text.as_bytes()).context("cannot write the file")?;
        self.tell(with_codes_marked(&format!("Saved {}.", path.display())));
        self.last_save = Some(Save { path, text });
        Ok(())
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<()> {
        ensure!(
            fs::metadata(path).context("cannot read the file")?.is_file(),
            "it is a folder or a device, not a file"
        );
        let mut input = File::open(path).context("cannot read the file")?.take(LIMIT_MB << 20);
        let (first, has_more) = match Contents::read(&mut input)? {
            Contents::Games(mut games) => {
                (games.next().map(|game| self.replay(&game?)), games.next().is_some())
            }
            Contents::Positions(mut lines) => {
                (lines.next().map(|line| self.set_up(&line?)), lines.next().is_some())
            }
        };
        ensure!(has_more || input.limit() > 0, "its first game is longer than the limit of {LIMIT_MB} MB");
        let Loaded { game, winner, warnings } = first.context("the file holds no game")??;

        let rules_change = game.rules() != self.game.rules();
        self.replace_game(game);
        let which = if has_more { "the first game of " } else { "" };
        self.tell(with_codes_marked(&format!("Loaded {which}{}.", path.display())));
        if rules_change {
            self.tell(format!("It is played under {} rules.", self.game.rules().name()));
        }
        warnings.iter().for_each(|warning| self.tell(with_codes_marked(&format!("Warning: {warning}."))));
        let reason = "The file gives this result; undo takes it back.";
        self.declared =
            winner.filter(|_| self.game.outcome().is_none()).map(|winner| self.rule(winner, reason));
        Ok(())
    }

    /// A file that names no rules is of a standard game, unless more of it can be played under the rules in force.
    fn replay(&self, record: &Record) -> Result<Loaded, RecordError> {
        let under = |rules| Game::salvage(self.game.kind(), rules, record);
        let plies = |reading: &Result<(Game, _), _>| reading.as_ref().ok().map(|(game, _)| game.plies());
        let (game, warnings) = match record.rules()? {
            Some(rules) => under(rules),
            None => cmp::max_by_key(under(self.game.rules()), under(Rules::Standard), plies),
        }?;
        Ok(Loaded { game, winner: record.winner(), warnings })
    }

    fn set_up(&self, line: &EpdLine) -> Result<Loaded, RecordError> {
        let game = Game::from_epd(self.game.kind(), self.game.rules(), line)?;
        Ok(Loaded { game, winner: None, warnings: Vec::from_iter(line.warning()) })
    }
}

struct Loaded {
    game: Game,
    /// As [`Record::winner`].
    winner: Option<Option<Side>>,
    warnings: Vec<RecordError>,
}
