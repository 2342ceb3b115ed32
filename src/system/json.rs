use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::storage::read_up_to;

const LIMIT: usize = 1 << 20;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Reads a JSON file of ours that has this `version`. `None` if there is no file.
pub fn read_json<T: DeserializeOwned>(path: &Path, version: u32) -> Result<Option<T>> {
    let bytes = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => read_up_to(&mut file?, LIMIT + 1)?,
    };
    ensure!(bytes.len() <= LIMIT, "it is larger than 1 MB");
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let Versioned { version: found } = serde_json::from_slice(text)?;
    ensure!(found == version, "it has version {found}, and only {version} is known");
    Ok(Some(serde_json::from_slice(text)?))
}
