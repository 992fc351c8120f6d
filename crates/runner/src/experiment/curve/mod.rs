//! `kind = "curve"`: error against examples (Hirschberg and Pazzani).

mod cell;
mod data;
mod observe;
mod population;
mod predict;
mod rows;
#[cfg(test)]
mod tests;

use self::cell::Cell;
use self::observe::Observations;
use self::population::Populations;
use self::predict::Forecast;
use super::{Experiment, Lines, Row};
use crate::check::Claim;
use crate::config::Settings;
use crate::table::Column;
use crate::tally::Kept;
use crate::{Error, Result};

#[derive(Default)]
pub(crate) struct Curves(Populations);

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
        "seed",
        "test_examples",
        "learner",
        "negations",
        "train",
        "test",
        "model",
        "threshold",
        "delta",
    ];
    const INNER_AXES: &[&str] = &["n", "error"];

    fn cell(&mut self, settings: Settings) -> Result<Cell> {
        Cell::read(settings, self.0.read(settings)?)
    }

    fn plan(cell: &mut Cell, settings: Settings) -> Result<()> {
        cell.method = cell.first_method(settings)?;
        Ok(())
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
        _: &mut Kept,
    ) -> Result<()> {
        observe::simulate(cell, trials, tally)
    }

    fn measures(_: &Cell) -> &'static [&'static str] {
        &["error"]
    }

    fn trace(_: &Cell, _: Lines) -> Result<()> {
        Err(Error::input("--trace is for experiments with queries"))
    }

    fn predict(cell: &Cell, _: u64) -> Result<Forecast> {
        predict::forecast(cell).map_err(Error::failed)
    }

    fn columns(cells: &[Cell]) -> Vec<Column> {
        cells.first().map_or(Vec::new(), rows::columns)
    }

    fn rows(cell: &Cell, tally: &Observations, forecast: &Forecast) -> impl Iterator<Item = Row> {
        rows::rows(cell, tally, forecast).into_iter()
    }

    fn claims(cell: &Cell, tally: &Observations, forecast: &Forecast) -> Vec<Claim> {
        rows::claims(cell, tally, forecast)
    }

    fn x_axis(cells: &[Cell]) -> Option<&'static str> {
        let mut ns = cells.iter().flat_map(|cell| cell.question.ns());
        let first = ns.next()?;
        ns.any(|n| n != first).then_some("n")
    }
}
