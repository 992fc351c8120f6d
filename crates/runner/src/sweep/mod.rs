//! Runs the cells of any kind of experiment: on threads, across restarts and in shards.

mod build;
mod journal;
mod ledger;
mod shard;
mod shard_file;
mod tabulate;
#[cfg(test)]
mod tests;
mod trials;
mod workers;

use std::path::{Path, PathBuf};

pub(crate) use shard::Shard;

use self::journal::Journal;
use self::ledger::Ledger;
use crate::Result;
use crate::config::{Config, Grid};
use crate::console::remark;
use crate::experiment::Experiment;
use crate::plot::{self, Options};
use crate::results::{Findings, Folder};

/// A validated sweep of any kind.
pub(crate) trait Job {
    /// What a run would do in each cell.
    fn outline(&self, shard: Option<Shard>) -> Vec<CellOutline>;

    /// Does all the work that the journal in `folder` lacks, and hands the results to `store`.
    fn run(&self, folder: &Folder, crew: &Crew, store: Store) -> Result<()>;

    /// Does the share of `shard`, unless it is done already, and returns the file that holds it.
    fn run_shard(&self, folder: &Folder, crew: &Crew, shard: Shard) -> Result<PathBuf>;

    /// Joins the finished shards in `folder`, and hands the results to `store`.
    fn merge(&self, folder: &Path, store: Store) -> Result<()>;

    /// Those of `count` shards that must still be run before they can be merged.
    fn missing_shards(&self, folder: &Path, count: u64) -> Result<Vec<u64>>;

    /// Prints the first cell's first trial.
    fn trace(&self) -> Result<()>;
}

pub(crate) type Store<'a> = &'a mut dyn FnMut(Findings) -> Result<()>;

/// The threads that do the work, and how they go about it.
pub(crate) struct Crew {
    pub pool: rayon::ThreadPool,
    pub quiet: bool,
    pub keeps_journal: bool,
}

#[derive(serde::Serialize)]
pub(crate) struct CellOutline {
    pub cell: String,
    pub trials: u64,
    pub method: String,
}

pub(crate) struct Sweep<'a, E: Experiment> {
    config: &'a Config,
    grid: Grid<'a>,
    cells: Vec<E::Cell>,
    figure: Options,
}

impl<'a, E: Experiment> Sweep<'a, E> {
    pub fn new(config: &'a Config, mut experiment: E) -> Result<Self> {
        let grid = Grid::new(config, E::KEYS, E::INNER_AXES)?;
        let cells = grid.cells().map(|settings| {
            experiment.cell(settings).map_err(|error| error.within(&settings.describe()))
        });
        let mut cells: Vec<_> = cells.collect::<Result<_>>()?;
        for (cell, settings) in cells.iter_mut().zip(grid.cells()) {
            E::plan(cell, settings).map_err(|error| error.within(&settings.describe()))?;
        }
        let axes = tabulate::table::<E>(&grid, &cells, &Ledger::new(cells.len()));
        let figure = config.figure(&axes, E::x_axis(&cells))?;
        Ok(Self { config, grid, cells, figure })
    }

    /// Does the work of `shard` that the journal lacks, and hands all of it to `keep`.
    /// The journal goes only when that has succeeded.
    fn work(
        &self,
        folder: &Path,
        crew: &Crew,
        shard: Option<Shard>,
        keep: impl FnOnce(&Ledger<E>) -> Result<()>,
    ) -> Result<()> {
        let name = self.config.name();
        let mut ledger = Ledger::new(self.cells.len());
        let journal =
            crew.keeps_journal.then(|| Journal::open(folder, self.config, shard, &mut ledger));
        let mut journal = journal.transpose()?;
        if let Some(news) = journal.as_ref().and_then(|journal| journal.news.as_ref()) {
            remark(format!("{name}: {news}"));
        }
        let shares = shard::deal::<E>(&self.cells, shard);
        workers::work(name, &self.cells, shares, &mut ledger, journal.as_mut(), crew)?;
        keep(&ledger)?;
        journal.map_or(Ok(()), Journal::discard)
    }

    fn conclude(&self, ledger: &Ledger<E>, store: Store) -> Result<()> {
        let table = tabulate::table(&self.grid, &self.cells, ledger);
        let svg = plot::draw(&self.config.title()?, &self.figure, &table)?;
        let check = tabulate::check(&self.grid, &self.cells, ledger);
        store(Findings { table, check, svg, x_axis: E::x_axis(&self.cells) })
    }
}

impl<E: Experiment> Job for Sweep<'_, E> {
    fn outline(&self, shard: Option<Shard>) -> Vec<CellOutline> {
        let mut shares = shard::deal::<E>(&self.cells, shard);
        shares.sort_by_key(|share| share.cell);
        let outline = |share: shard::Share| CellOutline {
            cell: self.grid.cell(share.cell).describe(),
            trials: share.trials.end - share.trials.start,
            method: E::method(&self.cells[share.cell]),
        };
        shares.into_iter().map(outline).collect()
    }

    fn run(&self, folder: &Folder, crew: &Crew, store: Store) -> Result<()> {
        self.work(folder.path(), crew, None, |ledger| self.conclude(ledger, store))
    }

    fn run_shard(&self, folder: &Folder, crew: &Crew, shard: Shard) -> Result<PathBuf> {
        let shards = shard_file::Shards::<E>::new(folder.path(), self.config, &self.cells);
        if shards.is_finished(shard)? {
            remark(format!("{}: shard {shard} is finished already", self.config.name()));
        } else {
            self.work(folder.path(), crew, Some(shard), |ledger| shards.write(shard, ledger))?;
        }
        Ok(shards.path(shard))
    }

    fn merge(&self, folder: &Path, store: Store) -> Result<()> {
        self.conclude(&shard_file::Shards::new(folder, self.config, &self.cells).merge()?, store)
    }

    fn missing_shards(&self, folder: &Path, count: u64) -> Result<Vec<u64>> {
        shard_file::Shards::<E>::new(folder, self.config, &self.cells).missing(count)
    }

    fn trace(&self) -> Result<()> {
        self.cells.first().map_or(Ok(()), E::trace)
    }
}
