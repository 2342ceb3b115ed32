//! A network with its calibration, and its file as `docs/formats.md` lays it out.

use std::path::Path;

use super::{Calibration, Evaluable, Layer, is_valid_width};
use crate::storage::{Format, StorageError};

pub const FORMAT: Format = Format { name: "network", magic: *b"AMBX-NET", version: 1 };
const LIMIT_MB: u64 = 256;

pub fn read_file(path: &Path) -> Result<Vec<u8>, StorageError> {
    FORMAT.read(path, LIMIT_MB)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network<G: Evaluable> {
    pub layers: G::Layers,
    pub calibration: Calibration,
}

impl<G: Evaluable> Network<G> {
    pub fn uncalibrated(layers: G::Layers) -> Self {
        Network { layers, calibration: Calibration::UNFITTED }
    }

    pub fn built_in() -> Self {
        crate::host::fetch_data_files(G::KIND);
        Self::from_bytes(G::built_in_file()).expect("the built-in network is valid")
    }

    pub fn load(path: &Path) -> Result<Self, StorageError> {
        Self::from_bytes(&read_file(path)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StorageError> {
        let mut body = FORMAT.unseal(G::KIND, bytes)?;
        let [scheme] = body.array()?;
        let width = usize::from(u16::from_le_bytes(body.array()?));
        if !is_valid_width(width) {
            return Err(StorageError::damaged(format!("no network is {width} units wide")));
        }
        let mut network = Self::uncalibrated(G::read_layers(scheme, width, &mut body)?);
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
        let (scheme, tables) = G::write_layers(&self.layers);
        let mut body = vec![scheme];
        body.extend((tables[0].width() as u16).to_le_bytes());
        body.extend(tables.iter().flat_map(Layer::to_bytes));
        if self.calibration != Calibration::UNFITTED {
            let Calibration { draw, win } = self.calibration;
            body.extend(draw.into_iter().chain(win).flat_map(f32::to_le_bytes));
        }
        FORMAT.seal(G::KIND, &body)
    }
}
