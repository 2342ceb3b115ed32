use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{fmt, io, mem, panic, thread};

use super::game::Inner;
use super::moves::Describe;
use super::network::Weights;
use super::{Analysis, Evaluation, Game, Move, Network, Search, SearchError};
use crate::engine::chess::rating::{self, RATINGS};
use crate::engine::chess::syzygy::{Files, Probing, Syzygy};
use crate::game::{GameKind, History, Rules};
use crate::random::{fresh_seed, random_stream};
use crate::record::polyglot::PolyglotBook;
use crate::resources::{STACK_BYTES, ensure_memory, ensure_threads};
use crate::search::{Report, Searchable, Searcher, Skill, THREAD_BYTES, Tablebase};
use crate::{ataxx, chess, nnue};

/// Searches games of either kind. What it learns in one search speeds up the next.
///
/// ```
/// use ambidex::{Engine, Game, GameKind, Limit, Rules, Score};
///
/// let game = Game::from_fen(GameKind::Chess, Rules::Standard, "7k/R7/8/8/8/8/8/1R2K3 w")?;
/// let analysis = Engine::new().search(&game, Limit::Depth(4))?;
/// assert_eq!(game.notation(analysis.best_move)?, "Rb8#");
/// assert_eq!(analysis.score, Score::Win(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    threads: usize,
    hash_megabytes: usize,
    level: u8,
    rating: Option<u32>,
    seed: Option<u64>,
    /// By kind of game; `None` for the built-in one.
    networks: [Option<Network>; 2],
    tablebases: Option<Arc<Files>>,
    probing: Probing,
    book: Option<PolyglotBook>,
    /// See [`Searcher::hurry`].
    hurry: Arc<AtomicBool>,
    /// For the kind of game that was searched last.
    searcher: Option<AnySearcher>,
    /// Those that the table holds scores for.
    rules: Rules,
}

enum AnySearcher {
    Chess(Searcher<chess::Position>),
    Ataxx(Searcher<ataxx::Position>),
}

macro_rules! with_searcher {
    ($any:expr, |$searcher:ident| $body:expr) => {
        match $any {
            AnySearcher::Chess($searcher) => $body,
            AnySearcher::Ataxx($searcher) => $body,
        }
    };
}

/// Searching.
impl Engine {
    /// An engine at full strength, with one thread. It takes 16 MB for its hash table when it first searches.
    pub fn new() -> Engine {
        Engine {
            threads: 1,
            hash_megabytes: Engine::DEFAULT_HASH,
            level: Skill::FULL,
            rating: None,
            seed: None,
            networks: [None, None],
            tablebases: None,
            probing: Probing::default(),
            book: None,
            hurry: Arc::default(),
            searcher: None,
            rules: Rules::Standard,
        }
    }

    /// An engine at a level from 0, a child's opponent, to 20, full strength. Higher levels count as 20.
    /// The same seed makes the same mistakes in the same game.
    ///
    /// ```
    /// use ambidex::{Engine, Game, GameKind, Limit, Rules};
    ///
    /// let mut game = Game::new(GameKind::Ataxx, Rules::Classroom);
    /// let mut engine = Engine::with_level(3, 42);
    /// while game.outcome().is_none() {
    ///     game.play(engine.search(&game, Limit::Nodes(10_000))?.best_move)?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_level(level: u8, seed: u64) -> Engine {
        Engine { level: level.min(Skill::FULL), seed: Some(seed), ..Engine::new() }
    }

    /// Finds a move for the side to move, under one [`Limit`](crate::Limit) or as a [`Search`] asks. It blocks until then.
    pub fn search<'a>(
        &mut self,
        game: &Game,
        search: impl Into<Search<'a>>,
    ) -> Result<Analysis, SearchError> {
        let search = search.into();
        if game.count_moves() == 0 || game.outcome().is_some() && !search.plays_on {
            return Err(SearchError::GameOver);
        }
        if search.is_on_this_thread {
            return self.search_here(game, search);
        }
        // The caller's stack may be too small.
        thread::scope(|scope| {
            let searching = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || self.search_here(game, search));
            searching.map_err(SearchError::System)?.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    }

    /// What the network says of the current position, without a search.
    pub fn evaluate(&mut self, game: &Game) -> io::Result<Evaluation> {
        fn evaluate<G: Searchable>(searcher: &mut Searcher<G>, position: &G) -> Evaluation {
            let score = searcher.evaluate(position);
            Evaluation::of(searcher.network(), position, score)
        }
        Ok(match (self.searcher_for(game.kind())?, &game.0) {
            (AnySearcher::Chess(searcher), Inner::Chess(history)) => evaluate(searcher, history.current()),
            (AnySearcher::Ataxx(searcher), Inner::Ataxx(history)) => evaluate(searcher, history.current()),
            _ => unreachable!("the searcher is for this kind of game"),
        })
    }

    /// One of the moves that the book of [`Engine::set_book`] has here, each as often as its weight says.
    /// None of them repeats a position of the game.
    pub fn book_move(&self, game: &Game) -> io::Result<Option<Move>> {
        let (Some(book), Inner::Chess(history)) = (&self.book, &game.0) else { return Ok(None) };
        let mut random = random_stream(self.seed.unwrap_or_else(fresh_seed), game.key());
        Ok(book.choose(history, &mut random)?.map(|mv| history.current().describe(mv)))
    }

    /// Takes the memory for a kind of game now, so that the first search loses no time over it.
    /// An engine holds memory for one kind at a time.
    pub fn prepare(&mut self, kind: GameKind) -> io::Result<()> {
        self.searcher_for(kind).map(drop)
    }

    /// Forgets all earlier searches, as before a new game.
    pub fn clear(&mut self) {
        self.searcher.iter_mut().for_each(|any| with_searcher!(any, |searcher| searcher.clear()));
    }

    fn search_here(&mut self, game: &Game, search: Search) -> Result<Analysis, SearchError> {
        let skill = self.skill_in(game);
        // With nothing remembered, a weaker level's move depends on the seed and the game alone.
        if mem::replace(&mut self.rules, game.rules()) != game.rules()
            || self.seed.is_some() && skill.level < Skill::FULL
        {
            self.clear();
        }
        match (self.searcher_for(game.kind()).map_err(SearchError::System)?, &game.0) {
            (AnySearcher::Chess(searcher), Inner::Chess(history)) => run(searcher, history, skill, search),
            (AnySearcher::Ataxx(searcher), Inner::Ataxx(history)) => run(searcher, history, skill, search),
            _ => unreachable!("the searcher is for this kind of game"),
        }
    }

    fn skill_in(&self, game: &Game) -> Skill {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let rating = self.rating.filter(|_| game.kind() == GameKind::Chess);
        let level = rating
            .map_or(self.level, |rating| rating::level_for(rating, &mut random_stream(seed, game.key())));
        Skill { level, seed }
    }

    fn searcher_for(&mut self, kind: GameKind) -> io::Result<&mut AnySearcher> {
        // The other game's goes first, since there may be no room for both.
        let kept = self
            .searcher
            .take()
            .filter(|any| matches!(any, AnySearcher::Chess(_)) == (kind == GameKind::Chess));
        let searcher = match kept {
            Some(searcher) => searcher,
            None => match self.network(kind).0 {
                Weights::Ataxx(network) => AnySearcher::Ataxx(self.new_searcher(network, None)?),
                Weights::Chess(network) => {
                    AnySearcher::Chess(self.new_searcher(network, self.chess_tablebase())?)
                }
            },
        };
        Ok(self.searcher.insert(searcher))
    }

    fn new_searcher<G: Searchable>(
        &self,
        network: Arc<nnue::Network<G>>,
        tablebase: Option<Arc<dyn Tablebase<G>>>,
    ) -> io::Result<Searcher<G>> {
        let mut searcher = Searcher::new(network, 1)?;
        searcher.hurry = self.hurry.clone();
        searcher.set_tablebase(tablebase);
        searcher.set_threads(self.threads)?;
        searcher.resize_table(self.hash_megabytes)?;
        Ok(searcher)
    }

    fn chess_tablebase(&self) -> Option<Arc<dyn Tablebase<chess::Position>>> {
        self.tablebases.clone().map(|files| Arc::new(Syzygy { files, probing: self.probing }) as _)
    }
}

/// Settings. One that fails leaves all as it was.
impl Engine {
    pub(crate) const DEFAULT_HASH: usize = 16;
    pub(crate) const HASH: RangeInclusive<usize> =
        1..=if cfg!(target_family = "wasm") { 1024 } else { 1 << 20 };
    pub(crate) const THREADS: RangeInclusive<usize> = 1..=if cfg!(target_family = "wasm") { 1 } else { 1024 };
    pub(crate) const RATINGS: RangeInclusive<u32> = RATINGS;

    /// Searches on this many threads, from 1 to 1,024, if the system can give them.
    ///
    /// ```
    /// let mut engine = ambidex::Engine::new();
    /// engine.set_threads(2)?;
    /// engine.set_hash(64)?;
    /// assert!(engine.set_threads(0).is_err());
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        ensure_within(threads, Engine::THREADS)?;
        match &mut self.searcher {
            Some(any) => with_searcher!(any, |searcher| searcher.set_threads(threads))?,
            None => ensure_threads(threads - 1, threads * THREAD_BYTES)?,
        }
        self.threads = threads;
        Ok(())
    }

    /// Gives the hash table this many megabytes, from 1 to 1,048,576, if the system has them. It starts empty.
    pub fn set_hash(&mut self, megabytes: usize) -> io::Result<()> {
        ensure_within(megabytes, Engine::HASH)?;
        match &mut self.searcher {
            Some(any) => with_searcher!(any, |searcher| searcher.resize_table(megabytes))?,
            None if megabytes > self.hash_megabytes => ensure_memory(megabytes.saturating_mul(1 << 20), 0)?,
            None => {}
        }
        self.hash_megabytes = megabytes;
        Ok(())
    }

    /// From 0, a child's opponent, to 20, full strength. Higher levels count as 20.
    pub fn set_level(&mut self, level: u8) {
        self.level = level.min(Skill::FULL);
    }

    /// In chess, plays at about this Elo instead of at a level. It is held within 600 to 3200, which is full strength.
    pub fn set_rating(&mut self, rating: Option<u32>) {
        self.rating = rating;
    }

    /// With a seed, weaker play and the book repeat their choices in the same game. Without one, they vary.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// The network that it plays a kind of game with.
    pub fn network(&self, kind: GameKind) -> Network {
        self.networks[kind as usize].clone().unwrap_or_else(|| Network::built_in(kind))
    }

    /// Plays that network's kind of game with it from now on.
    pub fn set_network(&mut self, network: Network) {
        match (&mut self.searcher, &network.0) {
            (Some(AnySearcher::Chess(searcher)), Weights::Chess(weights)) => {
                searcher.set_network(weights.clone())
            }
            (Some(AnySearcher::Ataxx(searcher)), Weights::Ataxx(weights)) => {
                searcher.set_network(weights.clone())
            }
            _ => {}
        }
        let kind = network.kind();
        self.networks[kind as usize] = Some(network);
    }

    /// In chess, uses the Syzygy tablebases in these folders, which are separated as in `PATH`. Returns the most pieces that
    /// they cover. What cannot be read is left out, and [`Engine::take_tablebase_faults`] tells of it. If that is a whole
    /// folder, those from before stay in use too. The files are mapped into memory, so nothing may change them meanwhile.
    pub fn set_tablebases(&mut self, folders: Option<&Path>) -> usize {
        self.share_tablebases(
            folders.map(|folders| Arc::new(Files::open(folders, self.tablebases.as_deref()))),
        );
        self.tablebases.as_deref().map_or(0, Files::most_pieces)
    }

    /// Sets how far the tablebases are used.
    pub fn set_probing(&mut self, probing: Probing) {
        if mem::replace(&mut self.probing, probing) != probing && self.tablebases.is_some() {
            self.share_tablebases(self.tablebases.clone());
        }
    }

    pub(crate) fn share_tablebases(&mut self, files: Option<Arc<Files>>) {
        self.tablebases = files;
        let tablebase = self.chess_tablebase();
        if let Some(AnySearcher::Chess(searcher)) = &mut self.searcher {
            searcher.set_tablebase(tablebase);
        }
    }

    /// The folders and tables that have turned out to be missing or damaged. Each is told once.
    pub fn take_tablebase_faults(&mut self) -> Vec<String> {
        self.tablebases.as_deref().map(Files::take_faults).unwrap_or_default()
    }

    /// Opens a Polyglot book for [`Engine::book_move`].
    pub fn set_book(&mut self, path: Option<&Path>) -> io::Result<()> {
        self.book = path.map(PolyglotBook::open).transpose()?;
        Ok(())
    }

    /// An engine that has no table yet, and cuts the clearing of one short while `hurry` is set.
    pub(crate) fn hurried_by(hurry: Arc<AtomicBool>) -> Engine {
        Engine { hurry, ..Engine::new() }
    }

    /// Makes up for a clearing that was cut short.
    pub(crate) fn finish_clearing(&mut self) {
        self.searcher.iter_mut().for_each(|any| with_searcher!(any, |searcher| searcher.finish_clearing()));
    }
}

fn ensure_within(number: usize, range: RangeInclusive<usize>) -> io::Result<()> {
    let cause = || format!("{number} is not from {} to {}", range.start(), range.end());
    if range.contains(&number) { Ok(()) } else { Err(io::Error::new(io::ErrorKind::InvalidInput, cause())) }
}

fn run<G: Searchable + Describe>(
    searcher: &mut Searcher<G>,
    game: &History<G>,
    skill: Skill,
    mut search: Search,
) -> Result<Analysis, SearchError> {
    let (limits, network) = (search.limits_in(game.current())?, searcher.network().clone());
    let mut listener = |report: &Report<G::Move>| {
        if let Some(progress) = &mut search.progress {
            progress(&Analysis::of(&network, game.current(), report));
        }
    };
    let report = skill.search(searcher, game, &limits, &search.control.0, Some(&mut listener));
    Ok(Analysis::of(&network, game.current(), &report))
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Engine").field("level", &self.level).finish_non_exhaustive()
    }
}
