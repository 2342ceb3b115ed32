//! What a match needs to know of a game beyond its rules.

use std::io;

use shakmaty_syzygy::{AmbiguousWdl, Wdl};

use crate::engine::chess::syzygy;
use crate::game::{Game, History, Side};
use crate::random::Random;
use crate::record::Notation;
use crate::record::polyglot::PolyglotBook;
use crate::search::Searchable;
use crate::{ataxx, chess};

pub trait Refereed: Searchable + Notation {
    /// Whether the material lets `side` win at all, if only with the other's help.
    fn can_win(&self, _side: Side) -> bool {
        true
    }

    /// Whether the last move was one that starts the count of `--draw` again.
    fn has_progressed(&self) -> bool {
        false
    }

    /// The winner with best play, if the tables are sure of it.
    fn winner_by(&self, _tables: &syzygy::Files, _most_pieces: usize) -> Option<Option<Side>> {
        None
    }

    fn move_from(
        _book: &PolyglotBook,
        _game: &History<Self>,
        _random: &mut Random,
    ) -> io::Result<Option<Self::Move>> {
        Ok(None)
    }
}

impl Refereed for ataxx::Position {}

impl Refereed for chess::Position {
    fn can_win(&self, side: Side) -> bool {
        self.can_mate(side)
    }

    fn has_progressed(&self) -> bool {
        self.halfmove_clock() == 0
    }

    fn winner_by(&self, tables: &syzygy::Files, most_pieces: usize) -> Option<Option<Side>> {
        (self.occupied().len() <= most_pieces.min(tables.most_pieces())).then_some(())?;
        let (result, clock) = (tables.result(self)?, self.halfmove_clock());
        // With the count under way, a win may come too late.
        let result = if clock > 0 && matches!(result, Wdl::Win | Wdl::Loss) {
            AmbiguousWdl::from_dtz_and_halfmoves(tables.distance(self)?, clock.into())
        } else {
            result.into()
        };
        match result {
            AmbiguousWdl::Win => Some(Some(self.side_to_move())),
            AmbiguousWdl::Loss => Some(Some(!self.side_to_move())),
            AmbiguousWdl::MaybeWin | AmbiguousWdl::MaybeLoss => None,
            _ => Some(None),
        }
    }

    fn move_from(
        book: &PolyglotBook,
        game: &History<Self>,
        random: &mut Random,
    ) -> io::Result<Option<chess::Move>> {
        book.choose(game, random)
    }
}
