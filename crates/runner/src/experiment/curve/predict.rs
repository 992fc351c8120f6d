//! The prediction of a curve. Nothing here knows of the trials' examples.

use std::collections::BTreeSet;

use avgcase::{Average, Method, Model, Prediction, Problem};
use boolearn_core::Probability;
use boolearn_core::boolean::Formula;
use boolearn_core::examples::{Examples, Independent, Rows, Source};
use boolearn_core::learner::fit;
use dashu_ratio::RBig;
use serde::{Deserialize, Serialize};

use super::cell::{Cell, Learner, Question};
use super::population::Origin;
use crate::experiment::draws::Draws;

const TARGETS_VALIDATED: u64 = 1000;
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

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Predicted {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    /// The range that the check may rely on.
    pub sure: (f64, f64),
}

impl From<&Prediction> for Predicted {
    fn from(point: &Prediction) -> Self {
        Self { value: point.value, interval: point.interval, sure: point.sure }
    }
}

/// The k-CNF problem that the cell's learner solves on `source`.
fn problem(cell: &Cell, source: &Source) -> Result<Problem, avgcase::Error> {
    let (k, negations) = (cell.space.k, cell.space.negations);
    match cell.learner {
        Learner::Dnf => {
            Problem::new(source.dual(), k, negations, cell.train.dual(), cell.test.dual())
        }
        _ => Problem::new(source.clone(), k, negations, cell.train, cell.test),
    }
}

type Draw<'a> = Box<dyn Fn(u64) -> Result<Problem, avgcase::Error> + Sync + 'a>;

/// The cell's one problem, or those of its trials' random targets.
enum Problems<'a> {
    One(Box<Problem>),
    Mean(Average<Draw<'a>>),
}

impl<'a> Problems<'a> {
    fn new(cell: &'a Cell, trials: u64) -> Result<Self, avgcase::Error> {
        Ok(match &cell.population.origin {
            Origin::Fixed(source) => Self::One(Box::new(problem(cell, source)?)),
            Origin::Random(_) => {
                let draw = |trial| problem(cell, &*cell.source(trial)?);
                Self::Mean(Average::new(trials, Box::new(draw)))
            }
        })
    }
}

/// The method that will predict `cell`. Of many random targets, only the first are asked.
pub(super) fn method(cell: &Cell, model: &Model) -> Result<Method, avgcase::Error> {
    let ns = cell.question.ns();
    match Problems::new(cell, cell.trials.min(TARGETS_VALIDATED))? {
        Problems::One(problem) => problem.method(model, ns),
        Problems::Mean(average) => average.method(model, ns),
    }
}

pub(super) fn forecast(cell: &Cell) -> Result<Forecast, avgcase::Error> {
    let mut forecast = Forecast::default();
    if cell.learner == Learner::DecisionList {
        return Ok(forecast);
    }
    let problems = Problems::new(cell, cell.trials)?;
    forecast.in_class = cell.train == cell.test
        && match &problems {
            Problems::One(problem) => problem.target_in_class(),
            Problems::Mean(average) => average.targets_in_class()?,
        };
    let Some(model) = &cell.model else { return Ok(forecast) };
    let errors = |ns: &[u64]| match &problems {
        Problems::One(problem) => problem.errors(model, ns, &mut estimator(cell).trial(0)),
        Problems::Mean(average) => average.errors(model, ns, &mut estimator(cell).trial(0)),
    };
    let method = match &cell.question {
        Question::Errors(ns) => {
            let curve = errors(ns)?;
            forecast.errors = curve.points.iter().map(|point| Some(point.into())).collect();
            curve.method
        }
        Question::Examples { goals, most } => {
            let stream = &mut estimator(cell).trial(2);
            let (method, needed) = match &problems {
                Problems::One(problem) => problem.examples_needed(model, goals, stream)?,
                Problems::Mean(average) => average.examples_needed(model, goals, stream)?,
            };
            // The check needs the errors at those numbers of examples that the trials reach.
            let reached = needed.iter().flatten().filter(|&n| cell.trials > 0 && n <= most);
            let ns = Vec::from_iter(BTreeSet::from_iter(reached.copied()));
            let points = if ns.is_empty() { Vec::new() } else { errors(&ns)?.points };
            let error_at = |n: &Option<u64>| Some((&points[ns.binary_search(&(*n)?).ok()?]).into());
            forecast.errors = needed.iter().map(error_at).collect();
            forecast.needed = needed;
            method
        }
    };
    forecast.method = Some(method.to_string());
    if let Origin::Fixed(Source::Rows(rows)) = &cell.population.origin {
        forecast.independent = as_if_independent(cell, model, rows).unwrap_or_default();
    }
    Ok(forecast)
}

fn estimator(cell: &Cell) -> Draws {
    Draws::new(cell.seed, "estimate", &[&cell.population.shape])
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
