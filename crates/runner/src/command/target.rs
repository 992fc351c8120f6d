//! The flags with which `expand` and `predict` take a target and its features' probabilities.

use std::path::PathBuf;

use boolearn_core::Probability;

use crate::prediction::Target;

#[derive(clap::Args)]
pub(super) struct TargetArgs {
    /// A formula, such as 'a & (b | !c)'
    #[arg(required_unless_present = "target_file")]
    formula: Option<String>,
    /// Read the formula from a file: a monotone DNF with one term a line, or DIMACS
    #[arg(long, value_name = "FILE", conflicts_with = "formula")]
    target_file: Option<PathBuf>,
    /// The chance that a feature is true, or one chance for each feature, as in 0.9,0.3,1/3
    #[arg(short, default_value = "0.5", value_delimiter = ',', allow_negative_numbers = true)]
    p: Vec<Probability>,
    /// The chance of a single feature, as in x3=0.9 (may be repeated)
    #[arg(long, value_name = "NAME=P", value_parser = named_probability)]
    feature_p: Vec<(String, Probability)>,
}

impl From<TargetArgs> for Target {
    fn from(args: TargetArgs) -> Self {
        let mut target = match args.target_file {
            Some(path) => Self::file(path),
            None => Self::formula(args.formula.unwrap_or_default()),
        };
        (target.p, target.feature_p) = (args.p, args.feature_p);
        target
    }
}

fn named_probability(text: &str) -> Result<(String, Probability), String> {
    let (name, p) = text.rsplit_once('=').ok_or("expected a name and a chance, as in x3=0.9")?;
    Ok((name.trim().to_owned(), p.parse().map_err(|error| format!("{error}"))?))
}
