//! `boolearn merge`.

use std::process::ExitCode;

use super::console;
use super::selection::{Selection, validate};
use super::summary::{self, Summary};
use crate::results::Folder;
use crate::sweep::Shard;
use crate::{Learners, Result};

/// Join the finished shards of a sweep into its table and figure
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boolearn configs/fig2.toml --shard 0/2\n  \
    boolearn configs/fig2.toml --shard 1/2\n  boolearn merge configs/fig2.toml")]
pub(super) struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    summary: summary::Flags,
    /// Merge nothing; print which of N shards must still be run, as in 0,2,5
    #[arg(long, value_name = "N", conflicts_with_all = ["check", "json"])]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Shard::MAX_COUNT))]
    missing: Option<u64>,
}

pub(super) fn run(args: Args, learners: &Learners) -> Result<ExitCode> {
    let mut summary = Summary::new(&args.summary);
    for config in &args.selection.load()? {
        let plan = validate(config, learners)?;
        let job = plan.sharded("merge")?;
        let path = args.selection.folder(config);
        if let Some(count) = args.missing {
            let missing = job.missing_shards(&path, count)?;
            console::print(Vec::from_iter(missing.iter().map(u64::to_string)).join(","))?;
            continue;
        }
        let results = job.merge(&path)?;
        summary.store(&results, &Folder::claim(path, "run")?)?;
    }
    summary.finish()
}
