//! The prediction of a curve. Nothing here knows of the trials' examples.

use avgcase::{Method, Model, Problem};
use boolearn_core::Probability;
use boolearn_core::boolean::Formula;
use boolearn_core::examples::{Examples, Independent, Rows, Source};
use boolearn_core::learner::fit;
use dashu_ratio::RBig;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cell::{Cell, Learner, Question};
use super::population::Origin;
use crate::experiment::draws::Draws;
use crate::{Error, Result};

/// How many random targets are predicted side by side.
const TARGETS_AT_ONCE: usize = 256;
/// The most clauses of a rule that the paper's recipe is tried on.
const MAX_RULE_CLAUSES: usize = 20_000;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Forecast {
    pub(super) method: Option<String>,
    /// Whether every target lies in the learner's class.
    pub(super) in_class: bool,
    /// The error at each n, or at each number of examples in `needed`.
    pub(super) errors: Vec<Option<Predicted>>,
    pub(super) needed: Vec<Option<u64>>,
    /// For data: what the paper's recipe gives at each value of the inner axis.
    pub(super) independent: Vec<Option<f64>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Predicted {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    /// The range that the check may rely on.
    pub sure: (f64, f64),
}

/// The k-CNF problem that the cell's learner solves on `source`.
pub(super) fn problem(cell: &Cell, source: &Source) -> Result<Problem, avgcase::Error> {
    let (k, negations) = (cell.space.k, cell.space.negations);
    match cell.learner {
        Learner::Dnf => {
            Problem::new(source.dual(), k, negations, cell.train.dual(), cell.test.dual())
        }
        _ => Problem::new(source.clone(), k, negations, cell.train, cell.test),
    }
}

pub(super) fn forecast(cell: &Cell) -> Result<Forecast> {
    let mut forecast = Forecast::default();
    if cell.learner == Learner::DecisionList {
        return Ok(forecast);
    }
    forecast.in_class = cell.train == cell.test;
    if forecast.in_class {
        each_target(
            cell,
            |problem, _| Ok(problem.target_in_class()),
            |is_in| forecast.in_class &= is_in,
        )?;
    }
    let Some(model) = &cell.model else { return Ok(forecast) };
    let method = match &cell.question {
        Question::Errors(ns) => {
            let (method, errors) = mean_errors(cell, model, ns)?;
            forecast.errors = errors.into_iter().map(Some).collect();
            method
        }
        Question::Examples { goals, most } => {
            let (method, needed) = examples_needed(cell, model, goals)?;
            let observed = |n: &u64| cell.trials > 0 && n <= most;
            let mut ns: Vec<u64> = needed.iter().flatten().copied().filter(observed).collect();
            ns.sort_unstable();
            ns.dedup();
            let errors = if ns.is_empty() { Vec::new() } else { mean_errors(cell, model, &ns)?.1 };
            forecast.errors =
                needed.iter().map(|n| Some(errors[ns.binary_search(&(*n)?).ok()?])).collect();
            forecast.needed = needed;
            method
        }
    };
    forecast.method = method.map(|method| method.to_string());
    if let Origin::Fixed(Source::Rows(rows)) = &cell.population.origin {
        forecast.independent = as_if_independent(cell, model, rows).unwrap_or_default();
    }
    Ok(forecast)
}

fn estimator(cell: &Cell) -> Draws {
    Draws::new(cell.seed, "estimate", &[&cell.population.shape])
}

/// Answers `ask` for the cell's one target, or for each trial's, and passes on the answers in order.
fn each_target<T: Send>(
    cell: &Cell,
    ask: impl Fn(&Problem, &mut boolearn_core::Stream) -> Result<T, avgcase::Error> + Sync,
    mut take: impl FnMut(T),
) -> Result<()> {
    let targets =
        if let Origin::Random(_) = cell.population.origin { cell.trials.max(1) } else { 1 };
    let answer = |trial| {
        let problem = problem(cell, &*cell.source(trial)?);
        problem
            .and_then(|problem| ask(&problem, &mut estimator(cell).trial(trial)))
            .map_err(Error::failed)
    };
    for first in (0..targets).step_by(TARGETS_AT_ONCE) {
        let trials = first..targets.min(first + TARGETS_AT_ONCE as u64);
        for answer in trials.into_par_iter().map(answer).collect::<Vec<_>>() {
            take(answer?);
        }
    }
    Ok(())
}

/// The mean over the targets of the error at each of `ns`.
fn mean_errors(cell: &Cell, model: &Model, ns: &[u64]) -> Result<(Option<Method>, Vec<Predicted>)> {
    let (mut method, mut targets) = (None, 0.0);
    let mut sums = vec![Predicted::default(); ns.len()];
    each_target(
        cell,
        |problem, stream| problem.errors(model, ns, stream),
        |curve| {
            method = method.filter(|&known| known == Method::Estimate).or(Some(curve.method));
            targets += 1.0;
            for (sum, point) in sums.iter_mut().zip(curve.points) {
                // The ends of intervals are averaged too, which can only make them safer.
                let ends = |interval: Option<_>, value| interval.unwrap_or((value, value));
                let (ours, theirs) =
                    (ends(sum.interval, sum.value), ends(point.interval, point.value));
                sum.interval =
                    sum.interval.or(point.interval).map(|_| (ours.0 + theirs.0, ours.1 + theirs.1));
                sum.sure = (sum.sure.0 + point.sure.0, sum.sure.1 + point.sure.1);
                sum.value += point.value;
            }
        },
    )?;
    let mean = |(low, high): (f64, f64)| (low / targets, high / targets);
    let means = sums.iter().map(|sum| Predicted {
        value: sum.value / targets,
        interval: sum.interval.map(mean),
        sure: mean(sum.sure),
    });
    Ok((method, means.collect()))
}

fn examples_needed(
    cell: &Cell,
    model: &Model,
    goals: &[f64],
) -> Result<(Option<Method>, Vec<Option<u64>>)> {
    if let Origin::Fixed(_) = cell.population.origin {
        let mut found = (None, Vec::new());
        let ask = |problem: &Problem, stream: &mut _| problem.examples_needed(model, goals, stream);
        each_target(cell, ask, |(method, needed)| found = (Some(method), needed))?;
        return Ok(found);
    }
    // Only the mean curve can say when the mean is low enough. So it is computed at powers of
    // two, and then ever more finely below the first n that reaches each goal.
    let mut curve = std::collections::BTreeMap::new();
    let mut ns: Vec<u64> = [0].into_iter().chain((0..=40).map(|power| 1 << power)).collect();
    loop {
        let (method, errors) = mean_errors(cell, model, &ns)?;
        curve.extend(ns.drain(..).zip(errors));
        let first_within =
            |&goal: &f64| Some(*curve.iter().find(|(_, error)| error.value <= goal)?.0);
        let needed: Vec<_> = goals.iter().map(first_within).collect();
        for &high in needed.iter().flatten() {
            let low = curve.range(..high).next_back().map_or(0, |(n, _)| n + 1);
            ns.extend((low..high).step_by(1 + (high - low) as usize / 32));
        }
        if ns.is_empty() {
            return Ok((method, needed));
        }
        ns.sort_unstable();
        ns.dedup();
    }
}

/// The paper's recipe for data (§4), where it can be computed: the rule learned from all rows as
/// the target, and independent features at their frequencies.
fn as_if_independent(cell: &Cell, model: &Model, rows: &Rows) -> Option<Vec<Option<f64>>> {
    let rule = |rows: &Rows| {
        Some(Formula::from(&fit::reduced(&cell.space, &Examples::from(rows), MAX_RULE_CLAUSES)?))
    };
    let target =
        if cell.learner == Learner::Dnf { rule(&rows.dual())?.dual() } else { rule(rows)? };
    let frequency = |feature| {
        let count = rows.iter().filter(|(point, _)| point.get(feature)).count();
        Probability::new(RBig::from(count) / RBig::from(rows.iter().len())).ok()
    };
    let frequencies = (0..rows.features()).map(frequency).collect::<Option<_>>()?;
    let problem =
        problem(cell, &Source::Independent(Independent::new(target, frequencies).ok()?)).ok()?;
    let stream = &mut estimator(cell).trial(1);
    Some(match &cell.question {
        Question::Errors(ns) => problem
            .errors(model, ns, stream)
            .ok()?
            .points
            .iter()
            .map(|point| Some(point.value))
            .collect(),
        Question::Examples { goals, .. } => {
            let (_, needed) = problem.examples_needed(model, goals, stream).ok()?;
            needed.iter().map(|n| n.map(|n| n as f64)).collect()
        }
    })
}
