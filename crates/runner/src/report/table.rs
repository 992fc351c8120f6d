//! A table of results, cut down to what a reader can take in.

use maud::{Markup, html};

use crate::console::counted;
use crate::plot::number;
use crate::results::TABLE_FILE;
use crate::table::{Role, Table, Value};

/// More rows than these would make a phone crawl.
const MAX_ROWS: usize = 1000;
const DIGITS: usize = 4;

/// The markup of `table`, which the experiment `name` wrote.
pub(super) fn markup(table: &Table, name: &str) -> Markup {
    let cell = |row: &[Value], column: usize| match (&row[column], table.columns[column].role) {
        (Value::Number(value), role) if role != Role::Axis => number::result(*value, DIGITS),
        (value, _) => value.to_string(),
    };
    let cells = |column: usize| table.rows.iter().map(move |row| &row[column]);
    let filled =
        (0..table.columns.len()).filter(|&column| cells(column).any(|v| *v != Value::Empty));
    let is_constant = |&column: &usize| {
        let is_setting = matches!(table.columns[column].role, Role::Axis | Role::Detail);
        is_setting && table.rows.len() > 1 && cells(column).all(|v| *v == table.rows[0][column])
    };
    let (constant, shown): (Vec<usize>, Vec<usize>) = filled.partition(is_constant);
    let rows = table.rows.iter().take(MAX_ROWS);
    let rows: Vec<Vec<_>> =
        rows.map(|row| shown.iter().map(|&column| cell(row, column)).collect()).collect();
    let headings: Vec<_> = shown.iter().map(|&column| &table.columns[column]).collect();

    // Paper cannot scroll, so the style sheet fits the type to the characters in a row.
    let width = |index: usize| {
        let texts =
            rows.iter().map(|row| row[index].as_str()).chain(headings[index].name.split('_'));
        2 + texts.map(|text| text.chars().count().min(24)).max().unwrap_or_default()
    };
    let characters: usize = (0..shown.len()).map(width).sum();
    html! {
        p.quiet {
            @if rows.len() < table.rows.len() { "The first " (rows.len()) " of " }
            (counted(table.rows.len(), "row")) ", rounded; "
            code { (name) "/" (TABLE_FILE) } " has them in full."
            @for (index, &column) in constant.iter().enumerate() {
                (if index == 0 { " In every row, " } else { ", " })
                (table.columns[column].name) " = " (cell(&table.rows[0], column))
                @if index + 1 == constant.len() { "." }
            }
        }
        div.scroll tabindex="0" role="region" aria-label={ "Table of " (name) } {
            table style={ "--characters: " (characters) } {
                thead { tr { @for column in &headings {
                    th scope="col" title=(column.label) {
                        @for part in column.name.split_inclusive('_') { (part) wbr; }
                    }
                } } }
                tbody { @for row in &rows { tr { @for text in row { td { (text) } } } } }
            }
        }
    }
}
