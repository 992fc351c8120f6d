//! The small print: whatever the table holds and the figure does not show.

use super::curves::{Abscissa, Curves};
use super::marks::{End, Marks};
use super::plan::{Kind, Plan};
use crate::plot::axis::Span;
use crate::plot::number;
use crate::plot::page::shortfall_note;

/// The sentences for a figure whose y axis covers `shown`, and in which `marks` were drawn.
pub(super) fn omissions(plan: &Plan, figure: &Curves, shown: Span, marks: &[Marks]) -> Vec<String> {
    let columns = &plan.sweep.table.columns;
    let x = &columns[plan.x].name;
    let mut notes = Vec::new();
    let mut points = 0;
    for (index, trace) in figure.traces.iter().enumerate() {
        let heights: Vec<_> = figure.samples(index).filter_map(|sample| sample.y).collect();
        if trace.kind == Kind::Points {
            points += heights.len();
        } else if !heights.is_empty() && !heights.iter().any(|&height| shown.contains(height)) {
            notes.push(format!("{} is off the scale.", columns[trace.column].label));
        }
    }
    let names = match &figure.x {
        Abscissa::Names(names) => names.shortfall(&format!("values of {x}")),
        Abscissa::Numbers(..) => None,
    };
    let markers = marks.iter().map(|marks| marks.points.len()).sum();
    let ends: Vec<_> =
        marks.iter().flat_map(Marks::visible_bars).flat_map(|(_, ends)| ends).collect();
    let arrows = ends.iter().any(|end| matches!(end, End::Arrow(_)));
    let has_intervals =
        marks.iter().flat_map(|marks| &marks.points).any(|at| at.interval.is_some());
    let thinned = format!("markers at {} of {} points", count(markers), count(points));
    let sentences = [
        shortfall_note([
            figure.panels.shortfall("panels"),
            figure.series.shortfall("series"),
            names,
            (markers < points).then_some(thinned),
        ]),
        (has_intervals && ends.is_empty())
            .then(|| "The intervals are smaller than the markers.".to_owned()),
        arrows.then(|| "An arrow marks an interval that runs off the axis.".to_owned()),
        not_shown(figure.off_log, "as a log axis has no 0"),
        not_shown(figure.without_x, &format!("for want of {x}")),
        figure.traces.is_empty().then(|| "The table has no values to draw.".to_owned()),
    ];
    notes.extend(sentences.into_iter().flatten());
    notes
}

fn not_shown(values: usize, reason: &str) -> Option<String> {
    let are = if values == 1 { "value is" } else { "values are" };
    (values > 0).then(|| format!("{} {are} not shown, {reason}.", count(values)))
}

fn count(count: usize) -> String {
    number::fixed(count as f64, 0)
}
