//! What a kind of experiment provides.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::row::Row;
use crate::Result;
use crate::check::Claim;
use crate::config::Settings;
use crate::table::Column;
use crate::tally::{Kept, Tally};

/// Takes the lines of a trace.
pub(crate) type Lines<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

/// A kind of experiment. The value itself only reads cells, and may keep what they share.
pub(crate) trait Experiment: 'static {
    /// One point of the sweep, validated.
    type Cell: Send + Sync + 'static;
    type Tally: Tally;
    /// The default stands for a prediction that is not yet made.
    type Prediction: Default + Serialize + DeserializeOwned + Send + 'static;

    /// The settings, each of which may be swept.
    const KEYS: &[&str];
    /// Axes that one trial covers whole, such as a curve's n.
    const INNER_AXES: &[&str];
    /// Words for the axis of a figure, for settings that have a column only when they are swept.
    const LABELS: &[(&str, &str)] = &[];
    /// The column of the mean that `baseline` compares and `precision` narrows.
    const MAIN: &str = "observed";

    fn cell(&mut self, settings: Settings) -> Result<Self::Cell>;

    /// The rest of a cell's validation, which waits until all cells have passed the quick part.
    fn plan(_cell: &mut Self::Cell, _settings: Settings) -> Result<()> {
        Ok(())
    }

    /// The number of trials, or the most if the cell has a `precision`.
    fn trials(cell: &Self::Cell) -> u64;

    /// Roughly how long a trial takes, in any unit. It steers shards and progress only.
    fn cost(cell: &Self::Cell) -> f64;

    /// How the cell is predicted, in a word or two for `--dry-run`.
    fn method(cell: &Self::Cell) -> String;

    /// Adds `trials` to `tally`, and offers each one's [measures](Self::measures) to `kept`.
    /// A trial's outcome depends on the cell and its number alone.
    fn simulate(
        cell: &Self::Cell,
        trials: impl Iterator<Item = u64>,
        tally: &mut Self::Tally,
        kept: &mut Kept,
    ) -> Result<()>;

    /// What theory says of the cell's first `trials` trials.
    fn predict(cell: &Self::Cell, trials: u64) -> Result<Self::Prediction>;

    /// The columns, axes first. A swept setting that is not among them is given one, and the
    /// sweep fills `trials`.
    fn columns(cells: &[Self::Cell]) -> Vec<Column>;

    /// The names of what a trial measures for each row. All cells of a sweep have the same.
    fn measures(cell: &Self::Cell) -> &'static [&'static str];

    /// The cell's rows. With the default tally and prediction, they still hold the axes.
    fn rows(
        cell: &Self::Cell,
        tally: &Self::Tally,
        prediction: &Self::Prediction,
    ) -> impl Iterator<Item = Row>;

    /// What the check tests, for a cell with at least one trial.
    fn claims(cell: &Self::Cell, tally: &Self::Tally, prediction: &Self::Prediction) -> Vec<Claim>;

    /// The axis that a figure runs along, if it is not just the first with several values.
    fn x_axis(_cells: &[Self::Cell]) -> Option<&'static str> {
        None
    }

    /// What a reader must know to read the results rightly, for the summary and the figure.
    fn captions(_cells: &[Self::Cell]) -> Vec<String> {
        Vec::new()
    }

    /// A caption that only the cell's trials show the need of.
    fn caveat(_cell: &Self::Cell, _tally: &Self::Tally) -> Option<&'static str> {
        None
    }

    /// Tells the first trial step by step.
    fn trace(cell: &Self::Cell, out: Lines) -> Result<()>;
}

/// The setting `trials`.
pub(super) fn trials(settings: Settings) -> Result<u64> {
    const MAX_TRIALS: u64 = 1_000_000_000_000;
    settings.or("trials", 100).count(0..=MAX_TRIALS)
}

/// The setting `seed`.
pub(super) fn seed(settings: Settings) -> Result<u64> {
    settings.or("seed", 1).count(0..=i64::MAX as u64)
}
