//! A search's reports, as `info` lines.

use std::sync::Arc;

use crate::game::History;
use crate::nnue::{Evaluable, Network};
use crate::protocol::adapter::{self, Shown};
use crate::search::{Appraisal, Report};

pub struct Reporter<'a, G: Evaluable> {
    pub game: &'a History<G>,
    pub network: Arc<Network<G>>,
    pub shows_wdl: bool,
}

impl<G: Evaluable> Reporter<'_, G> {
    pub fn info(&self, report: &Report<G::Move>) -> String {
        let position = self.game.current();
        if let Some((mv, number)) = report.current_move {
            return adapter::current_move(report.best().depth, &position.move_text(mv), number);
        }
        let lines = (1..).zip(&report.lines).map(|(number, line)| {
            let Appraisal { value, wdl } = Appraisal::new(&self.network, position, line.score);
            let wdl = self.shows_wdl.then_some(wdl);
            adapter::info(report, line, &Shown { number, value, wdl, moves: self.spell(&line.moves) })
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The search ends a line where the game does, but it also plays on in a chess draw that nobody has claimed.
    pub fn spell(&self, moves: &[G::Move]) -> Vec<String> {
        let length = if self.game.outcome().is_some() { 1 } else { moves.len() };
        let spell = |position: &mut G, &mv: &G::Move| {
            Some(std::mem::replace(position, position.after(mv)).move_text(mv))
        };
        moves.iter().take(length).scan(*self.game.current(), spell).collect()
    }
}
