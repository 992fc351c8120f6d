//! What tells one build of the program from another.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use sha2::{Digest, Sha256};

use crate::{Error, Result};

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
    // Linux keeps this name for the running program even after a rebuild has replaced the file.
    let path =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let (mut program, mut hash) = (File::open(path)?, Sha256::new());
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = program.read(&mut buffer)? {
        hash.update(&buffer[..length]);
    }
    Ok(hex::encode(&hash.finalize()[..8]))
}
