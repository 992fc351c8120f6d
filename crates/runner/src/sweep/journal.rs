//! The journal, which lets an interrupted run go on.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::Shard;
use super::build::build;
use super::ledger::{self, Ledger};
use crate::config::Config;
use crate::console::counted;
use crate::experiment::Experiment;
use crate::output::write_whole;
use crate::results::file_names;
use crate::{Error, Result};

/// The bytes that may be appended beyond a doubling, before the journal is written afresh.
const SLACK: usize = 64 << 20;

/// A file that gets a line for each entry of a ledger, as it arrives.
pub(super) struct Journal {
    /// What became of earlier work, if there was any.
    pub news: Option<String>,
    path: PathBuf,
    file: File,
    /// How many more bytes may be appended.
    room: usize,
}

impl Journal {
    /// Opens the journal of these settings, input files and build, and reads it into `ledger`.
    /// Its name ties it to them.
    pub fn open<E: Experiment>(
        folder: &Path,
        config: &Config,
        shard: Option<Shard>,
        ledger: &mut Ledger<E>,
    ) -> Result<Self> {
        let prefix = shard.map_or(String::new(), |shard| shard.name() + ".") + "journal-";
        let tie = Sha256::digest(format!("{}{}", build()?, config.identity()));
        let path = folder.join(format!("{prefix}{}", hex::encode(&tie[..8])));
        let news = if path.exists() {
            let bytes = fs::read(&path).map_err(Error::io("read", &path))?;
            // A torn or damaged line is skipped, and its trials are run again.
            for entry in ledger::lines(&bytes).filter_map(ledger::unseal) {
                ledger.add(entry);
            }
            let done = ledger.entries().iter().map(|entry| entry.trials.count()).sum::<u64>();
            Some(format!("resuming from the journal, with {} done", counted(done, "trial")))
        } else {
            let why = "is of other settings, input files or another build, and is left alone";
            let stale = file_names(folder)?.into_iter().find(|file| file.starts_with(&prefix));
            stale.map(|stale| format!("starting anew; {stale} {why}"))
        };
        let (file, room) = rewrite(&path, ledger)?;
        Ok(Self { news, path, file, room })
    }

    /// Appends the `line` of an entry that `ledger` has just taken in.
    pub fn append<E: Experiment>(&mut self, line: &[u8], ledger: &Ledger<E>) -> Result<()> {
        self.file.write_all(line).map_err(Error::io("write", &self.path))?;
        self.room = self.room.saturating_sub(line.len());
        if self.room == 0 {
            (self.file, self.room) = rewrite(&self.path, ledger)?;
        }
        Ok(())
    }

    pub fn discard(self) -> Result<()> {
        drop(self.file);
        fs::remove_file(&self.path).map_err(Error::io("remove", &self.path))
    }
}

/// Writes one line for each cell, so that the file does not grow with the trials.
fn rewrite<E: Experiment>(path: &Path, ledger: &Ledger<E>) -> Result<(File, usize)> {
    let bytes = ledger.lines()?.concat();
    if path.exists() {
        write_whole(&[(path.to_owned(), &bytes)])?;
    }
    let file = File::options().create(true).append(true).open(path);
    Ok((file.map_err(Error::io("write", path))?, bytes.len() + SLACK))
}
