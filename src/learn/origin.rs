use super::Learnable;
use crate::nnue::Network;

/// Where a new folder starts from.
pub enum Origin<G: Learnable> {
    BuiltIn,
    File(Network<G>),
    Material,
}

impl<G: Learnable> Origin<G> {
    pub fn network(&self) -> Network<G> {
        match self {
            Origin::BuiltIn => Network::built_in(),
            Origin::File(network) => network.clone(),
            Origin::Material => Network::uncalibrated(G::material_network()),
        }
    }
}
