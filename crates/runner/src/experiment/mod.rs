//! The kinds of experiment, one module each.

pub(crate) mod curve;
mod draws;
mod queries;
mod reduce;
mod row;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use queries::Learners;
pub(crate) use row::Row;

use crate::check::Claim;
use crate::config::{Config, Settings};
use crate::results::Findings;
use crate::sweep::{Job, Sweep};
use crate::table::Column;
use crate::tally::Tally;
use crate::{Error, Result, lattice};

/// What a config asks for, validated.
pub(crate) enum Work<'a> {
    Sweep(Box<dyn Job + 'a>),
    /// A figure that takes no trials.
    Drawing(Box<Findings>),
}

impl Work<'_> {
    /// The sweep that `purpose`, a flag or a command, needs.
    pub fn job(&self, config: &Config, purpose: &str) -> Result<&dyn Job> {
        match self {
            Self::Sweep(job) => Ok(job.as_ref()),
            Self::Drawing(..) => Err(Error::input(format!(
                "{purpose} needs trials, and {} is a drawing",
                config.name()
            ))),
        }
    }
}

type Prepare = for<'a> fn(&'a Config, &Learners) -> Result<Work<'a>>;

const KINDS: &[(&str, Prepare)] = &[
    ("curve", |config, _| sweep(config, curve::Curves::default())),
    ("queries", |config, learners| sweep(config, queries::Queries::new(learners))),
    ("reduce", |config, _| sweep(config, reduce::Reductions)),
    ("lattice", |config, _| Ok(Work::Drawing(Box::new(lattice::draw(config)?)))),
];

/// Validates all of `config`, before any work is done.
pub(crate) fn prepare<'a>(config: &'a Config, learners: &Learners) -> Result<Work<'a>> {
    config.title()?;
    config.kind(KINDS)?(config, learners)
}

fn sweep<E: Experiment + 'static>(config: &Config, experiment: E) -> Result<Work<'_>> {
    Ok(Work::Sweep(Box::new(Sweep::new(config, experiment)?)))
}

/// A kind of experiment. The value itself only reads cells, and may keep what they share.
pub(crate) trait Experiment {
    /// One point of the sweep, validated.
    type Cell: Sync;
    type Tally: Tally;
    /// The default stands for a prediction that is not yet made.
    type Prediction: Default + Serialize + DeserializeOwned + Send;

    /// The settings, each of which may be swept.
    const KEYS: &[&str];
    /// Axes that one trial covers whole, such as a curve's n.
    const INNER_AXES: &[&str];

    fn cell(&mut self, settings: Settings) -> Result<Self::Cell>;

    /// The rest of a cell's validation, which waits until all cells have passed the quick part.
    fn plan(_cell: &mut Self::Cell, _settings: Settings) -> Result<()> {
        Ok(())
    }

    fn trials(cell: &Self::Cell) -> u64;

    /// Roughly how long a trial takes, in any unit. It steers shards and the progress bar only.
    fn cost(cell: &Self::Cell) -> f64;

    /// How the cell is predicted, in a word or two for `--dry-run`.
    fn method(cell: &Self::Cell) -> String;

    /// Adds `trials` to `tally`. A trial's outcome depends on the cell and its number alone.
    fn simulate(
        cell: &Self::Cell,
        trials: impl Iterator<Item = u64>,
        tally: &mut Self::Tally,
    ) -> Result<()>;

    fn predict(cell: &Self::Cell) -> Result<Self::Prediction>;

    /// The columns, axes first. A swept setting that is not among them is given one.
    fn columns(cells: &[Self::Cell]) -> Vec<Column>;

    /// The cell's rows. With the default tally and prediction, they still hold the axes.
    fn rows(cell: &Self::Cell, tally: &Self::Tally, prediction: &Self::Prediction) -> Vec<Row>;

    /// What the check tests, for a cell with at least one trial.
    fn claims(cell: &Self::Cell, tally: &Self::Tally, prediction: &Self::Prediction) -> Vec<Claim>;

    /// The axis that a figure runs along, if it is not just the first with several values.
    fn x_axis(_cells: &[Self::Cell]) -> Option<&'static str> {
        None
    }

    /// Prints the first trial step by step.
    fn trace(_cell: &Self::Cell) -> Result<()> {
        Err(Error::input("--trace follows queries, and this kind of experiment asks none"))
    }
}

/// The setting `trials`.
fn trials(settings: Settings) -> Result<u64> {
    const MAX_TRIALS: u64 = 1_000_000_000_000;
    settings.or("trials", 100).count(0..=MAX_TRIALS)
}

/// The setting `seed`.
fn seed(settings: Settings) -> Result<u64> {
    settings.or("seed", 1).count(0..=i64::MAX as u64)
}
