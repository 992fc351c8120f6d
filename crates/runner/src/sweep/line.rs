//! Values as lines of text with a checksum. Journals and shards are made of these.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::{Error, Result};

/// `value` as one line: its JSON, a blank, and a checksum of the JSON.
pub(super) fn seal(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value).map_err(Error::failed)?;
    line.extend(checksum(&line).bytes());
    Ok(line)
}

/// The value of a line that [`seal`] made, or `None` if the line is torn or damaged.
pub(super) fn unseal<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    let (json, ending) = line.split_at(line.iter().rposition(|&byte| byte == b' ')?);
    let is_sound = ending.trim_ascii() == checksum(json).trim().as_bytes();
    serde_json::from_slice(json).ok().filter(|_| is_sound)
}

fn checksum(json: &[u8]) -> String {
    format!(" {}\n", hex::encode(&Sha256::digest(json)[..8]))
}
