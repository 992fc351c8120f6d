//! From finished work to the table and the check.

use super::ledger::Ledger;
use crate::check::Check;
use crate::config::{Grid, Item};
use crate::experiment::Experiment;
use crate::table::{Column, Role, Table, Value};

pub(super) fn table<E: Experiment>(grid: &Grid, cells: &[E::Cell], ledger: &Ledger<E>) -> Table {
    let mut columns = E::columns(cells);
    for key in grid.swept() {
        if let Some(column) = columns.iter_mut().find(|column| column.name == key) {
            column.role = Role::Axis;
        } else {
            let after_axes = columns.iter().take_while(|column| column.role == Role::Axis).count();
            columns.insert(after_axes, Column::new(key, Role::Axis, key));
        }
    }
    let unmade = [E::Prediction::default()];
    let mut rows = Vec::new();
    for ((settings, cell), entry) in grid.cells().zip(cells).zip(ledger.entries()) {
        let [prediction] = entry.prediction.as_ref().unwrap_or(&unmade);
        for row in E::rows(cell, &entry.tally, prediction) {
            let value = |column: &Column| match row.get(&column.name) {
                Some(value) => value.clone(),
                None => settings.get(&column.name).map_or(Value::Empty, Item::to_value),
            };
            rows.push(columns.iter().map(value).collect());
        }
    }
    Table { columns, rows }
}

pub(super) fn check<E: Experiment>(grid: &Grid, cells: &[E::Cell], ledger: &Ledger<E>) -> Check {
    let mut claims = Vec::new();
    for (cell, entry) in cells.iter().zip(ledger.entries()) {
        if let (Some([prediction]), 1..) = (&entry.prediction, E::trials(cell)) {
            let of_cell = E::claims(cell, &entry.tally, prediction);
            claims.extend(of_cell.into_iter().map(|claim| (entry.cell, claim)));
        }
    }
    Check::new(&claims, |cell| grid.cell(cell).describe())
}
