//! The options, and the values that each accepts.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::engine::chess::syzygy::Probing;
use crate::game::{GameKind, Rules, Variant};
use crate::library::Engine;
use crate::search::Skill;

/// How the protocol writes a path that is not set.
pub const EMPTY: &str = "<empty>";

/// The values that stay when the greeting changes the game.
#[derive(Clone, Copy)]
pub struct Settings {
    pub hash_megabytes: usize,
    pub threads: usize,
    pub overhead: Duration,
    pub lines: usize,
    pub level: u8,
    /// Whether `rating` decides the level.
    pub limits_strength: bool,
    pub rating: u32,
    pub shows_wdl: bool,
    pub uses_book: bool,
    pub is_analysing: bool,
    pub probing: Probing,
    pub variant: Variant,
    pub debug: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        let overhead = Duration::from_millis(10);
        Settings {
            hash_megabytes: Engine::DEFAULT_HASH,
            threads: 1,
            overhead,
            lines: 1,
            level: Skill::FULL,
            limits_strength: false,
            rating: 1500,
            shows_wdl: false,
            uses_book: false,
            is_analysing: false,
            probing: Probing::default(),
            variant: Variant::STANDARD,
            debug: false,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Key {
    Hash,
    ClearHash,
    Threads,
    MoveOverhead,
    MultiPv,
    SkillLevel,
    Ponder,
    Rules,
    ShowWdl,
    AnalyseMode,
    Opponent,
    Chess960,
    LimitStrength,
    Elo,
    OwnBook,
    BookFile,
    SyzygyPath,
    SyzygyProbeLimit,
    SyzygyProbeDepth,
    Syzygy50MoveRule,
    EvalFile,
    LogFile,
    #[cfg(feature = "tune")]
    Parameter(&'static crate::search::parameters::Parameter),
}

pub enum Kind {
    Button,
    Check {
        default: bool,
    },
    Spin {
        default: i64,
        range: RangeInclusive<i64>,
    },
    /// The first choice is the default.
    Combo(&'static [&'static str]),
    /// Empty by default.
    Path,
    /// Likewise.
    Text,
}

pub enum Value {
    Unused,
    Flag(bool),
    Number(i64),
    Choice(&'static str),
    Path(Option<PathBuf>),
}

pub struct Declaration {
    pub key: Key,
    pub name: &'static str,
    pub kind: Kind,
}

pub fn declarations(game: GameKind) -> Vec<Declaration> {
    let defaults = Settings::default();
    let option = |key, name, kind| Declaration { key, name, kind };
    let spin = |default: usize, range: RangeInclusive<usize>| Kind::Spin {
        default: default as i64,
        range: *range.start() as i64..=*range.end() as i64,
    };
    let mut all = vec![
        option(Key::Hash, "Hash", spin(defaults.hash_megabytes, Engine::HASH)),
        option(Key::ClearHash, "Clear Hash", Kind::Button),
        option(Key::Threads, "Threads", spin(defaults.threads, Engine::THREADS)),
        option(Key::MoveOverhead, "Move Overhead", spin(defaults.overhead.as_millis() as usize, 0..=5000)),
        option(Key::MultiPv, "MultiPV", spin(defaults.lines, 1..=256)),
        option(Key::SkillLevel, "Skill Level", spin(defaults.level.into(), 0..=Skill::FULL.into())),
        option(Key::Ponder, "Ponder", Kind::Check { default: false }),
        option(Key::ShowWdl, "UCI_ShowWDL", Kind::Check { default: false }),
        option(Key::AnalyseMode, "UCI_AnalyseMode", Kind::Check { default: false }),
        option(Key::Opponent, "UCI_Opponent", Kind::Text),
        option(Key::Rules, "Rules", Kind::Combo(&Rules::NAMES)),
        option(Key::EvalFile, "EvalFile", Kind::Path),
        option(Key::LogFile, "Debug Log File", Kind::Path),
    ];
    if game == GameKind::Chess {
        all.extend([
            option(Key::Chess960, "UCI_Chess960", Kind::Check { default: false }),
            option(Key::LimitStrength, "UCI_LimitStrength", Kind::Check { default: false }),
            option(
                Key::Elo,
                "UCI_Elo",
                spin(
                    defaults.rating as usize,
                    *Engine::RATINGS.start() as usize..=*Engine::RATINGS.end() as usize,
                ),
            ),
            option(Key::OwnBook, "OwnBook", Kind::Check { default: false }),
            option(Key::BookFile, "BookFile", Kind::Path),
            option(Key::SyzygyPath, "SyzygyPath", Kind::Path),
            option(Key::SyzygyProbeLimit, "SyzygyProbeLimit", spin(defaults.probing.most_pieces, 0..=7)),
            option(
                Key::SyzygyProbeDepth,
                "SyzygyProbeDepth",
                spin(defaults.probing.least_depth as usize, 1..=100),
            ),
            option(
                Key::Syzygy50MoveRule,
                "Syzygy50MoveRule",
                Kind::Check { default: defaults.probing.heeds_fifty_moves },
            ),
        ]);
    }
    #[cfg(feature = "tune")]
    all.extend(crate::engine::parameters(game).iter().map(|parameter| {
        let range = (*parameter.range.start()).into()..=(*parameter.range.end()).into();
        option(
            Key::Parameter(parameter),
            parameter.name,
            Kind::Spin { default: parameter.default.into(), range },
        )
    }));
    all
}

impl Kind {
    pub fn read(&self, text: &str) -> Result<Value> {
        Ok(match self {
            Kind::Button | Kind::Text => Value::Unused,
            Kind::Check { .. } => match text.to_ascii_lowercase().parse() {
                Ok(flag) => Value::Flag(flag),
                Err(_) => bail!("{text:?} is not true or false"),
            },
            Kind::Spin { range, .. } => match text.parse() {
                Ok(number) if range.contains(&number) => Value::Number(number),
                _ => bail!("{text:?} is not a whole number from {} to {}", range.start(), range.end()),
            },
            Kind::Combo(choices) => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(text));
                Value::Choice(choice.with_context(|| format!("{text:?} is not {}", choices.join(" or ")))?)
            }
            Kind::Path => {
                // Windows puts quotes around a path that is copied.
                let path = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
                Value::Path((!path.is_empty() && !path.eq_ignore_ascii_case(EMPTY)).then(|| path.into()))
            }
        })
    }
}
