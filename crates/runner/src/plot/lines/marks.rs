//! Drawing a curve in its panel: the band, the line, the bars and the markers.

use plotters::style::{Color, RGBColor};

use super::curves::Sample;
use super::dress::Dress;
use crate::plot::axis::Span;
use crate::plot::canvas::{Canvas, Point};
use crate::plot::look::{INK, Pen};
use crate::plot::panels::Panel;

pub(super) const RADIUS: f64 = 3.2;
pub(super) const BAND_OPACITY: f64 = 0.2;

/// Half the length of the stroke that stands for a line of one point.
const STUB: f64 = 9.0;

pub(super) struct Marks<'a> {
    pub canvas: &'a Canvas,
    pub panel: &'a Panel<'a>,
    pub dress: Dress,
    /// The samples, in stretches that a line may join.
    pub runs: Vec<Vec<Sample>>,
    /// The samples that get a marker.
    pub points: Vec<Sample>,
    pub radius: f64,
}

impl Marks<'_> {
    fn clamped(&self, x: f64, y: f64) -> Point {
        self.panel.point(x, y.clamp(self.panel.y.span.low, self.panel.y.span.high))
    }

    pub fn band(&self) {
        if self.dress.marker.is_some() {
            return;
        }
        for run in self.runs.iter().filter(|run| run.iter().any(|sample| sample.interval.is_some()))
        {
            let edge = |end: fn(Span) -> f64| {
                let point = |at: &Sample| Some(self.clamped(at.x, at.interval.map(end).or(at.y)?));
                widened(run.iter().filter_map(point).collect())
            };
            let mut corners = edge(|span| span.high);
            corners.extend(edge(|span| span.low).iter().rev());
            self.canvas.polygon(&corners, self.dress.color.mix(BAND_OPACITY));
        }
    }

    pub fn line(&self) {
        let Some(pen) = self.dress.pen else { return };
        for run in self.runs.iter().filter(|run| run.len() > 1 || self.dress.marker.is_none()) {
            let line: Vec<_> =
                run.iter().filter_map(|sample| Some((sample.x, sample.y?))).collect();
            for part in clip(&line, self.panel.y.span) {
                let points = part.iter().map(|&(x, y)| self.panel.point(x, y));
                self.canvas.line(&widened(points.collect()), pen);
            }
        }
    }

    pub fn bars(&self) {
        for sample in &self.points {
            let Some(Span { low, high }) = sample.interval else { continue };
            // An end beyond the axis has no cap.
            let ends = [low, high]
                .map(|end| (self.clamped(sample.x, end).1, self.panel.y.span.contains(end)));
            if ends[0].0 - ends[1].0 > 1.5 * self.radius {
                bar(self.canvas, self.clamped(sample.x, low).0, ends, self.dress.color);
            }
        }
    }

    pub fn markers(&self) {
        let Some(marker) = self.dress.marker else { return };
        let center = |sample: &Sample| Some(self.panel.point(sample.x, sample.y?));
        let centers: Vec<_> = self.points.iter().filter_map(center).collect();
        self.canvas.markers(&centers, marker, self.radius);
        for at in self.points.iter().filter(|sample| sample.caveat.is_some()).filter_map(center) {
            ring(self.canvas, at, self.radius);
        }
    }
}

/// An error bar. Each end is a height, and whether it has a cap.
pub(super) fn bar(canvas: &Canvas, x: f64, ends: [(f64, bool); 2], color: RGBColor) {
    let pen = Pen::solid(color, 0.9);
    canvas.line(&ends.map(|(y, _)| (x, y)), pen);
    for (y, _) in ends.into_iter().filter(|&(_, capped)| capped) {
        canvas.line(&[(x - 2.5, y), (x + 2.5, y)], pen);
    }
}

/// The ring around a marker of `radius` whose trials were cut short.
pub(super) fn ring(canvas: &Canvas, at: Point, radius: f64) {
    canvas.circle(at, radius + 3.6, Pen::solid(INK, 1.0).style());
}

fn widened(points: Vec<Point>) -> Vec<Point> {
    match points[..] {
        [(x, y)] => vec![(x - STUB, y), (x + STUB, y)],
        _ => points,
    }
}

/// The parts of `line` whose heights lie within `span`.
pub(super) fn clip(line: &[Point], span: Span) -> Vec<Vec<Point>> {
    if let [(_, y)] = line {
        return Vec::from_iter(span.contains(*y).then(|| line.to_vec()));
    }
    let mut parts: Vec<Vec<Point>> = Vec::new();
    for &[from, to] in line.array_windows() {
        if from.1.max(to.1) < span.low || from.1.min(to.1) > span.high {
            continue;
        }
        let [start, end] = [from, to].map(|(x, y)| match y.clamp(span.low, span.high) {
            edge if edge == y => (x, y),
            edge => (from.0 + (to.0 - from.0) * ((edge - from.1) / (to.1 - from.1)), edge),
        });
        match parts.last_mut() {
            Some(part) if part.last() == Some(&start) => part.push(end),
            _ => parts.push(vec![start, end]),
        }
    }
    parts
}

/// Thins `samples`, which are in order of x, to those that are `gap` apart. Of the samples within
/// one gap, the first that is `preferred` stands for them all.
pub(super) fn thin(samples: &[Sample], gap: f64) -> Vec<Sample> {
    let Some(first) = samples.first() else { return Vec::new() };
    let slot = |sample: &Sample| ((sample.x - first.x) / gap) as i64;
    let stand_in =
        |near: &[Sample]| *near.iter().find(|sample| sample.caveat.is_some()).unwrap_or(&near[0]);
    samples.chunk_by(|a, b| slot(a) == slot(b)).map(stand_in).collect()
}

/// The outline of a line through `samples`: its lowest and highest within each `gap`, and its ends.
pub(super) fn simplify(samples: &[Sample], gap: f64) -> Vec<Sample> {
    let slot = |sample: &Sample| (sample.x / gap).floor();
    let mut kept = Vec::new();
    for near in samples.chunk_by(|a, b| slot(a) == slot(b)) {
        let height = |&index: &usize| near[index].y.unwrap_or_default();
        let order = |a: &usize, b: &usize| height(a).total_cmp(&height(b));
        let extremes = [(0..near.len()).min_by(order), (0..near.len()).max_by(order)];
        let mut indices: Vec<_> = extremes.into_iter().flatten().collect();
        indices.extend(kept.is_empty().then_some(0));
        indices.extend(
            std::ptr::eq(near.as_ptr_range().end, samples.as_ptr_range().end)
                .then_some(near.len() - 1),
        );
        indices.sort_unstable();
        indices.dedup();
        kept.extend(indices.into_iter().map(|index| near[index]));
    }
    kept
}
