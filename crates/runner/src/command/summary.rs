//! Storing the results of `run` and `merge`, and telling the user of them.

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use crate::check::{Check, Verdict};
use crate::config::Config;
use crate::console::{counted, print, print_json};
use crate::results::{self, Findings, Folder, Record};
use crate::table::Role;
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Print the comparison of observed with predicted, and exit with 1 if it fails
    #[arg(long)]
    pub check: bool,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub json: bool,
    /// Print no progress and no summary
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    #[serde(skip)]
    flags: &'a Flags,
    experiments: Vec<Finished>,
}

#[derive(Serialize)]
struct Finished {
    name: String,
    files: Vec<String>,
    /// A shard has none.
    check: Option<Check>,
}

impl<'a> Summary<'a> {
    pub fn new(flags: &'a Flags) -> Self {
        Self { flags, experiments: Vec::new() }
    }

    pub fn store(&mut self, config: &Config, folder: &Folder, findings: Findings) -> Result<()> {
        let Findings { table, check, svg, x_axis } = findings;
        let record = Record::new(config, &table, check, x_axis)?;
        let files = results::write(folder.path(), &record, Some(&table), svg)?;
        let mut headline = counted(table.rows.len(), "row");
        for (position, column) in table.columns.iter().enumerate() {
            let marked = table.rows.iter().filter(|row| row[position].number() > Some(0.0));
            if let (Role::Caveat, marked @ 1..) = (column.role, marked.count()) {
                headline += &format!(
                    ", {marked} with trials under `{}`, marked in the figure",
                    column.name
                );
            }
        }
        if record.check.verdict == Verdict::Fail && !self.flags.check {
            headline += "; the check FAILED, and --check shows where";
        }
        self.announce(config, &headline, files, Some(record.check))
    }

    pub fn announce(
        &mut self,
        config: &Config,
        headline: &str,
        files: Vec<PathBuf>,
        check: Option<Check>,
    ) -> Result<()> {
        let name = config.name().to_owned();
        let files: Vec<_> = files.iter().map(|path| path.display().to_string()).collect();
        if !self.flags.json && !self.flags.quiet {
            print(format!("{name}: {headline}"))?;
            files.iter().try_for_each(|file| print(format!("  wrote {file}")))?;
        }
        if let Some(check) = check.as_ref().filter(|_| self.flags.check && !self.flags.json) {
            print(format!("{name}: {}", check.to_string().replace('\n', "\n  ")))?;
        }
        self.experiments.push(Finished { name, files, check });
        Ok(())
    }

    pub fn finish(self) -> Result<ExitCode> {
        if self.flags.json {
            print_json(&self)?;
        }
        let any = |verdict| {
            self.experiments
                .iter()
                .flat_map(|done| &done.check)
                .any(|check| check.verdict == verdict)
        };
        if self.flags.check && any(Verdict::Fail) {
            Ok(ExitCode::from(1))
        } else if self.flags.check && !any(Verdict::Pass) {
            Err(Error::input(
                "--check had nothing to compare\nit needs a prediction or a bound, and trials that get \
                 as far as that within `max_examples` or `max_queries`",
            ))
        } else {
            Ok(ExitCode::SUCCESS)
        }
    }
}
