//! What `predict` is asked, and what that means.

use avgcase::Model;
use boolearn_core::Probability;
use boolearn_core::boolean::ClauseSpace;
use boolearn_core::examples::{Class, Noise};

use super::target::Target;
use crate::experiment::curve::task::{CLASSES, Task, models};
use crate::{Diagnostic, Error, Result};

/// The most values of n in one question.
pub(crate) const MAX_POINTS: usize = 10_000;

/// What [`predict`](super::predict) is asked. The fields are the flags of `boolearn predict`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// What is to be learned.
    pub target: Target,
    /// The most literals in a clause, or in a term of a k-DNF.
    pub k: usize,
    /// The number of features, if it is not just what the target needs.
    pub m: Option<usize>,
    /// The numbers of training examples after which the error is wanted.
    pub n: Vec<u64>,
    /// The mean error for which the examples needed are wanted.
    pub error: Option<Probability>,
    /// `"k-cnf"` or `"k-dnf"`.
    pub learner: String,
    /// Whether the learner may use negated literals.
    pub negations: bool,
    /// The training examples: `"positive"`, `"negative"` or `"all"`. The default is the class
    /// that the learner learns from.
    pub train: Option<String>,
    /// The test examples, likewise.
    pub test: Option<String>,
    /// The chance that a training example's label is flipped.
    pub label_noise: Probability,
    /// The chance that each of its features is flipped.
    pub attribute_noise: Probability,
    /// `"auto"`, `"hirschberg-pazzani"`, `"exact"` or `"estimate"`.
    pub model: String,
    /// The paper's method stops after the first sum below this.
    pub threshold: Option<Probability>,
    /// Whether the paper's sums are wanted at each n.
    pub sums: bool,
    /// The chance that the PAC bound may fail.
    pub delta: Probability,
    /// The seed of an estimate.
    pub seed: u64,
    /// Whether the closed form is written in LaTeX.
    pub latex: bool,
    /// The most terms of the closed form to list.
    pub limit: Option<usize>,
}

impl Question {
    /// The closed form of a k-CNF learner's error, with the command line's defaults.
    pub fn new(target: Target, k: usize) -> Self {
        Self {
            target,
            k,
            m: None,
            n: Vec::new(),
            error: None,
            learner: "k-cnf".to_owned(),
            negations: false,
            train: None,
            test: None,
            label_noise: Probability::zero(),
            attribute_noise: Probability::zero(),
            model: "auto".to_owned(),
            threshold: None,
            sums: false,
            delta: "0.05".parse().expect("this is a probability"),
            seed: 1,
            latex: false,
            limit: None,
        }
    }

    /// Refuses values that are out of range, or that need another.
    pub(super) fn validate(&self) -> Result<()> {
        if self.delta.is_zero() || self.delta.is_one() {
            Err(Error::input("--delta must lie strictly between 0 and 1"))
        } else if self.n.len() > MAX_POINTS {
            Err(Error::input(format!("-n is past the limit of {MAX_POINTS} values")))
        } else if self.n.is_empty() && (self.sums || self.threshold.is_some()) {
            Err(Error::input("--sums and --threshold need -n"))
        } else {
            Ok(())
        }
    }

    /// The distinct values of n, ascending.
    pub(super) fn ns(&self) -> Vec<u64> {
        let mut ns = self.n.clone();
        ns.sort_unstable();
        ns.dedup();
        ns
    }

    /// Whether the learner is the k-DNF one.
    pub(super) fn is_dual(&self) -> Result<bool> {
        choice("--learner", &self.learner, &[("k-cnf", false), ("k-dnf", true)])
    }

    pub(super) fn task(&self, features: usize) -> Result<Task> {
        let usual = if self.is_dual()? { Class::Negative } else { Class::Positive };
        let class = |flag, word: &Option<String>| {
            word.as_ref().map_or(Ok(usual), |word| choice(flag, word, CLASSES))
        };
        Ok(Task {
            space: ClauseSpace { features, k: self.k, negations: self.negations },
            train: class("--train", &self.train)?,
            test: class("--test", &self.test)?,
            noise: Noise::new(self.label_noise.clone(), self.attribute_noise.clone()),
        })
    }

    pub(super) fn chosen_model(&self) -> Result<Model> {
        let model = choice("--model", &self.model, &models(self.threshold.clone()))?;
        if self.threshold.is_some() && !matches!(model, Model::HirschbergPazzani { .. }) {
            let error = Diagnostic::new("only the paper's method takes a threshold");
            return Err(error.help("add --model hirschberg-pazzani").into());
        }
        Ok(model)
    }
}

fn choice<T: Clone>(flag: &str, word: &str, options: &[(&str, T)]) -> Result<T> {
    let chosen = options.iter().find(|(name, _)| *name == word);
    chosen.map(|(_, value)| value.clone()).ok_or_else(|| {
        let names = Vec::from_iter(options.iter().map(|(name, _)| *name)).join(", ");
        Error::input(format!("{flag} must be one of: {names}"))
    })
}
