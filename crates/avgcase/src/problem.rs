//! The k-CNF learner, and the questions that can be asked about it.

use boolearn_core::Stream;
use boolearn_core::boolean::ClauseSpace;
use boolearn_core::examples::{Class, Noise, Source};

use crate::closed_form::ClosedForm;
use crate::error::Error;
use crate::model::{Curve, Method, Model, Prediction};
use crate::plan::{MethodPlan, Planner, exactly};
use crate::predictor::{Budgeted, Effort, Predictor};
use crate::search::{self, ErrorParts};
use crate::setting::{Setting, require_examples};

/// Valiant's k-CNF learner, trained and tested on examples from one source.
///
/// For the k-DNF learner, pass the duals of the source and of both classes.
#[derive(Clone, Debug)]
pub struct Problem {
    planner: Planner,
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
        Self::with_noise(source, k, negations, train, test, &Noise::default())
    }

    /// The same with `noise` in the training examples. `train` selects by the noisy label.
    ///
    /// # Errors
    /// If `k` is 0, or there can be no training or no test example.
    pub fn with_noise(
        source: Source,
        k: usize,
        negations: bool,
        train: Class,
        test: Class,
        noise: &Noise,
    ) -> Result<Self, Error> {
        if k == 0 {
            return Err(Error::NoClauses);
        }
        require_examples(&source, train, test, noise)?;
        let space = ClauseSpace { features: source.features(), k, negations };
        Ok(Self { planner: Planner::new(Setting::new(source, space, train, test, noise.clone())) })
    }

    /// D₀, the clauses that the learner starts from.
    pub fn space(&self) -> &ClauseSpace {
        &self.planner.setting.space
    }

    /// Whether some k-CNF of the space is right with probability 1. For a target that is not
    /// written as one, the search gives up after 10⁸ steps, and the answer is then no.
    pub fn target_in_class(&self) -> bool {
        self.planner.setting.target_in_class()
    }

    /// The method that `model` uses for `ns`, or for
    /// [`examples_needed`](Self::examples_needed) if there are none. It predicts nothing.
    ///
    /// # Errors
    /// If the problem is past the reach of `model`.
    pub fn method(&self, model: &Model, ns: &[u64]) -> Result<Method, Error> {
        self.method_within(model, ns, Effort::WHOLE)
    }

    /// The expected error after each of `ns` training examples.
    ///
    /// # Errors
    /// Only if [`method`](Self::method) fails too.
    pub fn errors(&self, model: &Model, ns: &[u64], stream: &mut Stream) -> Result<Curve, Error> {
        self.curve_within(model, ns, Effort::WHOLE, stream)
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
        let plan = self.planner.plan(model, &[], 1.0)?;
        let function: Box<dyn ErrorParts> = match &plan {
            MethodPlan::Paper(sums, _) => Box::new(sums.closed_form()),
            // Noise makes forms too long to evaluate one n at a time.
            MethodPlan::Exact(exact) if self.planner.setting.noise.is_zero() => exact.errors(),
            _ => return search::on_grids(errors, self.curves(plan.method(), stream)),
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
        let parts = match self.planner.plan(model, &[0], 1.0)? {
            MethodPlan::Paper(sums, _) => Some(sums.closed_form()),
            MethodPlan::Exact(exact) => exact.closed_form(),
            MethodPlan::Estimate(_) => None,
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
        let MethodPlan::Paper(sums, _) = self.planner.plan(&model, &[n], 1.0)? else {
            return Ok(Vec::new());
        };
        Ok(sums.on_positives().map(|sum| sum.at(n)).collect())
    }

    /// The curves of a search, all by one `method`, which is not the paper's.
    fn curves(
        &self,
        method: Method,
        stream: &mut Stream,
    ) -> impl FnMut(&[u64], f64) -> Result<Curve, Error> {
        let model = if method == Method::Estimate { Model::Estimate } else { Model::Exact };
        move |ns, samples| self.curve_within(&model, ns, Effort { steps: 1.0, samples }, stream)
    }
}

impl Budgeted for Problem {
    fn method_within(&self, model: &Model, ns: &[u64], effort: Effort) -> Result<Method, Error> {
        Ok(self.planner.plan(model, ns, effort.steps)?.method())
    }

    fn curve_within(
        &self,
        model: &Model,
        ns: &[u64],
        effort: Effort,
        stream: &mut Stream,
    ) -> Result<Curve, Error> {
        Ok(self.planner.plan(model, ns, effort.steps)?.curve(ns, effort.samples, stream))
    }
}

impl Predictor for Problem {
    fn examples_needed(
        &self,
        model: &Model,
        errors: &[f64],
        stream: &mut Stream,
    ) -> Result<(Method, Vec<Option<u64>>), Error> {
        self.examples_needed(model, errors, stream)
    }

    fn best(&self, model: &Model, stream: &mut Stream) -> Result<Option<(u64, Prediction)>, Error> {
        // Only false positives rise.
        if !self.planner.setting.erring().negative {
            return Ok(None);
        }
        let plan = self.planner.plan(model, &[], 1.0)?;
        let method = plan.method();
        if let MethodPlan::Paper(sums, _) = plan {
            // Nothing keeps the paper's sums from one curve to the next.
            let form = sums.closed_form();
            return search::lowest(|ns, _| Ok(Curve { method, points: exactly(&form, ns) }));
        }
        search::lowest(self.curves(method, stream))
    }

    fn closed_form(&self, model: &Model) -> Result<Option<ClosedForm>, Error> {
        self.closed_form(model)
    }

    fn pac_bound_applies(&self) -> Result<bool, Error> {
        let Setting { train, test, noise, .. } = &self.planner.setting;
        Ok(noise.is_zero() && train == test && self.target_in_class())
    }
}
