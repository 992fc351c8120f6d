//! From finished cells to the tables and the check.

use super::ledger::Entry;
use crate::check::{Check, Evidence};
use crate::config::{Grid, Item};
use crate::experiment::{Experiment, Row};
use crate::table::{Column, Role, Table, Value};

/// What stays of a finished cell.
#[derive(Default)]
struct Finished {
    rows: Vec<Vec<Value>>,
    trial_rows: Vec<Vec<Value>>,
}

/// The results of a sweep, as its cells finish in any order.
pub(super) struct Tabulation<'a, E: Experiment> {
    grid: &'a Grid<'a>,
    cells: &'a [E::Cell],
    columns: Vec<Column>,
    finished: Vec<Finished>,
    evidence: Vec<Evidence>,
}

impl<'a, E: Experiment> Tabulation<'a, E> {
    pub fn new(grid: &'a Grid<'a>, cells: &'a [E::Cell]) -> Self {
        let mut columns = E::columns(cells);
        for key in grid.swept() {
            if let Some(column) = columns.iter_mut().find(|column| column.name == key) {
                column.role = Role::Axis;
            } else {
                let axes = columns.iter().take_while(|column| column.role == Role::Axis).count();
                let label =
                    E::LABELS.iter().find(|(known, _)| *known == key).map_or(key, |it| it.1);
                columns.insert(axes, Column::new(key, Role::Axis, label));
            }
        }
        let finished = cells.iter().map(|_| Finished::default()).collect();
        Self { grid, cells, columns, finished, evidence: vec![Evidence::default(); cells.len()] }
    }

    /// The table before any work, which holds the axes.
    pub fn blank(self) -> Table {
        let (tally, prediction) = Default::default();
        let rows = self.cells.iter().enumerate().flat_map(|(index, cell)| {
            let this = &self;
            E::rows(cell, &tally, &prediction)
                .map(move |row| this.values(index, row, E::trials(cell)))
        });
        Table { rows: rows.collect(), columns: self.columns }
    }

    /// Takes in all the work on a cell, whose trials could have stopped at `looks` counts.
    pub fn add(&mut self, entry: Entry<E>, looks: usize) {
        let (index, cell, trials) = (entry.cell, &self.cells[entry.cell], entry.trials.count());
        let [prediction] = entry.prediction.unwrap_or_default();
        if trials > 0 {
            let claims = E::claims(cell, &entry.tally, &prediction);
            self.evidence[index] = Evidence::new(&claims, trials, looks);
        }
        let rows = E::rows(cell, &entry.tally, &prediction);
        let mut rows = Vec::from_iter(rows.map(|row| self.values(index, row, trials)));
        rows.shrink_to_fit();
        let mut trial_rows = Vec::new();
        for (trial, measures) in entry.kept.trials() {
            for (row, measures) in rows.iter().zip(measures.chunks(E::measures(cell).len())) {
                let axes = self.axes().map(|axis| row[axis].clone());
                let measures = measures.iter().map(|&measure| measure.into());
                trial_rows.push(axes.chain([trial.into()]).chain(measures).collect());
            }
        }
        self.finished[index] = Finished { rows, trial_rows };
    }

    /// The table, the table of single trials if that is `kept`, and the check.
    pub fn finish(self, kept: bool) -> (Table, Option<Table>, Check) {
        let check = Check::new(&self.evidence, |cell| self.grid.cell(cell).describe());
        let measures = self.cells.first().map_or(&[][..], E::measures);
        let own =
            ["trial"].iter().chain(measures).map(|name| Column::new(name, Role::Detail, name));
        let columns = self.axes().map(|axis| self.columns[axis].clone()).chain(own).collect();
        let mut trials = Table { columns, rows: Vec::new() };
        let mut table = Table { columns: self.columns, rows: Vec::new() };
        table.rows.reserve_exact(self.finished.iter().map(|cell| cell.rows.len()).sum());
        for cell in self.finished {
            table.rows.extend(cell.rows);
            trials.rows.extend(cell.trial_rows);
        }
        // A measure after the first may be one that these settings do not take.
        for column in (trials.columns.len() + 1 - measures.len()..trials.columns.len()).rev() {
            if trials.rows.iter().all(|row| row[column] == Value::Empty) {
                trials.columns.remove(column);
                trials.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        (table, kept.then_some(trials), check)
    }

    fn axes(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|&column| self.columns[column].role == Role::Axis)
    }

    /// A value for each column: the row's own, or else the cell's setting of that name.
    fn values(&self, cell: usize, row: Row, trials: u64) -> Vec<Value> {
        let (row, settings) = (row.with("trials", trials), self.grid.cell(cell));
        let value = |column: &Column| match row.get(&column.name) {
            Some(value) => value.clone(),
            None => settings.get(&column.name).map_or(Value::Empty, Item::to_value),
        };
        self.columns.iter().map(value).collect()
    }
}
