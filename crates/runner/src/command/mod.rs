//! The command line: one module for each command.

mod completions;
mod example;
mod expand;
mod find;
mod fit;
mod merge;
mod plot;
mod predict;
mod report;
mod run;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{Result, console};

/// Learning-theory experiments: run a learner, predict its error, and compare the two.
#[derive(Parser)]
#[command(name = "boolearn", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Merge(merge::Args),
    Plot(plot::Args),
    Report(report::Args),
    Example(example::Args),
    Expand(expand::Args),
    Predict(predict::Args),
    Fit(fit::Args),
    Find(find::Args),
    Completions(completions::Args),
}

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    dispatch(Cli::parse().command).unwrap_or_else(|error| {
        console::remark(error.render());
        ExitCode::from(2)
    })
}

fn dispatch(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run(args) => run::run(args)?,
        Command::Merge(args) => merge::run(args)?,
        Command::Plot(args) => plot::run(args)?,
        Command::Report(args) => report::run(args)?,
        Command::Example(args) => example::run(args)?,
        Command::Expand(args) => expand::run(args)?,
        Command::Predict(args) => predict::run(args)?,
        Command::Fit(args) => fit::run(args)?,
        Command::Find(args) => find::run(args)?,
        Command::Completions(args) => completions::run(args)?,
    }
    Ok(ExitCode::SUCCESS)
}
