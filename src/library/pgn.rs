//! A [`Game`] to and from PGN.

use super::game::Inner;
use super::{Game, with_history};
use crate::game::{GameKind, Rules};
use crate::record::pgn::Record;
use crate::record::{Notation, RecordError};
use crate::{ataxx, chess};

impl Game {
    /// `players` are those of the side that moves first and of the other. `result` outranks that of the rules.
    pub(crate) fn to_pgn(&self, players: [&str; 2], result: Option<&str>) -> String {
        let (mut record, player_tags) = match &self.0 {
            Inner::Chess(history) => (Record::of(history, |_| None), chess::Position::PLAYER_TAGS),
            Inner::Ataxx(history) => (Record::of(history, |_| None), ataxx::Position::PLAYER_TAGS),
        };
        for (tag, value) in
            player_tags.into_iter().zip(players).chain(result.map(|result| ("Result", result)))
        {
            record.set_tag(tag, value);
        }
        with_history!(&self.0, |history| record.text(history.start()))
    }

    pub(crate) fn from_record(kind: GameKind, rules: Rules, record: &Record) -> Result<Game, RecordError> {
        Ok(Game(match kind {
            GameKind::Chess => Inner::Chess(record.replay(rules.into())?),
            GameKind::Ataxx => Inner::Ataxx(record.replay(rules.into())?),
        }))
    }
}
