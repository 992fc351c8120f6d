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
const ARROW: f64 = 14.0;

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

    /// The place and the ends of each bar. One that its marker all but covers would only blur it.
    pub fn visible_bars(&self) -> impl Iterator<Item = (f64, [End; 2])> {
        self.points.iter().filter_map(|sample| {
            let ((x, middle), Span { low, high }) =
                (self.panel.point(sample.x, sample.y?), sample.interval?);
            let ends = [low, high].map(|end| match self.clamped(sample.x, end).1 {
                edge if self.panel.y.span.contains(end) => End::Cap(edge),
                edge => End::Arrow(edge.clamp(middle - ARROW, middle + ARROW)),
            });
            (ends[0].height() - ends[1].height() > 2.4 * self.radius).then_some((x, ends))
        })
    }

    pub fn bars(&self) {
        self.visible_bars().for_each(|(x, ends)| bar(self.canvas, x, ends, self.dress.color));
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

/// An end of an error bar, at its height on the page.
#[derive(Clone, Copy)]
pub(super) enum End {
    Cap(f64),
    /// The interval goes on beyond the axis, as it does to 0 on a log axis.
    Arrow(f64),
}

impl End {
    fn height(self) -> f64 {
        let (Self::Cap(height) | Self::Arrow(height)) = self;
        height
    }
}

/// An error bar, from its lower end to its upper.
pub(super) fn bar(canvas: &Canvas, x: f64, ends: [End; 2], color: RGBColor) {
    let pen = Pen::solid(color, 0.9);
    canvas.line(&ends.map(|end| (x, end.height())), pen);
    for (end, back) in ends.into_iter().zip([-3.5, 3.5]) {
        match end {
            End::Cap(y) => canvas.line(&[(x - 2.5, y), (x + 2.5, y)], pen),
            End::Arrow(y) => canvas.line(&[(x - 2.2, y + back), (x, y), (x + 2.2, y + back)], pen),
        }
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
fn clip(line: &[Point], span: Span) -> Vec<Vec<Point>> {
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

/// One of `samples` for each `gap` along x, in whose order they are. One with a caveat goes first.
pub(super) fn thin(samples: &[Sample], gap: f64) -> Vec<Sample> {
    let stand_in =
        |near: &[Sample]| *near.iter().find(|sample| sample.caveat.is_some()).unwrap_or(&near[0]);
    slots(samples, gap).map(stand_in).collect()
}

/// The outline of a line through `samples`: its ends, and its lowest and highest within each `gap`.
pub(super) fn simplify(samples: &[Sample], gap: f64) -> Vec<Sample> {
    let order =
        |a: &&Sample, b: &&Sample| a.y.unwrap_or_default().total_cmp(&b.y.unwrap_or_default());
    let extremes =
        slots(samples, gap).flat_map(|near| [near.iter().min_by(order), near.iter().max_by(order)]);
    let mut kept: Vec<_> =
        extremes.chain([samples.first(), samples.last()]).flatten().copied().collect();
    kept.sort_by(|a, b| a.x.total_cmp(&b.x));
    kept.dedup_by(|a, b| (a.x, a.y) == (b.x, b.y));
    kept
}

fn slots(samples: &[Sample], gap: f64) -> impl Iterator<Item = &[Sample]> {
    let slot = move |sample: &Sample| ((sample.x - samples[0].x) / gap) as i64;
    samples.chunk_by(move |a, b| slot(a) == slot(b))
}
