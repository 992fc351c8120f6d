//! `kind = "curve"`: error against examples (Hirschberg and Pazzani).

mod cell;
mod columns;
mod holdout;
mod learners;
mod observe;
mod population;
mod predict;
mod rows;
mod supply;
pub(crate) mod task;
#[cfg(test)]
mod tests;
mod trace;

use self::cell::{Cell, Question};
pub(crate) use self::learners::{Entry, Learners};
use self::observe::Observations;
use self::population::Populations;
use self::predict::Forecast;
use super::kind::{Experiment, Lines};
use super::row::Row;
use crate::check::Claim;
use crate::config::Settings;
use crate::table::Column;
use crate::tally::Kept;
use crate::{Error, Result};

#[derive(Default)]
pub(crate) struct Curves {
    learners: Learners,
    populations: Populations,
}

impl Curves {
    pub fn new(learners: &Learners) -> Self {
        Self { learners: learners.clone(), populations: Populations::default() }
    }
}

impl Experiment for Curves {
    type Cell = Cell;
    type Tally = Observations;
    type Prediction = Forecast;

    const KEYS: &[&str] = &[
        "target",
        "target_file",
        "random_target",
        "data",
        "m",
        "k",
        "p",
        "feature_p",
        "n",
        "error",
        "max_examples",
        "trials",
        "precision",
        "seed",
        "test_examples",
        "learner",
        "baseline",
        "negations",
        "label_noise",
        "attribute_noise",
        "train",
        "test",
        "model",
        "threshold",
        "delta",
    ];
    const INNER_AXES: &[&str] = &["n", "error"];
    const LABELS: &[(&str, &str)] =
        &[("label_noise", "Label noise, η"), ("attribute_noise", "Attribute noise, ν")];

    fn cell(&mut self, settings: Settings) -> Result<Cell> {
        Cell::read(settings, self.populations.read(settings)?, &self.learners)
    }

    fn plan(cell: &mut Cell, settings: Settings) -> Result<()> {
        predict::plan(cell, settings)
    }

    fn trials(cell: &Cell) -> u64 {
        cell.trials
    }

    fn cost(cell: &Cell) -> f64 {
        cell.cost
    }

    fn method(cell: &Cell) -> String {
        cell.method.map_or("none".to_owned(), |method| method.to_string())
    }

    fn simulate(
        cell: &Cell,
        trials: impl Iterator<Item = u64>,
        tally: &mut Observations,
        kept: &mut Kept,
    ) -> Result<()> {
        observe::simulate(cell, trials, tally, kept)
    }

    fn predict(cell: &Cell, trials: u64) -> Result<Forecast> {
        predict::forecast(cell, trials).map_err(Error::failed)
    }

    fn columns(cells: &[Cell]) -> Vec<Column> {
        columns::columns(cells)
    }

    fn measures(cell: &Cell) -> &'static [&'static str] {
        match cell.question {
            Question::Errors(_) => &["error"],
            Question::Examples { .. } => &["examples"],
        }
    }

    fn rows(cell: &Cell, tally: &Observations, forecast: &Forecast) -> impl Iterator<Item = Row> {
        rows::rows(cell, tally, forecast)
    }

    fn claims(cell: &Cell, tally: &Observations, forecast: &Forecast) -> Vec<Claim> {
        rows::claims(cell, tally, forecast)
    }

    fn x_axis(cells: &[Cell]) -> Option<&'static str> {
        let mut ns = cells.iter().flat_map(|cell| cell.question.ns());
        let first = ns.next()?;
        ns.any(|n| n != first).then_some("n")
    }

    fn captions(cells: &[Cell]) -> Vec<String> {
        columns::captions(cells)
    }

    fn caveat(cell: &Cell, tally: &Observations) -> Option<&'static str> {
        let is_short = cell.question.ns().last().is_some_and(|&n| !tally.reach(n));
        is_short.then_some("An n past the rows that remain to train on is left empty.")
    }

    fn trace(cell: &Cell, out: Lines) -> Result<()> {
        trace::trace(cell, out)
    }
}
