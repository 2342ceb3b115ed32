//! `save` and `load`.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::dialogue::with_codes_marked;
use super::{Question, Session};
use crate::game::{Rules, Side};
use crate::library::{Game, Pgn};
use crate::record::Contents;
use crate::record::pgn::{Record, result_text};
use crate::system::{is_standard_stream, write_atomically};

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
        ensure!(!existing.permissions().readonly(), "the file is read-only");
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
        let mut pgn = Pgn::new(self.game.clone());
        for (tag, side) in self.game.kind().player_tags().into_iter().zip(Side::BOTH) {
            pgn.set_tag(tag, &self.game.kind().with_colour(&self.player_name(side), side));
        }
        if let Some(result) = self.game_over() {
            pgn.set_tag("Result", result_text(result.winner));
        }
        pgn.to_string()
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
            Contents::Games(mut games) => (games.next(), games.next().is_some()),
            Contents::Positions(_) => bail!("the file holds no game in PGN"),
        };
        ensure!(has_more || input.limit() > 0, "its first game is longer than the limit of {LIMIT_MB} MB");
        let record = first.context("the file holds no game")??;
        let game = self.replay(&record)?;

        let rules_change = game.rules() != self.game.rules();
        self.replace_game(game);
        let which = if has_more { "the first game of " } else { "" };
        self.tell(with_codes_marked(&format!("Loaded {which}{}.", path.display())));
        if rules_change {
            self.tell(format!("It is played under {} rules.", self.game.rules().name()));
        }
        let reason = "The file gives this result; undo takes it back.";
        self.declared =
            record.winner().filter(|_| self.game.outcome().is_none()).map(|winner| self.rule(winner, reason));
        Ok(())
    }

    /// A file that names no rules is of a standard game, or else one written by hand for the rules in force.
    fn replay(&self, record: &Record) -> Result<Game> {
        let under = |rules| Game::from_record(self.game.kind(), rules, record);
        Ok(match record.known_rules()? {
            Some(rules) => under(rules)?,
            None => under(Rules::Standard).or_else(|error| under(self.game.rules()).map_err(|_| error))?,
        })
    }
}
