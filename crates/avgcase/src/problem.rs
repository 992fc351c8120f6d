//! A learning problem, and the questions that can be asked of it.

use std::sync::OnceLock;

use boolearn_core::Stream;
use boolearn_core::boolean::ClauseSpace;
use boolearn_core::examples::{Class, Source};
use dashu_ratio::RBig;

use crate::estimate::Census;
use crate::model::ByClass;
use crate::plan::Plan;
use crate::reduced::{Population, Reduced, is_written_in};
use crate::search::{self, Errors};
use crate::{ClosedForm, Curve, Error, Method, Model};

/// Valiant's k-CNF learner, trained and tested on examples from one source.
///
/// For the k-DNF learner, pass the duals of the source and of both classes.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) source: Source,
    pub(crate) space: ClauseSpace,
    train: Class,
    test: Class,
    // What takes work to find is found once, and only when a method asks for it.
    reduced: OnceLock<Reduced>,
    in_class: OnceLock<bool>,
    pub(crate) census: OnceLock<Option<Census>>,
    pub(crate) acceptable: OnceLock<Option<Population>>,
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
    ///
    /// # Errors
    /// If `k` is 0, or the source has no example of the class `train` or `test`.
    pub fn new(
        source: Source,
        k: usize,
        negations: bool,
        train: Class,
        test: Class,
    ) -> Result<Self, Error> {
        if k == 0 {
            return Err(Error::NoClauses);
        }
        source.require(train)?;
        source.require(test)?;
        Ok(Self {
            space: ClauseSpace { features: source.features(), k, negations },
            source,
            train,
            test,
            reduced: OnceLock::new(),
            in_class: OnceLock::new(),
            census: OnceLock::new(),
            acceptable: OnceLock::new(),
        })
    }

    /// D₀, the clauses that the learner starts from.
    pub fn space(&self) -> &ClauseSpace {
        &self.space
    }

    /// Whether some k-CNF of the space is right with probability 1. For a target that is not
    /// written as one, the search gives up after 10⁸ steps, and the answer is then no.
    pub fn target_in_class(&self) -> bool {
        *self.in_class.get_or_init(|| {
            matches!(&self.source, Source::Independent(s) if is_written_in(s.target(), self.space))
                || self.reduced().in_class()
        })
    }

    /// The method that `model` uses for `ns`, or for
    /// [`examples_needed`](Self::examples_needed) if there are none. It predicts nothing.
    ///
    /// # Errors
    /// If the problem is past the reach of `model`.
    pub fn method(&self, model: &Model, ns: &[u64]) -> Result<Method, Error> {
        Ok(self.plan(model, ns, 1.0)?.method())
    }

    /// The expected error after each of `ns` training examples.
    ///
    /// # Errors
    /// Only if [`method`](Self::method) fails too.
    pub fn errors(&self, model: &Model, ns: &[u64], stream: &mut Stream) -> Result<Curve, Error> {
        Ok(self.plan(model, ns, 1.0)?.curve(ns, 1.0, stream))
    }

    /// The least n at which the expected error is at most each of `errors`, if there is one
    /// up to 2⁵². The paper's method takes all of its sums for this, whatever its threshold.
    ///
    /// # Errors
    /// If [`method`](Self::method) fails, or an estimate cannot follow the curve far enough.
    pub fn examples_needed(
        &self,
        model: &Model,
        errors: &[f64],
        stream: &mut Stream,
    ) -> Result<(Method, Vec<Option<u64>>), Error> {
        let plan = self.plan(model, &[], 1.0)?;
        let function: Box<dyn Errors> = match &plan {
            Plan::Paper(sums, _) => Box::new(sums.closed_form()),
            Plan::Exact(exact) => exact.errors(),
            Plan::Estimate(_) => {
                return search::on_grids(errors, |ns, sampling| {
                    Ok(self.plan(&Model::Estimate, ns, 1.0)?.curve(ns, sampling, stream))
                });
            }
        };
        let needed = errors.iter().map(|&goal| search::examples_needed(&*function, goal));
        Ok((plan.method(), needed.collect()))
    }

    /// The expected error as a function of n. There is none if `model` estimates it or cuts it
    /// short, or if the form is too long to list although its values are known.
    ///
    /// # Errors
    /// If the problem is past the reach of `model`.
    pub fn closed_form(&self, model: &Model) -> Result<Option<ClosedForm>, Error> {
        if matches!(model, Model::HirschbergPazzani { threshold: Some(_) }) {
            return Ok(None);
        }
        let parts = match self.plan(model, &[0], 1.0)? {
            Plan::Paper(sums, _) => Some(sums.closed_form()),
            Plan::Exact(exact) => exact.closed_form(),
            Plan::Estimate(_) => None,
        };
        Ok(parts.map(|parts| ClosedForm::sum([parts.positive, parts.negative])))
    }

    /// The paper's sums eₙ(1), eₙ(2), … over the positive test examples, up to the last that is
    /// not 0. The error on those is eₙ(1) − eₙ(2) + eₙ(3) − ….
    ///
    /// # Errors
    /// If the problem is past the reach of the paper's method.
    pub fn sums(&self, n: u64) -> Result<Vec<f64>, Error> {
        let model = Model::HirschbergPazzani { threshold: None };
        let Plan::Paper(sums, _) = self.plan(&model, &[n], 1.0)? else { return Ok(Vec::new()) };
        Ok(sums.on_positives().map(|sum| sum.at(n)).collect())
    }

    pub(crate) fn reduced(&self) -> &Reduced {
        self.reduced.get_or_init(|| Reduced::new(&self.source, self.space))
    }

    /// Whether test examples of each label may be misclassified. A target's own clauses are never
    /// deleted, so one in the class leaves no false positives.
    pub(crate) fn erring(&self) -> ByClass<bool> {
        ByClass::new(|label| self.test.admits(label) && (label || !self.target_in_class()))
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

    /// The chance that a training example is positive, as a float.
    pub(crate) fn trained_chance(&self) -> f64 {
        match self.train {
            Class::Positive => 1.0,
            Class::Negative => 0.0,
            Class::All => self.reduced().chance(self.reduced().core.positive.float_mass()),
        }
    }

    /// The share of the test examples that lie in a part of the core with this `label` and `mass`.
    pub(crate) fn tested_share(&self, label: bool, mass: f64) -> f64 {
        let reduced = self.reduced();
        match self.test {
            Class::All => reduced.chance(mass),
            Class::Positive if label => mass / reduced.core.positive.float_mass(),
            Class::Negative if !label => reduced.chance(mass) / reduced.negative_chance(),
            _ => 0.0,
        }
    }
}
