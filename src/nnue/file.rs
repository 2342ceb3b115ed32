//! The network file, as `docs/formats.md` lays it out.

use std::path::Path;

use super::{Calibration, Inputs, Network, Rows};
use crate::storage::{Format, StorageError};

pub const FORMAT: Format = Format { name: "network", magic: *b"AMBX-NET", version: 1 };
const LIMIT_MB: u64 = 256;

impl<G: Inputs> Network<G> {
    pub fn built_in() -> Self {
        Self::from_bytes(G::BUILT_IN).expect("the built-in network is valid")
    }

    pub fn load(path: &Path) -> Result<Self, StorageError> {
        Self::from_bytes(&FORMAT.read(path, LIMIT_MB)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StorageError> {
        let mut body = FORMAT.unseal(G::KIND, bytes)?;
        let [scheme] = body.array()?;
        let width = usize::from(u16::from_le_bytes(body.array()?));
        let unknown =
            StorageError::UnknownVersion { found: scheme.into(), newest: Rows::<G>::NEWEST.scheme.into() };
        let rows = Rows::of_scheme(scheme).ok_or(unknown)?;
        if !Self::is_valid_width(width) {
            return Err(StorageError::damaged(format!("no network is {width} units wide")));
        }
        let weights = body.take(2 * width * rows.count())?.as_chunks().0;
        let mut network = Self::from_integers(
            rows,
            &weights.iter().map(|&pair| i16::from_le_bytes(pair)).collect::<Vec<_>>(),
        );
        if !body.0.is_empty() {
            for number in network.calibration.numbers_mut() {
                *number = f32::from_le_bytes(body.array()?);
            }
        }
        if !network.calibration.numbers_mut().all(|number| number.abs() <= Calibration::LIMIT) {
            return Err(StorageError::damaged("its calibration is out of range"));
        }
        body.finish().map(|()| network)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = vec![self.rows.scheme];
        body.extend((self.width() as u16).to_le_bytes());
        body.extend(self.weights.iter().flat_map(|block| block.0).flat_map(i16::to_le_bytes));
        if self.calibration != Calibration::UNFITTED {
            body.extend(
                self.calibration
                    .draw
                    .iter()
                    .chain(&self.calibration.win)
                    .flat_map(|number| number.to_le_bytes()),
            );
        }
        FORMAT.seal(G::KIND, &body)
    }
}
