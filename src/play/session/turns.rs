//! Moving through the game, forward and back.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::timing::Timing;
use super::{Player, Question, Session, must_pass};
use crate::library::{Game, Move};
use crate::play::thinking::Purpose;

impl Session {
    /// `mv` is legal. A person's `thought` has taken all the time since the last move.
    pub(super) fn play(&mut self, mv: Move, thought: Option<Duration>) {
        self.timing.iter_mut().for_each(|timing| timing.charge(self.game.side_to_move(), thought));
        self.game.play_on(mv).expect("only legal moves are played");
        if self.undone.pop() != Some(mv) {
            self.undone.clear();
        }
        self.revision += 1;
    }

    pub(super) fn replace_game(&mut self, game: Game) {
        (self.game, self.declared, self.last_save) = (game, None, None);
        self.timing.iter_mut().for_each(Timing::restart);
        self.undone.clear();
        self.revision += 1;
    }

    pub(super) fn change_blocks(&mut self, change: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
        self.ensure_playing()?;
        change(&mut self.game)?;
        self.undone.clear();
        self.revision += 1;
        Ok(())
    }

    pub(super) fn undo(&mut self, turns: usize) -> Result<()> {
        let plies = self.game.plies();
        let done = (0..turns).take_while(|_| self.undo_turn()).count();
        ensure!(done > 0, "there is no move to take back");
        self.timing.iter_mut().for_each(|timing| timing.take_back(plies - self.game.plies()));
        self.revision += 1;
        Ok(())
    }

    /// Goes back to the last choice that a person made, if there is one.
    fn undo_turn(&mut self) -> bool {
        if self.declared.take().is_some() {
            self.tell("The result is taken back.");
            return true;
        }
        let (mut game, mut undone) = (self.game.clone(), Vec::new());
        while let Some(mv) = game.undo() {
            undone.push(mv);
            if self.is_choice(&game) {
                self.game = game;
                self.undone.extend(undone);
                return true;
            }
        }
        false
    }

    pub(super) fn redo(&mut self, turns: usize) -> Result<()> {
        ensure!(!self.undone.is_empty(), "there is no move to play again");
        ensure!(self.declared.is_none(), "the game is over; undo takes the result back");
        let mut turns_left = turns;
        while let Some(&mv) = self.undone.last().filter(|_| turns_left > 0) {
            self.play(mv, None);
            turns_left -= usize::from(self.is_choice(&self.game));
        }
        Ok(())
    }

    /// Whether `undo` and `redo` stop here: at a person's turn, or at any if only engines play, but not at a pass.
    fn is_choice(&self, game: &Game) -> bool {
        (self.players[game.side_to_move().index()] == Player::Human || !self.has_human()) && !must_pass(game)
    }

    pub(super) fn resign(&mut self) -> Result<()> {
        self.ensure_playing()?;
        let mover = self.game.side_to_move();
        // While the engine thinks, it is the person who gives up.
        let loser = if self.is_humans_turn() || !self.has_human() { mover } else { !mover };
        self.declare(Some(!loser), format!("{} resigns.", self.name(loser)));
        Ok(())
    }

    /// On a person's turn.
    pub(super) fn offer_draw(&mut self) {
        match self.players[(!self.game.side_to_move()).index()] {
            Player::Human => self.question = Some(Question::Draw),
            Player::Engine => self.wish = Some(Purpose::DrawOffer),
        }
    }

    pub(super) fn ensure_playing(&self) -> Result<()> {
        ensure!(self.game_over().is_none(), "the game is over; undo goes back, and new starts another");
        Ok(())
    }
}
