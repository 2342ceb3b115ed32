//! A [`Game`] to and from the text of PGN and EPD.

use super::game::Inner;
use super::moves::Describe;
use super::{Game, Move, with_history};
use crate::game::{GameKind, MoveError, Rules};
use crate::record::epd::EpdLine;
use crate::record::pgn::Record;
use crate::record::{Notation, RecordError};

impl Game {
    pub(crate) fn from_record(kind: GameKind, rules: Rules, record: &Record) -> Result<Game, RecordError> {
        Ok(Game(match kind {
            GameKind::Chess => Inner::Chess(record.replay(rules.into())?),
            GameKind::Ataxx => Inner::Ataxx(record.replay(rules.into())?),
        }))
    }

    /// [`Record::salvage`].
    pub(crate) fn salvage(
        kind: GameKind,
        rules: Rules,
        record: &Record,
    ) -> Result<(Game, Vec<RecordError>), RecordError> {
        match kind {
            GameKind::Chess => {
                record.salvage(rules.into()).map(|(game, warnings)| (Game(Inner::Chess(game)), warnings))
            }
            GameKind::Ataxx => {
                record.salvage(rules.into()).map(|(game, warnings)| (Game(Inner::Ataxx(game)), warnings))
            }
        }
    }

    pub(crate) fn from_epd(kind: GameKind, rules: Rules, line: &EpdLine) -> Result<Game, RecordError> {
        Ok(Game(match kind {
            GameKind::Chess => Inner::Chess(line.replay(rules.into())?),
            GameKind::Ataxx => Inner::Ataxx(line.replay(rules.into())?),
        }))
    }

    /// Reads a move as files have it, even where a draw could be claimed.
    pub(crate) fn parse_recorded(&self, text: &str) -> Result<Move, MoveError> {
        with_history!(&self.0, |history| Ok(history.current().describe(history.current().read_move(text)?)))
    }

    pub(crate) fn to_record(&self) -> Record {
        with_history!(&self.0, |history| Record::of(history, |_| None))
    }

    /// [`Record::respell`], for a record of this game.
    pub(crate) fn respell(&self, record: &mut Record) -> Vec<RecordError> {
        with_history!(&self.0, |history| record.respell(history.start()))
    }

    /// [`Record::text`], for a record of this game.
    pub(crate) fn text_of(&self, record: &Record) -> String {
        with_history!(&self.0, |history| record.text(history.start()))
    }
}
