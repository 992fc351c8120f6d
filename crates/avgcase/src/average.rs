//! The mean error over many targets, which the paper's §5 asks for.

use boolearn_core::Stream;
use rand::SeedableRng;
use rayon::prelude::*;

use crate::model::Pool;
use crate::{Curve, Error, Method, Model, Problem, search};

/// The targets whose curves are held at one time.
const BATCH: u64 = 256;

/// The mean of the errors of several problems.
///
/// They share one budget, since their sampling errors average out: each estimate takes fewer
/// samples than it would alone, and [`Model::Auto`] turns to estimates sooner.
pub struct Average<F> {
    count: u64,
    problem: F,
}

impl<F: Fn(u64) -> Result<Problem, Error> + Sync> Average<F> {
    /// The mean over `problem(0)` to `problem(count − 1)`. They are made anew when needed, so
    /// memory does not grow with `count`. A `count` of 0 is taken as 1.
    pub fn new(count: u64, problem: F) -> Self {
        Self { count: count.max(1), problem }
    }

    /// Whether [`Problem::target_in_class`] holds for all.
    pub fn targets_in_class(&self) -> Result<bool, Error> {
        (0..self.count).try_fold(true, |all, i| Ok(all && (self.problem)(i)?.target_in_class()))
    }

    /// As [`Problem::method`]. It is [`Method::Estimate`] if any one problem needs that.
    pub fn method(&self, model: &Model, ns: &[u64]) -> Result<Method, Error> {
        let ns = if ns.is_empty() { &search::first_grid() } else { ns };
        (0..self.count).try_fold(Method::HirschbergPazzani, |method, index| {
            Ok((self.problem)(index)?.plan(model, ns, self.effort())?.method().max(method))
        })
    }

    /// As [`Problem::errors`].
    pub fn errors(&self, model: &Model, ns: &[u64], stream: &mut Stream) -> Result<Curve, Error> {
        self.curve(model, ns, 1.0, stream)
    }

    /// As [`Problem::examples_needed`].
    pub fn examples_needed(
        &self,
        model: &Model,
        errors: &[f64],
        stream: &mut Stream,
    ) -> Result<(Method, Vec<Option<u64>>), Error> {
        search::on_grids(errors, |ns, sampling| self.curve(model, ns, sampling, stream))
    }

    fn effort(&self) -> f64 {
        1.0 / self.count as f64
    }

    /// The curve from the share `sampling` of the usual samples.
    fn curve(
        &self,
        model: &Model,
        ns: &[u64],
        sampling: f64,
        stream: &mut Stream,
    ) -> Result<Curve, Error> {
        let (mut method, mut pools) = (Method::HirschbergPazzani, vec![Pool::default(); ns.len()]);
        for start in (0..self.count).step_by(BATCH as usize) {
            let batch = start..self.count.min(start + BATCH);
            let batch: Vec<_> = batch.map(|index| (index, Stream::from_rng(stream))).collect();
            let curves = batch.into_par_iter().map(|(index, mut stream)| {
                let problem = (self.problem)(index)?;
                let plan = problem.plan(model, ns, self.effort())?;
                Ok(plan.curve(ns, self.effort() * sampling, &mut stream))
            });
            for curve in curves.collect::<Vec<Result<Curve, Error>>>() {
                let curve = curve?;
                method = method.max(curve.method);
                pools.iter_mut().zip(&curve.points).for_each(|(pool, point)| pool.add(point));
            }
        }
        Ok(Curve { method, points: pools.iter().map(Pool::mean).collect() })
    }
}
