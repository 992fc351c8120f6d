//! The flags with which `expand` and `predict` take a target and its features' probabilities.

use std::path::PathBuf;

use boolearn_core::Probability;
use boolearn_core::boolean::{NamedFormula, Names};
use boolearn_core::examples::Independent;

use crate::error::nearest;
use crate::input::{Input, independent};
use crate::{Diagnostic, Error, Result};

#[derive(clap::Args)]
pub(super) struct Target {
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

impl Target {
    /// The examples on `m` features, or on as many as the other flags need, and their names.
    pub fn source(&self, m: Option<usize>) -> Result<(Independent, Names)> {
        let NamedFormula { formula, names } = match &self.target_file {
            Some(path) => Input::read(path)?.target_file()?,
            None => Input::new("FORMULA", self.formula.as_deref().unwrap_or_default()).formula()?,
        };
        let mut probabilities = match &self.p[..] {
            [p] => vec![p.clone(); m.unwrap_or(formula.features())],
            each => {
                let (given, m) = (each.len(), m.unwrap_or(formula.features().max(each.len())));
                if given != m {
                    let message = format!("-p lists {given} probabilities for {m} features");
                    return Err(Diagnostic::new(message).help("give one, or one for each").into());
                }
                each.to_vec()
            }
        };
        for (name, p) in &self.feature_p {
            let feature = feature("--feature-p", name, &names, probabilities.len())?;
            probabilities[feature] = p.clone();
        }
        Ok((independent(formula, probabilities).map_err(Error::input)?, names))
    }
}

/// The one of `m` features that `flag` calls `name`.
pub(super) fn feature(flag: &str, name: &str, names: &Names, m: usize) -> Result<usize> {
    names.find(name).filter(|&feature| feature < m).ok_or_else(|| {
        let error = Diagnostic::new(format!("{flag}: none of the {m} features is called `{name}`"));
        let known: Vec<String> = (0..m).map(|feature| names.of(feature)).collect();
        match nearest(name, known.iter().map(String::as_str)) {
            Some(known) => error.help(format!("did you mean `{known}`?")).into(),
            None => error.into(),
        }
    })
}

fn named_probability(text: &str) -> Result<(String, Probability), String> {
    let (name, p) = text.rsplit_once('=').ok_or("expected a name and a chance, as in x3=0.9")?;
    Ok((name.trim().to_owned(), p.parse().map_err(|error| format!("{error}"))?))
}

/// `value` to six significant digits, with an exponent where it is very small or large.
pub(super) fn rounded(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-4..1e9).contains(&rounded) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}
