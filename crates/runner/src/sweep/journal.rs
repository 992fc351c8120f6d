//! The journal, which lets an interrupted run go on.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use sha2::{Digest, Sha256};

use super::Shard;
use super::ledger::{self, Entry, Ledger};
use crate::config::Config;
use crate::console::{counted, remark};
use crate::experiment::Experiment;
use crate::output::write_whole;
use crate::results::file_names;
use crate::{Error, Result};

/// The bytes that may be appended beyond a doubling, before the journal is written afresh.
const SLACK: usize = 64 << 20;

/// A ledger that appends each entry to a file as it arrives.
pub(super) struct Journal<E: Experiment> {
    ledger: Ledger<E>,
    path: PathBuf,
    file: File,
    /// How many more bytes may be appended.
    room: usize,
}

impl<E: Experiment> Journal<E> {
    /// Opens the journal of these settings, input files and build. Its name ties it to them.
    pub fn open(
        folder: &Path,
        config: &Config,
        shard: Option<Shard>,
        cells: usize,
    ) -> Result<Self> {
        let prefix =
            shard.map_or("journal-".to_owned(), |shard| format!("{}.journal-", shard.name()));
        let identity = config.identity();
        let tie = Sha256::digest(format!("{}{identity}", build()?));
        let path = folder.join(format!("{prefix}{}", hex::encode(&tie[..8])));

        let mut ledger = Ledger::new(cells);
        let name = config.name();
        if path.exists() {
            let bytes = fs::read(&path).map_err(Error::io("read", &path))?;
            // A torn or damaged line is skipped, and its trials are run again.
            for entry in ledger::lines(&bytes).filter_map(ledger::unseal) {
                ledger.add(entry);
            }
            let done = ledger.entries().iter().map(|entry| entry.trials.count()).sum::<u64>();
            remark(format!(
                "{name}: resuming from the journal, with {} done",
                counted(done, "trial")
            ));
        } else if let Some(stale) =
            file_names(folder)?.iter().find(|file| file.starts_with(&prefix))
        {
            remark(format!(
                "{name}: starting anew; {stale} is of other settings, input files or another \
                 build, and is left alone"
            ));
        }
        let (file, room) = rewrite(&path, &ledger)?;
        Ok(Self { ledger, path, file, room })
    }

    pub fn ledger(&self) -> &Ledger<E> {
        &self.ledger
    }

    /// Takes in `entry`, of which `line` is the seal.
    pub fn record(&mut self, entry: Entry<E>, line: &[u8]) -> Result<()> {
        self.file.write_all(line).map_err(Error::io("write", &self.path))?;
        self.ledger.add(entry);
        self.room = self.room.saturating_sub(line.len());
        if self.room == 0 {
            (self.file, self.room) = rewrite(&self.path, &self.ledger)?;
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
    if !bytes.is_empty() || path.exists() {
        write_whole(&[(path.to_owned(), &bytes)])?;
    }
    let file = File::options().create(true).append(true).open(path);
    Ok((file.map_err(Error::io("write", path))?, bytes.len() + SLACK))
}

/// A hash of the running program. Unlike a version, it also covers a user's own learners.
pub(super) fn build() -> Result<&'static str> {
    static BUILD: OnceLock<String> = OnceLock::new();
    if let Some(build) = BUILD.get() {
        return Ok(build);
    }
    let hash = || -> io::Result<String> {
        let mut program =
            io::BufReader::with_capacity(1 << 16, File::open(std::env::current_exe()?)?);
        let mut hash = Sha256::new();
        while let chunk @ [_, ..] = io::BufRead::fill_buf(&mut program)? {
            hash.update(chunk);
            let length = chunk.len();
            io::BufRead::consume(&mut program, length);
        }
        Ok(hex::encode(&hash.finalize()[..8]))
    };
    let build = hash().map_err(Error::io("read", Path::new("the program's own file")))?;
    Ok(BUILD.get_or_init(|| build))
}
