//! `style = "heatmap"`: one result over two axes, with a cell for each pair of their values.

mod cells;
mod color_bar;
mod plan;

use cells::{Cell, annotate, mark_lowest, paint};
use color_bar::ColorBar;
pub(super) use plan::Plan;

use super::axis::Axis;
use super::grouping::Groups;
use super::layout::{Layout, MAX_PANELS};
use super::options::{has_text, label, numbers, tied};
use super::page::{MARGIN, Page, TEXT_SIZE, WIDTH, shortfall_note};
use super::panels::{Grid, Rules};
use super::text;
use crate::Result;
use crate::table::Role;

/// About how many cells a whole figure may have.
const MAX_CELLS: usize = 6400;

pub(super) fn draw(title: &str, plan: &Plan) -> Result<String> {
    let (sweep, options, table) = (&plan.sweep, plan.options, plan.sweep.table);
    let groups = sweep.groups(&plan.panels, MAX_PANELS);
    let side = (MAX_CELLS / groups.len().max(1)).isqrt();
    let (across, mut upright) = (sweep.groups(&[plan.x], side), sweep.groups(&[plan.y], side));
    if has_text(table, plan.y) {
        // Numbers rise, but words are read from the top.
        upright.reverse();
    }
    let named = [&[plan.x, plan.y], &plan.panels[..]].concat();
    let mut page = Page::new(title, &sweep.constants(&named), WIDTH);

    let y_label = label(table, plan.y, options.y_label.as_ref().filter(|_| !plan.y_is_color));
    let layout = match groups.len() {
        // One above another, the cells have room for their numbers.
        2 | 3 if across.len() > 4 => Layout::filled(sweep, &plan.panels, &groups, 1, 190.0),
        _ => Layout::new(sweep, &plan.panels, &groups),
    };
    let rows = layout.rows.len().max(1);
    let mut grid = Grid::new(layout, &y_label);
    let bar = ColorBar::new(plan, rows as f64 * grid.height());
    grid.right_margin = bar.width() + MARGIN;
    grid.rules = Rules::None;
    let names = |groups: &Groups, axis: usize| -> Vec<_> {
        let name = |&row: &usize| text::wrap(&sweep.word(axis, row), TEXT_SIZE, 150.0, 1);
        groups.first_rows.iter().map(name).collect()
    };
    let stride = (16.0 * upright.len() as f64 / grid.height()).ceil().max(1.0) as usize;
    let y = Axis::named(&names(&upright, plan.y), stride);
    let x = Axis::named_across(&names(&across, plan.x), grid.width(&y), !has_text(table, plan.x));
    let panels = grid.draw(&mut page, &x, &label(table, plan.x, options.x_label.as_ref()), &y);

    let cell = |row: usize| {
        let panel = &panels[groups.of_row[row]?];
        let (x, y) = (across.of_row[row]? as f64, upright.of_row[row]? as f64);
        let corners = [panel.point(x - 0.5, y + 0.5), panel.point(x + 0.5, y - 0.5)];
        let value = table.rows[row][plan.color].number();
        Some(Cell { row, corners, value, share: value.and_then(|value| bar.share(value)) })
    };
    let mut cells: Vec<_> = (0..table.rows.len()).filter_map(cell).collect();
    // Cells of one shade then make one path.
    cells.sort_by(|a, b| a.share.unwrap_or(-1.0).total_cmp(&b.share.unwrap_or(-1.0)));
    paint(&page.canvas, &cells);
    if let Some((first, last)) = panels.first().zip(panels.last()) {
        bar.draw(&page.canvas, first.top, last.top + last.height);
    }
    let mut legend = annotate(&page.canvas, plan, &cells);
    // A bound on the upright axis raises the question whether it is the best choice there.
    let has_bound =
        tied(table, Role::Bound, plan.y).any(|bound| numbers(table, bound).next().is_some());
    if has_bound && upright.len() > 1 {
        let column = |cell: &Cell| (groups.of_row[cell.row], across.of_row[cell.row]);
        legend.push(mark_lowest(&page.canvas, plan, &cells, column));
    }
    page.legend(&legend);
    page.captions(&options.captions);

    let values = |groups: &Groups, axis: usize| {
        groups.shortfall(&format!("values of {}", table.columns[axis].name))
    };
    let mut notes = sweep.unseen(&named, &[plan.x, plan.y]);
    notes.extend(shortfall_note([
        groups.shortfall("panels"),
        values(&across, plan.x),
        values(&upright, plan.y),
    ]));
    page.finish(&notes)
}
