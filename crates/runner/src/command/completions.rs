//! `boolearn completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::console;
use crate::Result;

/// Print the script that completes boolearn's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(boolearn completions bash)")]
pub(super) struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub(super) fn run(args: Args) -> Result<()> {
    // The word `run` is optional, so its configs and flags are also completed without it.
    let mut command = super::Cli::command();
    let run = command.find_subcommand("run").cloned().unwrap_or_default();
    command = command.args(run.get_arguments().filter(|argument| !argument.is_positional()));
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "boolearn", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
