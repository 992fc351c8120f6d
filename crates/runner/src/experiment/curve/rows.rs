//! A curve's rows, and what the check tests.

use avgcase::{pac_error, pac_examples};

use super::cell::{Cell, Question, word};
use super::observe::Observations;
use super::predict::{Forecast, Predicted};
use crate::check::{Claim, Expected};
use crate::experiment::row::Row;
use crate::tally::{Estimate, Steps};

/// The relative error that summing a test set's weights in floats may leave.
const ROUNDING: f64 = 1e-9;

pub(super) fn rows(
    cell: &Cell,
    tally: &Observations,
    forecast: &Forecast,
) -> impl Iterator<Item = Row> {
    let common = Row::default()
        .with("m", cell.task.space.features)
        .with("k", cell.gives_k.then_some(cell.task.space.k))
        .with("p", cell.population.p.as_ref().map(|p| p.to_f64()))
        .with("train", word(cell.task.train))
        .with("test", word(cell.task.test))
        .with("method", forecast.method.as_deref());
    let count = match &cell.question {
        Question::Errors(ns) => ns.len(),
        Question::Examples { goals, .. } => goals.len(),
    };
    (0..count).map(move |at| {
        let point = Point { cell, tally, forecast, at };
        match &cell.question {
            Question::Errors(ns) => point.error(common.clone(), ns[at]),
            Question::Examples { goals, .. } => point.examples(common.clone(), goals[at]),
        }
    })
}

/// One place on a cell's inner axis.
#[derive(Clone, Copy)]
struct Point<'a> {
    cell: &'a Cell,
    tally: &'a Observations,
    forecast: &'a Forecast,
    at: usize,
}

impl Point<'_> {
    fn error(&self, row: Row, n: u64) -> Row {
        let (Self { cell, tally, forecast, at }, row) = (*self, row.with("n", n));
        if !tally.reach(n) {
            return row;
        }
        let (worst, observed) = (cell.worst_score(), tally.points.get(at));
        let quantile = observed.and_then(|(_, histogram)| histogram.quantile(cell.delta));
        let predicted = forecast.errors.get(at).copied().flatten();
        let predicted = predicted.map(|p| Estimate { value: Some(p.value), interval: p.interval });
        let bound = forecast.in_class.then(|| pac_error(&cell.task.space, cell.delta, n));
        let row = row
            .with_estimate(
                "observed",
                observed.map(|(mean, _)| mean.fraction_of(worst)).unwrap_or_default(),
            )
            .with("observed_quantile", quantile.map(|score| (score / worst).min(1.0)))
            .with_estimate("predicted", predicted.unwrap_or_default())
            .with("pac_bound", bound.flatten())
            .with("predicted_independent", self.independent());
        if cell.baseline.is_none() {
            return row;
        }
        let difference = tally.differences.get(at).map(|it| it.difference_of_fractions(worst));
        row.with_difference("observed", cell.rival().map(|_| difference.unwrap_or_default()))
    }

    fn examples(&self, row: Row, goal: f64) -> Row {
        let Self { cell, tally, forecast, at } = *self;
        let first_within = |steps: &Steps, most: f64, unit: f64| {
            let (n, _) =
                steps.levels().find(|(_, sum)| sum / (cell.trials as f64 * unit) <= most)?;
            tally.reach(n).then_some(n)
        };
        let quantile = tally.above.get(at).and_then(|above| first_within(above, cell.delta, 1.0));
        let bound = forecast.in_class.then(|| pac_examples(&cell.task.space, cell.delta, goal));
        row.with("error", goal)
            .with("examples_observed", first_within(&tally.total, goal, cell.worst_score()))
            .with("examples_quantile", quantile)
            .with("examples_predicted", forecast.needed.get(at).copied().flatten())
            .with("examples_pac", bound.flatten())
            .with("examples_predicted_independent", self.independent())
    }

    fn independent(&self) -> Option<f64> {
        self.forecast.independent.get(self.at).copied().flatten()
    }
}

/// The mean error at each n. For an axis `error`, those are the predicted numbers of examples.
pub(super) fn claims(cell: &Cell, tally: &Observations, forecast: &Forecast) -> Vec<Claim> {
    let observed: Vec<Option<(u64, f64)>> = match &cell.question {
        Question::Errors(ns) => {
            ns.iter().zip(&tally.points).map(|(&n, (mean, _))| Some((n, mean.value()?))).collect()
        }
        Question::Examples { .. } => {
            let mean_at = |n: u64| {
                let (_, sum) = tally.total.levels().take_while(|(from, _)| *from <= n).last()?;
                Some((n, sum / cell.trials as f64))
            };
            forecast.needed.iter().map(|n| mean_at((*n)?)).collect()
        }
    };
    let claim =
        |((n, score), Predicted { sure: (low, high), .. }): ((u64, f64), Predicted)| Claim {
            what: "error",
            at: Some(("n", n as f64)),
            observed: score / cell.worst_score(),
            expected: Expected::Between(low * (1.0 - ROUNDING), high * (1.0 + ROUNDING)),
            ceiling: 1.0,
        };
    let pairs = observed.into_iter().zip(&forecast.errors);
    pairs.filter_map(|(observed, predicted)| observed.zip(*predicted)).map(claim).collect()
}
