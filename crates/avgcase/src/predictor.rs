//! One set of questions for every learner that has a model.

use boolearn_core::Stream;

use crate::closed_form::ClosedForm;
use crate::error::Error;
use crate::model::{Curve, Method, Model, Prediction};
use crate::search;

/// A learner's expected error as a function of the number of training examples.
///
/// It is a [`Problem`](crate::Problem), a [`NearestNeighbour`](crate::NearestNeighbour) or an
/// [`Average`](crate::Average) of those, and cannot be implemented elsewhere. Each method fails
/// if the problem is past the reach of `model`. Only an estimate draws from `stream`.
pub trait Predictor: Budgeted {
    /// The method that `model` uses for `ns`, or for
    /// [`examples_needed`](Self::examples_needed) if there are none. It predicts nothing.
    /// An average asks at most 10,000 of its problems, each with the budget that it has among all.
    fn method(&self, model: &Model, ns: &[u64]) -> Result<Method, Error> {
        self.method_within(model, ns, Effort::WHOLE)
    }

    /// The expected error after each of `ns` training examples.
    fn errors(&self, model: &Model, ns: &[u64], stream: &mut Stream) -> Result<Curve, Error> {
        self.curve_within(model, ns, Effort::WHOLE, stream)
    }

    /// The least n at which the expected error is at most each of `errors`, if there is one
    /// up to 2⁵². The error may be above it again later.
    fn examples_needed(
        &self,
        model: &Model,
        errors: &[f64],
        stream: &mut Stream,
    ) -> Result<(Method, Vec<Option<u64>>), Error> {
        search::on_grids(errors, |ns, samples| {
            self.curve_within(model, ns, Effort { steps: 1.0, samples }, stream)
        })
    }

    /// The n up to 2⁵² with the least error, which may be 0, and that error. There is none unless
    /// more examples do harm: a curve that is level, or that ends at its lowest, has no best n.
    fn best(&self, model: &Model, stream: &mut Stream) -> Result<Option<(u64, Prediction)>, Error> {
        search::lowest(|ns, samples| {
            self.curve_within(model, ns, Effort { steps: 1.0, samples }, stream)
        })
    }

    /// The error as a sum of exponentials. Only a [`Problem`](crate::Problem) may have one.
    fn closed_form(&self, _model: &Model) -> Result<Option<ClosedForm>, Error> {
        Ok(None)
    }

    /// Whether [`pac_error`](crate::pac_error) bounds the error: the learner is the k-CNF one, every
    /// target is in its class, it is trained and tested on one class, and there is no noise.
    fn pac_bound_applies(&self) -> Result<bool, Error>;
}

/// The part of the usual work that one curve may take.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The share of the steps for which [`Model::Auto`] prefers the exact method.
    pub(crate) steps: f64,
    /// The share of an estimate's samples.
    pub(crate) samples: f64,
}

impl Effort {
    pub(crate) const WHOLE: Self = Self { steps: 1.0, samples: 1.0 };
}

/// What averages and searches need of a [`Predictor`]. It is not exported, which seals that trait.
pub trait Budgeted: Sync {
    #[doc(hidden)]
    fn method_within(&self, model: &Model, ns: &[u64], effort: Effort) -> Result<Method, Error>;

    #[doc(hidden)]
    fn curve_within(
        &self,
        model: &Model,
        ns: &[u64],
        effort: Effort,
        stream: &mut Stream,
    ) -> Result<Curve, Error>;
}
