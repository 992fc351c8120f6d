//! `boolearn expand`.

use super::console;
use super::target::TargetArgs;
use crate::Result;
use crate::prediction::expand;

/// Show a formula's disjoint sets and its probability
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boolearn expand 'a & (b | c) & (b | d | e)'
  boolearn expand 'a & (b | c)' -p 0.9,0.3,0.6 --subscript '!b'
  boolearn expand --target-file cut-sets.txt -p 0.01")]
pub(super) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// Also show the chance that a positive example has these literals, as in 'b,!c'
    #[arg(long, value_name = "LITERALS", value_delimiter = ',')]
    subscript: Vec<String>,
    /// List at most this many sets, and only count the rest [default: 50]
    #[arg(long, value_name = "SETS")]
    limit: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let expanded = expand(&args.target.into(), &args.subscript, args.limit)?;
    if args.json { console::print_json(&expanded.json()) } else { console::print(expanded) }
}
