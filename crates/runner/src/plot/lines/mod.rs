//! `style = "lines"`: observed points against predicted lines.

mod curves;
mod dress;
mod marks;
mod notes;
mod plan;

use curves::{Abscissa, Curve, Curves, Sample};
use marks::Marks;
use plan::Kind;
pub(super) use plan::Plan;

use super::axis::Axis;
use super::canvas::Canvas;

use super::layout::Layout;
use super::options::label;
use super::page::{Page, WIDTH};
use super::panels::{Grid, Panel, Rules};
use crate::Result;

const MAX_SERIES: usize = 12;

/// About how many markers, and how many points of lines, a whole figure may have.
const MAX_MARKERS: usize = 2400;
const MAX_VERTICES: usize = 12_000;

pub(super) fn draw(title: &str, plan: &Plan) -> Result<String> {
    let figure = Curves::new(plan);
    let sweep = &plan.sweep;

    let single = |axes: &[usize], count: usize| if count > 1 { axes.to_vec() } else { Vec::new() };
    let named =
        [vec![plan.x], single(&plan.series, figure.series.len()), plan.panels.clone()].concat();
    let mut page = Page::new(title, &sweep.constants(&named), WIDTH);

    let mut grid = Grid::new(Layout::new(sweep, &plan.panels, &figure.panels), &y_label(plan));
    if let Abscissa::Names(_) = figure.x {
        grid.rules = Rules::BetweenNames;
    }
    let span = figure.y_span().padded(10.0 / grid.height());
    let y = Axis::numeric(figure.y_scale, span, false, |axis| axis.fits_upright(grid.height()));
    let x = figure.x.axis(plan, grid.width(&y));
    let x_label = label(sweep.table, plan.x, plan.options.x_label.as_ref());
    let panels = grid.draw(&mut page, &x, &x_label, &y);

    let marks = |curve: &Curve| marks(&figure, curve, &page.canvas, &panels[curve.panel]);
    let mut marks: Vec<_> = figure.curves.iter().map(marks).collect();
    let radius = marks.iter().map(|marks| marks.radius).fold(marks::RADIUS, f64::min);
    marks.iter_mut().for_each(|marks| marks.radius = radius);
    for layer in [Marks::band, Marks::line, Marks::bars, Marks::markers] {
        marks.iter().for_each(layer);
    }
    let mut notes = sweep.unseen(&named, &Vec::from_iter(plan.along));
    notes.extend(notes::omissions(plan, &figure, y.span, &marks));

    page.legend(&figure.series_legend(plan));
    page.legend(&figure.trace_legend(plan, span.length() / grid.height()));
    page.captions(&plan.options.captions);
    page.finish(&notes)
}

/// The user's label, or those of the quantities drawn.
fn y_label(plan: &Plan) -> String {
    let mut labels = Vec::new();
    for trace in plan.traces.iter().filter(|trace| trace.kind != Kind::Bound) {
        let label = plan.sweep.table.columns[trace.subject].label.as_str();
        if !labels.contains(&label) {
            labels.push(label);
        }
    }
    let first =
        plan.traces.first().map(|trace| plan.sweep.table.columns[trace.subject].label.clone());
    let own = if labels.len() > 1 { Some(labels.join("; ")) } else { first };
    plan.options.y_label.clone().or(own).unwrap_or_default()
}

/// What is drawn of `curve`, within the figure's share of markers and vertices.
fn marks<'a>(figure: &Curves, curve: &Curve, canvas: &'a Canvas, panel: &'a Panel) -> Marks<'a> {
    let dress = figure.dress(curve.series, curve.trace);
    let length = panel.x.span.length();
    let mut samples = curve.samples.clone();
    let mut runs: Vec<Vec<Sample>>;
    if let Abscissa::Names(_) = figure.x {
        // Series stand side by side under each name, and no line joins the names.
        let count = figure.series.len() as f64;
        let step = (0.7 / count).min(20.0 * length / panel.width);
        let shift = curve.series.map_or(0.0, |series| (series as f64 - (count - 1.0) / 2.0) * step);
        samples.iter_mut().for_each(|sample| sample.x += shift);
        samples.retain(|sample| sample.y.is_some());
        runs = samples.iter().map(|&sample| vec![sample]).collect();
    } else {
        let most = (MAX_VERTICES / figure.curves.len()).min(2 * panel.width as usize);
        if samples.len() > most {
            samples.retain(|sample| sample.y.is_some());
            runs = vec![marks::simplify(&samples, 2.0 * length / most as f64)];
        } else {
            runs = samples.split(|sample| sample.y.is_none()).map(<[_]>::to_vec).collect();
            runs.retain(|run| !run.is_empty());
            samples.retain(|sample| sample.y.is_some());
        }
    }
    let most = (MAX_MARKERS / figure.curves.len()).clamp(4, (panel.width / 4.5) as usize);
    let points = match dress.marker {
        None => Vec::new(),
        Some(_) if samples.len() > most => marks::thin(&samples, 1.5 * length / most as f64),
        Some(_) => samples,
    };
    let radius = (panel.width / points.len().max(1) as f64 / 5.0).clamp(2.2, marks::RADIUS);
    Marks { canvas, panel, dress, runs, points, radius }
}
