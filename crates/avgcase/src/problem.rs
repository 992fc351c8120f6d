//! A learning problem, and the choice of a method for it.

use std::sync::OnceLock;

use boolearn_core::Stream;
use boolearn_core::boolean::ClauseSpace;
use boolearn_core::examples::{Class, Source};
use dashu_ratio::RBig;

use crate::error::Refusal;
use crate::model::ByClass;
use crate::reduced::Reduced;
use crate::{Curve, Error, Method, Model, Prediction, paper, search};

/// Valiant's k-CNF learner, trained and tested on examples from one source.
///
/// For the k-DNF learner, pass the duals of the source and of both classes.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) source: Source,
    pub(crate) space: ClauseSpace,
    train: Class,
    pub(crate) test: Class,
    reduced: OnceLock<Reduced>,
}

/// How the source's examples become training and test examples.
#[derive(Clone, Debug)]
pub(crate) struct Shares {
    /// The chance that a training example is positive.
    pub trained: RBig,
    /// What turns an example's chance in the source into its chance as a test example.
    pub tested: ByClass<RBig>,
}

impl Problem {
    /// The problem of learning clauses of up to `k` literals, negated too if `negations` is set.
    pub fn new(
        source: Source,
        k: usize,
        negations: bool,
        train: Class,
        test: Class,
    ) -> Result<Self, Error> {
        source.require(train)?;
        source.require(test)?;
        let space = ClauseSpace { features: source.features(), k, negations };
        Ok(Self { source, space, train, test, reduced: OnceLock::new() })
    }

    /// Whether some k-CNF of the space is right with probability 1.
    pub fn target_in_class(&self) -> bool {
        self.reduced.get_or_init(|| Reduced::new(&self.source, self.space)).in_class()
    }

    /// The method that `model` uses for the ascending `ns`.
    pub fn method(&self, model: &Model, ns: &[u64]) -> Result<Method, Error> {
        self.sums(model, ns).map(|_| Method::HirschbergPazzani)
    }

    /// The expected error after each of the ascending `ns` training examples.
    pub fn errors(&self, model: &Model, ns: &[u64], _: &mut Stream) -> Result<Curve, Error> {
        let sums = self.sums(model, ns)?;
        let points = if let Model::HirschbergPazzani { threshold: Some(threshold) } = model {
            ns.iter().map(|&n| sums.truncated(n, threshold)).collect()
        } else {
            let form = sums.closed_form();
            form.positive
                .plus(&form.negative)
                .values(ns)
                .into_iter()
                .map(Prediction::exact)
                .collect()
        };
        Ok(Curve { method: Method::HirschbergPazzani, points })
    }

    /// The least n at which the expected error is at most each of `errors`, if there is one.
    pub fn examples_needed(
        &self,
        model: &Model,
        errors: &[f64],
        _: &mut Stream,
    ) -> Result<(Method, Vec<Option<u64>>), Error> {
        let form = self.sums(model, &[])?.closed_form();
        let needed = errors.iter().map(|&goal| search::examples_needed(&form, goal));
        Ok((Method::HirschbergPazzani, needed.collect()))
    }

    fn sums(&self, model: &Model, ns: &[u64]) -> Result<paper::Sums, Error> {
        let threshold = match model {
            Model::HirschbergPazzani { threshold } => threshold.as_ref(),
            _ => None,
        };
        paper::Sums::new(self, threshold, ns.first().copied()).map_err(|Refusal(reason)| {
            Error::OutOfReach { method: Method::HirschbergPazzani, reason, instead: None }
        })
    }

    /// The shares, given the chance P that an example of the source is `positive`.
    pub(crate) fn shares(&self, positive: &RBig) -> Shares {
        let chances = ByClass { positive: positive.clone(), negative: RBig::ONE - positive };
        let factor = |class: Class, label: bool| match class {
            Class::All => RBig::ONE,
            _ if class.admits(label) => RBig::ONE / chances.of(label),
            _ => RBig::ZERO,
        };
        Shares {
            trained: positive * factor(self.train, true),
            tested: ByClass::new(|label| factor(self.test, label)),
        }
    }
}
