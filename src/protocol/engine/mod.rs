//! The commands that depend on the game.

mod configure;
mod go;
mod info;
mod inspect;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, anyhow};

use super::command::{Go, PositionText};
use super::options::{Declaration, Settings, declarations};
use super::output::{complain, say};
use crate::engine::bench;
use crate::engine::chess::polyglot::PolyglotBook;
use crate::game::{Game, GameKind, History};
use crate::nnue::Network;
use crate::search::{Searchable, Searcher, Signals};

/// A [`GameEngine`] of either game. Those methods that return text leave it to the caller to send.
pub trait Engine {
    fn game(&self) -> GameKind;
    fn settings(&self) -> Settings;
    fn options(&self) -> Vec<Declaration>;
    fn set_option(&mut self, name: &str, value: &str) -> Result<()>;
    fn set_debug(&mut self, on: bool);
    fn new_game(&mut self);
    fn finish_clearing(&mut self);
    fn set_position(&mut self, text: Result<PositionText, String>) -> Result<()>;
    fn go(&mut self, go: &Go, signals: &Signals) -> String;
    fn perft(&self, depth: u32, signals: &Signals) -> Result<String>;
    fn bench(&self, signals: &Signals) -> Result<()>;
    fn describe(&self) -> Result<String>;
    fn evaluate(&mut self) -> Result<String>;
}

pub struct GameEngine<G: Searchable> {
    settings: Settings,
    searcher: Searcher<G>,
    book: Option<PolyglotBook>,
    /// Kept, because it must be read anew when the rules change.
    position_text: Result<PositionText, String>,
    /// The error says why the last position was refused.
    game: Result<History<G>, String>,
}

impl<G: Searchable> GameEngine<G> {
    pub fn new(mut settings: Settings, hurry: Arc<AtomicBool>) -> Result<Self> {
        let mut searcher =
            Searcher::new(Arc::new(Network::built_in()), 1).context("cannot start the engine")?;
        searcher.hurry = hurry;
        if let Err(error) = searcher.set_threads(settings.threads) {
            complain(format_args!("cannot set Threads, and use 1: {error}"));
            settings.threads = 1;
        }
        if let Err(error) = searcher.resize_table(settings.hash_megabytes) {
            complain(format_args!("cannot set Hash, and use 1 MB: {error}"));
        }
        let game = Ok(History::new(G::start(settings.variant)));
        Ok(GameEngine { settings, searcher, book: None, position_text: Ok(PositionText::default()), game })
    }

    fn read_position(&mut self) {
        let text = self.position_text.as_ref().map_err(String::clone);
        self.game = text.and_then(|text| text.game(self.settings.variant));
    }

    fn tell_tablebase_faults(&self) {
        let faults = self.searcher.tablebase().map(|tablebase| tablebase.take_faults());
        faults.into_iter().flatten().for_each(|fault| complain(format_args!("tablebase: {fault}")));
    }

    fn position(&self) -> Result<&G> {
        Ok(known(&self.game)?.current())
    }
}

fn known<G: Game>(game: &Result<History<G>, String>) -> Result<&History<G>> {
    game.as_ref().map_err(|cause| anyhow!("the last position was refused: {cause}"))
}

impl<G: Searchable> Engine for GameEngine<G> {
    fn game(&self) -> GameKind {
        G::KIND
    }

    fn settings(&self) -> Settings {
        self.settings
    }

    fn options(&self) -> Vec<Declaration> {
        declarations::<G>()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let option = self.options().into_iter().find(|option| option.name.eq_ignore_ascii_case(name));
        let Declaration { key, name, kind } =
            option.with_context(|| format!("{} has no option {name:?}", G::KIND))?;
        kind.read(value)
            .and_then(|value| self.configure(key, value))
            .with_context(|| format!("cannot set {name}"))
    }

    fn set_debug(&mut self, on: bool) {
        self.settings.debug = on;
    }

    fn new_game(&mut self) {
        self.searcher.clear();
    }

    fn finish_clearing(&mut self) {
        self.searcher.finish_clearing();
    }

    fn set_position(&mut self, text: Result<PositionText, String>) -> Result<()> {
        self.position_text = text;
        self.read_position();
        self.game.as_ref().map(drop).map_err(|cause| anyhow!("{cause}"))
    }

    fn go(&mut self, go: &Go, signals: &Signals) -> String {
        self.answer(go, signals)
    }

    fn perft(&self, depth: u32, signals: &Signals) -> Result<String> {
        inspect::perft(self.position()?, depth, signals)
    }

    fn bench(&self, signals: &Signals) -> Result<()> {
        bench::run(self.searcher.network().clone(), signals, &mut say).context("bench did not finish")
    }

    fn describe(&self) -> Result<String> {
        Ok(inspect::describe(known(&self.game)?))
    }

    fn evaluate(&mut self) -> Result<String> {
        let position = *self.position()?;
        Ok(inspect::evaluation(&mut self.searcher, &position))
    }
}
