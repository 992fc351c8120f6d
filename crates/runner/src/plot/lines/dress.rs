//! Which colour, marker and dash each curve wears, and the legend that explains them.

use std::collections::BTreeSet;

use plotters::style::{Color, RGBColor};

use super::curves::{Abscissa, Curves};
use super::marks::{self, BAND_OPACITY, End};
use super::plan::{Kind, Plan, Trace};
use crate::plot::canvas::{Canvas, Point};
use crate::plot::look::{
    DASHES, Fill, INK, MUTED, Marker, PALETTE, PAPER, Pen, SHAPES, blend, nth,
};
use crate::plot::page::{Entry, SAMPLE_WIDTH};

use crate::table::Role;

/// How one curve looks.
#[derive(Clone, Copy)]
pub(super) struct Dress {
    pub color: RGBColor,
    pub pen: Option<Pen>,
    pub marker: Option<Marker>,
}

impl Curves {
    /// Whether the trace is a line. Points are joined only if no series has a prediction for
    /// them, since the line would pass for one.
    fn has_line(&self, trace: usize) -> bool {
        let own = self.traces[trace];
        let predicts =
            |other: &Trace| other.kind == Kind::Prediction && other.subject == own.column;
        own.kind != Kind::Points
            || matches!(self.x, Abscissa::Numbers(..)) && !self.traces.iter().any(predicts)
    }

    /// How many traces before `trace` pass `test`.
    fn rank(&self, trace: usize, test: impl Fn(usize) -> bool) -> usize {
        (0..trace).filter(|&earlier| test(earlier)).count()
    }

    /// With several series, colour and marker tell the series and the dash tells the trace, unless
    /// only one trace has a line. With one series, all three tell the trace. `series` is none for
    /// the legend's sample of a trace.
    pub(super) fn dress(&self, series: Option<usize>, trace: usize) -> Dress {
        let kind = self.traces[trace].kind;
        let is_shared = |trace| self.of_trace(trace).any(|curve| curve.series.is_none());
        if is_shared(trace) {
            // Long dashes in grey, which the first series do not have.
            let dashes = nth(&DASHES, 5 + self.rank(trace, is_shared));
            return Dress {
                color: MUTED,
                pen: Some(Pen { color: MUTED, width: 1.2, dashes }),
                marker: None,
            };
        }
        let is_line = |trace| self.has_line(trace) && !is_shared(trace);
        let line_rank = self.rank(trace, is_line);
        let point_rank = self.rank(trace, |earlier| self.traces[earlier].kind == Kind::Points);
        let (color, shape, dash, fill) = if self.series.len() > 1 {
            let color = series.map_or(INK, |series| nth(&PALETTE, series));
            let index = series.unwrap_or(0);
            let dash = if self.rank(self.traces.len(), is_line) > 1 { line_rank } else { index };
            let fills = [Fill::Solid, Fill::Hollow(PAPER), Fill::Hollow(blend(color, PAPER, 0.6))];
            (color, index, dash, nth(&fills, point_rank))
        } else {
            (self.own_color(trace), point_rank, line_rank, Fill::Solid)
        };
        let width = if kind == Kind::Prediction { 1.5 } else { 1.2 };
        let dash = if kind == Kind::Bound { dash.max(1) } else { dash };
        let pen = Pen { color, width, dashes: nth(&DASHES, dash) };
        let marker = Marker { shape: nth(&SHAPES, shape), color, fill };
        Dress {
            color,
            pen: is_line(trace).then_some(pen),
            marker: (kind == Kind::Points).then_some(marker),
        }
    }

    /// With one series, points share a colour with their first prediction. The first bound is grey.
    fn own_color(&self, trace: usize) -> RGBColor {
        let is = |kind, trace: usize| self.traces[trace].kind == kind;
        let borrows = |trace: usize| {
            trace > 0
                && is(Kind::Prediction, trace)
                && self.traces[trace - 1].column == self.traces[trace].subject
        };
        let grey =
            |trace| is(Kind::Bound, trace) && self.rank(trace, |other| is(Kind::Bound, other)) == 0;
        if grey(trace) {
            return MUTED;
        }
        nth(&PALETTE, self.rank(trace + 1, |other| !borrows(other) && !grey(other)) - 1)
    }

    /// An entry for each series.
    pub(super) fn series_legend(&self, plan: &Plan) -> Vec<Entry> {
        if self.series.len() < 2 {
            return Vec::new();
        }
        let entry = |(series, &row): (usize, &usize)| {
            let mut traces: Vec<_> = (0..self.traces.len()).collect();
            traces.retain(|&trace| self.of_trace(trace).any(|curve| curve.series == Some(series)));
            let dresses: Vec<_> =
                traces.iter().map(|&trace| self.dress(Some(series), trace)).collect();
            let pen = dresses.iter().find_map(|dress| dress.pen);
            let marker = dresses.iter().find_map(|dress| dress.marker);
            let mut label = plan.sweep.describe(&plan.series, row);
            if dresses.is_empty() {
                label += " (no values)";
            }
            Entry::new(label, move |canvas, at| {
                sample(canvas, at, Dress { color: INK, pen, marker }, false)
            })
        };
        self.series.first_rows.iter().enumerate().map(entry).collect()
    }

    /// An entry for each trace, and for each reason to mark a point. A `pixel` is that long on
    /// the y axis, and a band that hides behind its line goes unmentioned.
    pub(super) fn trace_legend(&self, plan: &Plan, pixel: f64) -> Vec<Entry> {
        let columns = &plan.sweep.table.columns;
        let measures = self.traces.iter().filter(|trace| trace.kind == Kind::Points).count();
        let mut entries = Vec::new();
        let mut caveats = BTreeSet::new();
        for (index, trace) in self.traces.iter().enumerate() {
            let least = if trace.kind == Kind::Points { 0.0 } else { 3.0 * pixel };
            let mut intervals = self.samples(index).filter_map(|sample| sample.interval);
            let interval = intervals.any(|span| span.length() > least);
            let own = &columns[trace.column];
            let observed = own.role == Role::Observed;
            let name = if observed && measures == 1 { "Observed" } else { &own.label };
            let label = match trace.kind {
                Kind::Points if interval && measures == 1 => format!("{name}, with 95% interval"),
                Kind::Prediction if interval => format!("{name}, with its interval"),
                _ => name.to_owned(),
            };
            let dress = self.dress(None, index);
            entries.push(Entry::new(label, move |canvas, at| sample(canvas, at, dress, interval)));
            caveats.extend(self.samples(index).filter_map(|sample| sample.caveat));
        }
        entries.extend(caveats.into_iter().map(|column| {
            Entry::new(&columns[column].label, |canvas, at| marks::ring(canvas, at, marks::RADIUS))
        }));
        entries
    }
}

fn sample(canvas: &Canvas, (x, y): Point, dress: Dress, interval: bool) {
    let (left, right) = (x - SAMPLE_WIDTH / 2.0, x + SAMPLE_WIDTH / 2.0);
    if interval && dress.marker.is_some() {
        marks::bar(canvas, x, [End::Cap(y + 7.0), End::Cap(y - 7.0)], dress.color);
    } else if interval {
        canvas.rectangle((left, y - 4.5), (right, y + 4.5), dress.color.mix(BAND_OPACITY).filled());
    }
    if let Some(pen) = dress.pen {
        canvas.line(&[(left, y), (right, y)], pen);
    }
    if let Some(marker) = dress.marker {
        canvas.markers(&[(x, y)], marker, marks::RADIUS);
    }
}
