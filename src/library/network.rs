use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use crate::game::GameKind;
use crate::{ataxx, chess, nnue};

/// A network for one kind of game. Its clones share the weights.
///
/// ```
/// use ambidex::{Engine, GameKind, Network};
///
/// let mut engine = Engine::new();
/// engine.set_network(Network::load(GameKind::Ataxx, "nets/ataxx.net")?);
/// assert!(Network::load(GameKind::Chess, "nets/ataxx.net").is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone)]
pub struct Network(pub(super) Weights);

#[derive(Clone)]
pub(super) enum Weights {
    Chess(Arc<nnue::Network<chess::Position>>),
    Ataxx(Arc<nnue::Network<ataxx::Position>>),
}

impl Network {
    /// The one that an [`Engine`](crate::Engine) starts with.
    pub fn built_in(kind: GameKind) -> Network {
        Network(match kind {
            GameKind::Chess => Weights::Chess(nnue::Network::built_in().into()),
            GameKind::Ataxx => Weights::Ataxx(nnue::Network::built_in().into()),
        })
    }

    /// Reads a file from `ambidex learn` or `ambidex train`.
    pub fn load(kind: GameKind, path: impl AsRef<Path>) -> io::Result<Network> {
        Network::from_bytes(kind, &nnue::read_file(path.as_ref())?)
    }

    /// Reads the bytes of such a file.
    pub fn from_bytes(kind: GameKind, bytes: &[u8]) -> io::Result<Network> {
        Ok(Network(match kind {
            GameKind::Chess => Weights::Chess(nnue::Network::from_bytes(bytes)?.into()),
            GameKind::Ataxx => Weights::Ataxx(nnue::Network::from_bytes(bytes)?.into()),
        }))
    }

    /// The game that it plays.
    pub fn kind(&self) -> GameKind {
        match self.0 {
            Weights::Chess(_) => GameKind::Chess,
            Weights::Ataxx(_) => GameKind::Ataxx,
        }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Network").field(&self.kind()).finish()
    }
}
