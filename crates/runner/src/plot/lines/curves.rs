//! The table's numbers as positions on the axes, and the ranges that those need.

use std::collections::BTreeMap;

use super::MAX_SERIES;
use super::plan::{Kind, Plan, Trace};
use crate::plot::Scale;
use crate::plot::axis::{Axis, Span};
use crate::plot::grouping::Groups;
use crate::plot::layout::MAX_PANELS;
use crate::plot::options::{caveat, has_text, numbers};

/// The most names along an x axis that holds text.
const MAX_NAMES: usize = 40;

/// One value, at its positions on the axes.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub x: f64,
    /// A line breaks where this is missing.
    pub y: Option<f64>,
    /// An end at 0 on a log axis is at minus infinity.
    pub interval: Option<Span>,
    /// The column that says that trials were cut short here.
    pub caveat: Option<usize>,
}

/// One trace of one series in one panel.
pub(super) struct Curve {
    pub panel: usize,
    /// The index of the series, or none for a bound that all series share.
    pub series: Option<usize>,
    /// The index in [`Curves::traces`].
    pub trace: usize,
    pub samples: Vec<Sample>,
}

/// What lies along the x axis.
pub(super) enum Abscissa {
    /// The distinct values, in order.
    Numbers(Scale, Vec<f64>),
    Names(Groups),
}

pub(super) struct Curves {
    pub curves: Vec<Curve>,
    /// The plan's traces that have any value.
    pub traces: Vec<Trace>,
    pub series: Groups,
    pub panels: Groups,
    pub x: Abscissa,
    pub y_scale: Scale,
    /// How many values have no place on a log axis.
    pub off_log: usize,
    /// How many values have no x.
    pub without_x: usize,
}

impl Curves {
    pub fn new(plan: &Plan) -> Self {
        let table = plan.sweep.table;
        let mut traces = plan.traces.clone();
        traces.retain(|trace| numbers(table, trace.column).next().is_some());
        let results = traces.iter().filter(|trace| trace.kind != Kind::Bound);
        let results = Span::of(results.flat_map(|trace| numbers(table, trace.column)));
        let mut figure = Self {
            curves: Vec::new(),
            traces,
            series: plan.sweep.groups(&plan.series, MAX_SERIES),
            panels: plan.sweep.groups(&plan.panels, MAX_PANELS),
            x: Abscissa::new(plan),
            y_scale: plan.options.y_scale.unwrap_or(Scale::for_results(results)),
            off_log: 0,
            without_x: 0,
        };
        let mut lines = BTreeMap::<_, Vec<usize>>::new();
        for row in 0..table.rows.len() {
            if let Some(key) = figure.panels.of_row[row].zip(figure.series.of_row[row]) {
                lines.entry(key).or_default().push(row);
            }
        }
        for ((panel, series), rows) in lines {
            for trace in 0..figure.traces.len() {
                let samples = rows.iter().filter_map(|&row| figure.sample(plan, trace, row));
                let mut samples: Vec<_> = samples.collect();
                samples.sort_by(|a, b| a.x.total_cmp(&b.x));
                if samples.iter().any(|sample| sample.y.is_some()) {
                    figure.curves.push(Curve { panel, series: Some(series), trace, samples });
                }
            }
        }
        for trace in 0..figure.traces.len() {
            if figure.traces[trace].kind == Kind::Bound && figure.series.len() > 1 {
                figure.share_bound(trace);
            }
        }
        figure
    }

    fn sample(&mut self, plan: &Plan, trace: usize, row: usize) -> Option<Sample> {
        let (trace, cells) = (self.traces[trace], &plan.sweep.table.rows[row]);
        let value = cells[trace.column].number();
        let x = match &self.x {
            Abscissa::Names(names) => Some(names.of_row[row]? as f64),
            Abscissa::Numbers(scale, _) => {
                let x = cells[plan.x].number();
                self.without_x += usize::from(x.is_none() && value.is_some());
                scale.position(x?)
            }
        };
        let y = value.and_then(|value| self.y_scale.position(value));
        self.off_log += usize::from(value.is_some() && x.and(y).is_none());
        let end = |column: usize| {
            cells[column]
                .number()
                .map(|end| self.y_scale.position(end).unwrap_or(f64::NEG_INFINITY))
        };
        let points = trace.kind == Kind::Points;
        let interval = trace.interval.filter(|_| y.is_some() && (!points || plan.has_bars(row)));
        let interval =
            interval.and_then(|(low, high)| Some(Span { low: end(low)?, high: end(high)? }));
        let caveat = caveat(plan.sweep.table, row).filter(|_| points && y.is_some());
        Some(Sample { x: x?, y, interval: interval.filter(|span| span.low < span.high), caveat })
    }

    /// Makes one curve of the bound `trace` in each panel, if it is the same for every series.
    fn share_bound(&mut self, trace: usize) {
        let mut first_of_panel = BTreeMap::new();
        let mut counts = BTreeMap::<usize, usize>::new();
        for curve in self.curves.iter().filter(|curve| curve.trace == trace) {
            let points: Vec<_> = curve.samples.iter().map(|sample| (sample.x, sample.y)).collect();
            if *first_of_panel.entry(curve.panel).or_insert_with(|| points.clone()) != points {
                return;
            }
            *counts.entry(curve.panel).or_default() += 1;
        }
        // A bound that holds for only some of the series stays in their colours.
        if counts.values().all(|&count| count == self.series.len()) {
            self.curves.retain(|curve| curve.trace != trace || curve.series == Some(0));
            for curve in self.curves.iter_mut().filter(|curve| curve.trace == trace) {
                curve.series = None;
            }
        }
    }

    pub fn of_trace(&self, trace: usize) -> impl Iterator<Item = &Curve> {
        self.curves.iter().filter(move |curve| curve.trace == trace)
    }

    pub fn samples(&self, trace: usize) -> impl Iterator<Item = &Sample> {
        self.of_trace(trace).flat_map(|curve| &curve.samples)
    }

    /// The positions that the y axis must cover. Bounds widen it only while the data stay legible.
    pub fn y_span(&self) -> Span {
        let log = self.y_scale == Scale::Log;
        let extent = |trace: usize| {
            Span::of(self.samples(trace).flat_map(|sample| {
                let ends = sample.interval.into_iter().flat_map(|span| [span.low, span.high]);
                // An interval that all but reaches 0 would stretch a log axis without end.
                let near = move |end: &f64| !log || sample.y.is_some_and(|y| *end > y - 1.0);
                ends.filter(near).chain(sample.y)
            }))
        };
        let (bounds, data): (Vec<_>, Vec<_>) =
            (0..self.traces.len()).partition(|&trace| self.traces[trace].kind == Kind::Bound);
        let bounds: Vec<_> = bounds.into_iter().filter_map(extent).collect();
        let data = data.into_iter().filter_map(extent).reduce(Span::union);
        let Some(mut span) = data.or(bounds.iter().copied().reduce(Span::union)) else {
            return Span { low: 0.0, high: 1.0 };
        };
        let from_zero = |span: Span| {
            let near_zero = span.low <= span.high / 2.0 || span.length() == 0.0;
            if !log && span.low > 0.0 && near_zero { Span { low: 0.0, ..span } } else { span }
        };
        span = from_zero(span);
        let longest = if log {
            (3.0 * span.length()).max(span.length() + 3.0)
        } else {
            2.5 * span.high.abs()
        };
        for bound in bounds {
            let nearest = span.high.clamp(bound.low, bound.high);
            let glimpse = Span { low: nearest, high: nearest + 0.15 * (nearest - span.low) };
            let wider = [bound, glimpse].map(|part| span.union(part));
            span = wider.into_iter().find(|wider| wider.length() <= longest).unwrap_or(span);
        }
        if span == (Span { low: 0.0, high: 0.0 }) && !log {
            Span { low: 0.0, high: 1.0 }
        } else {
            from_zero(span)
        }
    }
}

impl Abscissa {
    fn new(plan: &Plan) -> Self {
        let table = plan.sweep.table;
        if has_text(table, plan.x) {
            return Self::Names(plan.sweep.groups(&[plan.x], MAX_NAMES));
        }
        let mut values: Vec<_> = numbers(table, plan.x).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        Self::Numbers(plan.options.x_scale.unwrap_or(Scale::for_settings(&values)), values)
    }

    /// The axis, for panels that are `length` pixels wide.
    pub fn axis(&self, plan: &Plan, length: f64) -> Axis {
        let (scale, values) = match self {
            Self::Numbers(scale, values) => (*scale, values),
            Self::Names(names) => {
                let name = |&row: &usize| plan.sweep.word(plan.x, row);
                let names: Vec<_> = names.first_rows.iter().map(name).collect();
                return Axis::named_across(&names, length, false);
            }
        };
        let span = Span::of(values.iter().filter_map(|&value| scale.position(value)));
        let span = span.unwrap_or(Span { low: 0.0, high: 1.0 }).padded(12.0 / length);

        // A few settings are best named themselves.
        if values.len() <= 10 && plan.along == Some(plan.x) {
            let axis = Axis::at_values(scale, span, values);
            if axis.fits_across(length) {
                return axis;
            }
        }
        let whole = values.iter().all(|value| value.fract() == 0.0);
        Axis::numeric(scale, span, whole, |axis| axis.fits_across(length))
    }
}
