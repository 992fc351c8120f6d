//! `style = "heatmap"`: one result over two axes, with a cell for each pair of their values.

mod color_bar;
mod plan;

use std::collections::BTreeSet;

use color_bar::ColorBar;
pub(super) use plan::Plan;
use plotters::style::{Color, RGBColor};

use super::axis::Axis;
use super::canvas::{Canvas, Point, Type};
use super::grouping::{Groups, word};
use super::look::{DASHES, INK, PAPER, Pen, nth, viridis};
use super::options::{caveat, has_text, tied};
use super::page::{Entry, MARGIN, Page, SMALL_SIZE, TEXT_SIZE, WIDTH, shortfall_note};
use super::panels::{Grid, MAX_PANELS, Rules};
use super::{number, text};
use crate::Result;
use crate::table::{Role, Value};

/// About how many cells a whole figure may have.
const MAX_CELLS: usize = 6400;

/// The most cells that have their values written in them.
const MAX_WRITTEN: usize = 200;

const SHADES: f64 = 128.0;
const NO_VALUE: RGBColor = RGBColor(0xe6, 0xe6, 0xe6);
const BOUND: RGBColor = RGBColor(0xe8, 0x3a, 0x1e);

/// The top left and bottom right corners of a cell.
type Corners = [Point; 2];

struct Cell {
    row: usize,
    corners: Corners,
    value: Option<f64>,
    /// How far along the colour bar the value lies.
    share: Option<f64>,
}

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

    let label =
        |own: Option<&String>, column: usize| own.unwrap_or(&table.columns[column].label).clone();
    let y_label = label(options.y_label.as_ref().filter(|_| !plan.y_is_color), plan.y);
    let captions = groups.first_rows.iter().map(|&row| sweep.describe(&plan.panels, row));
    let mut grid = Grid::new(captions.collect(), &y_label);
    let bar = ColorBar::new(plan, grid.height);
    grid.right_margin = bar.width() + MARGIN;
    grid.rules = Rules::None;
    let names = |groups: &Groups, axis: usize| -> Vec<_> {
        let name = |&row: &usize| text::wrap(&word(&table.rows[row][axis]), TEXT_SIZE, 150.0, 1);
        groups.first_rows.iter().map(name).collect()
    };
    let stride = (16.0 * upright.len() as f64 / grid.height).ceil().max(1.0) as usize;
    let y = Axis::named(&names(&upright, plan.y), stride);
    let x = Axis::named_across(&names(&across, plan.x), grid.width(&y), !has_text(table, plan.x));
    let panels = grid.draw(&mut page, &x, &label(options.x_label.as_ref(), plan.x), &y);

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
    if let Some(first) = panels.first() {
        bar.draw(&page.canvas, first);
    }
    let legend = annotate(&page.canvas, plan, &cells);
    page.legend(&legend);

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

fn shade(share: f64) -> RGBColor {
    viridis((share * SHADES).round() / SHADES)
}

/// Fills the cells, and writes their values in them if every one has room.
fn paint(canvas: &Canvas, cells: &[Cell]) {
    for &Cell { corners: [(left, top), (right, bottom)], share, .. } in cells {
        // Large cells are set apart, and small ones overlap so that no seam shows.
        let inset = if (right - left).min(bottom - top) >= 12.0 { 0.5 } else { -0.25 };
        let color = share.map_or(NO_VALUE, shade);
        canvas.rectangle(
            (left + inset, top + inset),
            (right - inset, bottom - inset),
            color.filled(),
        );
    }
    let Some(&Cell { corners: [(left, top), (right, bottom)], .. }) = cells.first() else { return };
    if cells.len() > MAX_WRITTEN {
        return;
    }
    let words: Vec<_> =
        cells.iter().map(|cell| cell.value.map(number::short).unwrap_or_default()).collect();
    let widest = words.iter().map(|word| text::width(word, 1.0)).fold(1.0, f64::max);
    let size = SMALL_SIZE.min((right - left - 7.0) / widest).min(bottom - top - 5.0);
    for (cell, word) in cells.iter().zip(&words).filter(|_| size >= 8.0) {
        let [from, to] = cell.corners;
        let ink = if cell.share.is_some_and(|share| share < 0.55) { PAPER } else { INK };
        canvas.text(
            word,
            (from.0.midpoint(to.0), from.1.midpoint(to.1)),
            Type::centered(size).color(ink),
        );
    }
}

/// Marks the cells at a bound of an axis and those with a caveat, and returns their legend.
fn annotate(canvas: &Canvas, plan: &Plan, cells: &[Cell]) -> Vec<Entry> {
    let table = plan.sweep.table;
    let swatch = |(x, y): Point| [(x - 9.0, y - 7.0), (x + 9.0, y + 7.0)];
    let mut legend = Vec::new();
    let mut caveats = BTreeSet::new();
    for cell in cells {
        if let Some(column) = caveat(table, cell.row) {
            caveats.insert(column);
            flag(canvas, cell.corners);
        }
    }
    let bounds =
        [plan.x, plan.y].map(|axis| tied(table, Role::Bound, axis).map(move |bound| (axis, bound)));
    for (index, (axis, bound)) in bounds.into_iter().flatten().enumerate() {
        let pen = Pen { color: BOUND, width: 2.0, dashes: nth(&DASHES, index) };
        let at_bound = |cell: &&Cell| {
            let row = &table.rows[cell.row];
            row[bound] != Value::Empty && row[bound] == row[axis]
        };
        let marked: Vec<_> = cells.iter().filter(at_bound).map(|cell| cell.corners).collect();
        if !marked.is_empty() {
            outline(canvas, &marked, pen);
            let sample = move |canvas: &Canvas, at| outline(canvas, &[swatch(at)], pen);
            legend.push(Entry::new(&table.columns[bound].label, sample));
        }
    }
    let filled = move |canvas: &Canvas, at, color: RGBColor| {
        let [from, to] = swatch(at);
        canvas.rectangle(from, to, color.filled());
    };
    legend.extend(caveats.into_iter().map(|column| {
        Entry::new(&table.columns[column].label, move |canvas, at| {
            filled(canvas, at, shade(0.8));
            flag(canvas, swatch(at));
        })
    }));
    if cells.iter().any(|cell| cell.share.is_none()) {
        let zero = cells.iter().any(|cell| cell.share.is_none() && cell.value.is_some());
        let label = if zero { "0, or no value" } else { "No value" };
        legend.push(Entry::new(label, move |canvas, at| filled(canvas, at, NO_VALUE)));
    }
    legend
}

/// Frames cells, in a line with a white edge that shows on every shade.
fn outline(canvas: &Canvas, cells: &[Corners], pen: Pen) {
    for pen in [Pen::solid(PAPER, pen.width + 1.6), pen] {
        for &[(left, top), (right, bottom)] in cells {
            let inset = ((right - left).min(bottom - top) / 8.0).min(1.2);
            let (left, top, right, bottom) =
                (left + inset, top + inset, right - inset, bottom - inset);
            let width = pen.width * inset / 1.2;
            let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
            canvas.line(&corners, Pen { width, ..pen });
        }
    }
}

/// Turns down a cell's top right corner.
fn flag(canvas: &Canvas, [(left, top), (right, bottom)]: Corners) {
    let side = (0.7 * (right - left).min(bottom - top)).min(11.0);
    let corner = |side: f64| [(right - side, top), (right, top), (right, top + side)];
    if side > 6.0 {
        canvas.polygon(&corner(side + 1.5), PAPER);
    }
    canvas.polygon(&corner(side), INK);
}
