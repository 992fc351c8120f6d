//! Writing files whole or not at all.

use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// Writes every file beside its place first and only then renames them all, so that a full
/// disk leaves the earlier files as they were.
pub(crate) fn write_whole<B: AsRef<[u8]>>(files: &[(PathBuf, B)]) -> Result<()> {
    let mut staged = Vec::new();
    for (path, bytes) in files {
        staged.push((path, stage(path, bytes.as_ref()).map_err(Error::io("write", path))?));
    }
    for (path, file) in staged {
        file.persist(path).map_err(|failure| Error::io("write", path)(failure.error))?;
    }
    Ok(())
}

fn stage(path: &Path, bytes: &[u8]) -> std::io::Result<NamedTempFile> {
    if path.is_dir() {
        return Err(std::io::ErrorKind::IsADirectory.into());
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // With a fixed name, what a killed run leaves is reused by the next. A plain new file, unlike
    // tempfile's own, gets the user's usual permissions.
    let name = format!(".{}.partial", path.file_name().unwrap_or_default().display());
    let mut file = tempfile::Builder::new()
        .prefix(&name)
        .rand_bytes(0)
        .make_in(folder, |path| std::fs::File::create(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
