//! A curve's columns and rows, and what the check tests.

use avgcase::{pac_error, pac_examples};

use super::cell::{Cell, Question};
use super::observe::{Observations, worst_score};
use super::predict::{Forecast, Predicted};
use crate::check::{Claim, Expected};
use crate::experiment::Row;
use crate::table::{Column, Role};
use crate::tally::{Estimate, Steps};

/// The relative error that summing a test set's weights in floats may leave.
const ROUNDING: f64 = 1e-9;

pub(super) fn columns(cell: &Cell) -> Vec<Column> {
    let mut columns = vec![
        Column::new("m", Role::Axis, "Features, m"),
        Column::new("k", Role::Axis, "Longest clause, k"),
        Column::new("p", Role::Axis, "Chance that a feature is true, p"),
    ];
    let trials = Column::new("trials", Role::Detail, "Trials");
    let method = Column::new("method", Role::Detail, "Method of prediction");
    let independent = "Predicted from independent features";
    if let Question::Errors(_) = cell.question {
        let observed = Column::new("observed", Role::Observed, "Mean error");
        let predicted = Column::new("predicted", Role::Predicted, "Predicted").of("observed");
        columns.extend([
            Column::new("n", Role::Axis, "Training examples, n"),
            trials,
            observed.clone(),
        ]);
        columns.extend(observed.interval());
        columns.extend([
            Column::new("observed_quantile", Role::Observed, "Error, 1 − δ quantile"),
            predicted.clone(),
        ]);
        columns.extend(predicted.interval());
        columns.extend([method, Column::new("pac_bound", Role::Bound, "PAC bound").of("observed")]);
        let independent = Column::new("predicted_independent", Role::Predicted, independent);
        columns.extend(cell.population.is_data().then(|| independent.of("observed")));
    } else {
        let about = |name, role, label| Column::new(name, role, label).of("examples_observed");
        columns.extend([
            Column::new("error", Role::Axis, "Error to reach"),
            trials,
            Column::new("examples_observed", Role::Observed, "Examples, for the mean error"),
            Column::new("examples_quantile", Role::Observed, "Examples, for the 1 − δ quantile"),
            about("examples_predicted", Role::Predicted, "Predicted"),
            method,
            about("examples_pac", Role::Bound, "PAC bound"),
        ]);
        let independent = about("examples_predicted_independent", Role::Predicted, independent);
        columns.extend(cell.population.is_data().then_some(independent));
    }
    columns
}

pub(super) fn rows(cell: &Cell, tally: &Observations, forecast: &Forecast) -> Vec<Row> {
    let common = Row::default()
        .with("m", cell.space.features)
        .with("k", cell.space.k)
        .with("p", cell.population.p.as_ref().map(|p| p.to_f64()))
        .with("method", forecast.method.as_deref());
    let worst = worst_score(cell);
    let independent = |at: usize| forecast.independent.get(at).copied().flatten();
    let error_row = |(at, &n): (usize, &u64)| {
        let observed = tally.points.get(at);
        let quantile = observed.and_then(|(_, histogram)| histogram.quantile(cell.delta));
        let predicted = forecast.errors.get(at).copied().flatten();
        let predicted = predicted.map(|p| Estimate { value: Some(p.value), interval: p.interval });
        (common.clone().with("n", n))
            .with_estimate(
                "observed",
                observed.map(|(mean, _)| mean.fraction_of(worst)).unwrap_or_default(),
            )
            .with("observed_quantile", quantile.map(|score| (score / worst).min(1.0)))
            .with_estimate("predicted", predicted.unwrap_or_default())
            .with(
                "pac_bound",
                forecast.in_class.then(|| pac_error(&cell.space, cell.delta, n)).flatten(),
            )
            .with("predicted_independent", independent(at))
    };
    let examples_row = |(at, &goal): (usize, &f64)| {
        let first_within = |steps: &Steps, most: f64, unit: f64| {
            Some(steps.levels().find(|(_, sum)| sum / (cell.trials as f64 * unit) <= most)?.0)
        };
        (common.clone().with("error", goal))
            .with("examples_observed", first_within(&tally.total, goal, worst))
            .with(
                "examples_quantile",
                tally.above.get(at).and_then(|above| first_within(above, cell.delta, 1.0)),
            )
            .with("examples_predicted", forecast.needed.get(at).copied().flatten())
            .with(
                "examples_pac",
                forecast.in_class.then(|| pac_examples(&cell.space, cell.delta, goal)).flatten(),
            )
            .with("examples_predicted_independent", independent(at))
    };
    match &cell.question {
        Question::Errors(ns) => ns.iter().enumerate().map(error_row).collect(),
        Question::Examples { goals, .. } => goals.iter().enumerate().map(examples_row).collect(),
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
            observed: score / worst_score(cell),
            expected: Expected::Between(low * (1.0 - ROUNDING), high * (1.0 + ROUNDING)),
            ceiling: 1.0,
        };
    let pairs = observed.into_iter().zip(&forecast.errors);
    pairs.filter_map(|(observed, predicted)| observed.zip(*predicted)).map(claim).collect()
}
