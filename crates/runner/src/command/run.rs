//! `boolearn run`.

use std::process::ExitCode;

use serde_json::json;

use super::selection::Selection;
use super::summary::{self, Summary};
use crate::config::Config;
use crate::console::{counted, print, print_json};
use crate::experiment::{self, Work};
use crate::results::Folder;
use crate::sweep::{Crew, Shard};
use crate::{Error, Learners, Result};

/// Run experiments, and write a table and a figure for each (the word `run` is optional)
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  boolearn configs/fig2.toml --set trials=5000 --set 'sweep.m=[3,4]' --check"
)]
pub(super) struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    summary: summary::Flags,
    /// The number of threads, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Do only part I of N, counted from 0; `merge` joins the parts
    #[arg(long, value_name = "I/N", conflicts_with = "check")]
    shard: Option<Shard>,
    /// Keep no journal, so that an interrupted run starts anew
    #[arg(long)]
    no_journal: bool,
    /// Validate, and list the cells with their trials and methods; write nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the first cell's first trial query by query; write nothing
    #[arg(long, conflicts_with_all = ["dry_run", "shard", "check", "json"])]
    trace: bool,
}

pub(super) fn run(args: Args, learners: &Learners) -> Result<ExitCode> {
    let configs = args.selection.load()?;
    let prepare = |config| Ok((config, experiment::prepare(config, learners)?));
    let experiments: Vec<_> = configs.iter().map(prepare).collect::<Result<_>>()?;
    if args.dry_run {
        dry_run(&args, &experiments)?;
        return Ok(ExitCode::SUCCESS);
    }
    if args.trace {
        experiments.iter().try_for_each(|(config, work)| work.job(config, "--trace")?.trace())?;
        return Ok(ExitCode::SUCCESS);
    }

    let claim = |(config, work): &(&Config, Work)| {
        if args.shard.is_some() {
            work.job(config, "--shard")?;
        }
        Folder::claim(args.selection.folder(config), args.shard)
    };
    let folders: Vec<_> = experiments.iter().map(claim).collect::<Result<_>>()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from));
    let crew = Crew {
        pool: pool.build().map_err(Error::failed)?,
        quiet: args.summary.quiet,
        keeps_journal: !args.no_journal,
    };
    let mut summary = Summary::new(&args.summary);
    for ((config, work), folder) in experiments.into_iter().zip(folders) {
        match (work, args.shard) {
            (Work::Drawing(findings), _) => summary.store(config, &folder, *findings)?,
            (Work::Sweep(job), Some(shard)) => {
                let file = job.run_shard(&folder, &crew, shard)?;
                summary.announce(config, &format!("shard {shard}"), vec![file], None)?;
            }
            (Work::Sweep(job), None) => {
                job.run(&folder, &crew, &mut |findings| summary.store(config, &folder, findings))?;
            }
        }
    }
    summary.finish()
}

fn dry_run(args: &Args, experiments: &[(&Config, Work)]) -> Result<()> {
    let mut objects = Vec::new();
    for (config, work) in experiments {
        let cells = match work {
            Work::Sweep(job) => job.outline(args.shard),
            Work::Drawing(..) => Vec::new(),
        };
        let trials: u128 = cells.iter().map(|cell| u128::from(cell.trials)).sum();
        let folder = args.selection.folder(config).display().to_string();
        if args.summary.json {
            let name = config.name();
            objects.push(json!({ "name": name, "files": [], "check": null, "folder": folder, "cells": cells }));
        } else if !args.summary.quiet {
            let size = [counted(cells.len(), "cell"), counted(trials, "trial")].join(", ");
            print(format!("{}: {size}; results would go to {folder}", config.name()))?;
            for cell in cells {
                let place = if cell.cell.is_empty() { "" } else { ": " };
                let trials = counted(cell.trials, "trial");
                print(format!("  {}{place}{trials}, prediction: {}", cell.cell, cell.method))?;
            }
        }
    }
    if args.summary.json { print_json(&json!({ "experiments": objects })) } else { Ok(()) }
}
