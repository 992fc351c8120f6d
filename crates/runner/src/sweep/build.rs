//! What tells one build of the program from another.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use sha2::{Digest, Sha256};

use crate::{Error, Result};

static PROGRAM_FILE: OnceLock<PathBuf> = OnceLock::new();

/// Names the file that holds this code, where that is a shared library and not the program.
///
/// Journals and shards are tied to its hash, so call this before [`run`](crate::run). Only the
/// first call counts.
pub fn set_program_file(path: PathBuf) {
    PROGRAM_FILE.get_or_init(|| path);
}

/// A hash of the running program. Unlike a version, it also covers a user's own learners.
pub(super) fn build() -> Result<&'static str> {
    static BUILD: OnceLock<String> = OnceLock::new();
    if let Some(build) = BUILD.get() {
        return Ok(build);
    }
    let build = hash_program().map_err(Error::io("read", Path::new("the program's own file")))?;
    Ok(BUILD.get_or_init(|| build))
}

fn hash_program() -> io::Result<String> {
    let path = match PROGRAM_FILE.get() {
        Some(path) => path.clone(),
        // Linux keeps this name for the running program even after a rebuild has replaced the file.
        None if cfg!(target_os = "linux") => "/proc/self/exe".into(),
        None => std::env::current_exe()?,
    };
    let (mut program, mut hash) = (File::open(path)?, Sha256::new());
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = program.read(&mut buffer)? {
        hash.update(&buffer[..length]);
    }
    Ok(hex::encode(&hash.finalize()[..8]))
}
