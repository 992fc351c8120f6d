//! Which columns a line figure shows, and which axes make its series and panels.

use crate::plot::options::{
    self, LEARNER, OptionError, Options, Scale, has_text, interval, numbers, tied, with_role,
};
use crate::plot::sweep::{Sweep, word};
use crate::table::{Role, Table, Value};

pub(super) const MAX_SERIES: u8 = 12;

/// The most columns that `y` may name.
const MAX_MEASURES: usize = 8;

/// How a column is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Points,
    Prediction,
    Bound,
}

/// A column to draw.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    pub column: usize,
    pub kind: Kind,
    /// The columns at the ends of its interval.
    pub interval: Option<(usize, usize)>,
    /// The column that it predicts or bounds, or else its own.
    pub subject: usize,
}

impl Trace {
    fn new(table: &Table, column: usize) -> Self {
        let kind = match table.columns[column].role {
            Role::Predicted => Kind::Prediction,
            Role::Bound => Kind::Bound,
            _ => Kind::Points,
        };
        let interval = interval(table, column);
        let of = table.columns[column].of.as_ref().filter(|_| kind != Kind::Points);
        let subject = of.and_then(|name| table.position(name)).unwrap_or(column);
        Self { column, kind, interval, subject }
    }
}

pub(in crate::plot) struct Plan<'a> {
    pub(super) options: &'a Options,
    pub(super) sweep: Sweep<'a>,
    pub(super) x: usize,
    /// The axis that changes along a line: `x`, unless that is a result.
    pub(super) along: Option<usize>,
    pub(super) traces: Vec<Trace>,
    /// The axes that make the series, and then those that follow them. Likewise for the panels.
    pub(super) series: Vec<usize>,
    pub(super) panels: Vec<usize>,
}

impl<'a> Plan<'a> {
    pub fn new(options: &'a Options, table: &'a Table) -> Result<Self, OptionError> {
        let heatmap_only =
            [("color", options.color.is_some()), ("color_scale", options.color_scale.is_some())];
        if let Some((key, _)) = heatmap_only.into_iter().find(|&(_, set)| set) {
            return Err(OptionError::new(key, format!("`{key}` needs `style = \"heatmap\"`")));
        }
        let sweep = Sweep::new(table);
        let named_x =
            options.x.as_ref().map(|name| options::column(table, "x", name)).transpose()?;
        let mut used = Vec::from_iter(named_x);
        let series = options::axes(table, "series", options.series.as_deref(), &used)?;
        used.extend(series.iter().flatten());
        let panels = options::axes(table, "panels", options.panels.as_deref(), &used)?;
        used.extend(panels.iter().flatten());

        let along = named_x.filter(|&x| table.columns[x].role == Role::Axis).or_else(|| {
            let unused = with_role(table, Role::Axis).find(|axis| !used.contains(axis));
            sweep.free(&used).first().copied().or(unused)
        });
        let x =
            named_x.or(along).ok_or_else(|| OptionError::new("x", "no axis is left for `x`"))?;
        used.extend(along);
        check_scale(options, table, x)?;

        let mut free = sweep.free(&used);
        used.extend(&free);
        if series.is_none() {
            // Learners are there to be compared, so they share a panel.
            free.sort_by_key(|&axis| table.columns[axis].name != LEARNER);
        }
        let to_panels = match (&series, &panels) {
            (Some(_), _) => 0,
            (None, Some(_)) => free.len(),
            (None, None) => free.len().min(1),
        };
        let mut panels = [panels.unwrap_or_default(), free.split_off(to_panels)].concat();
        let mut series = [series.unwrap_or_default(), free].concat();
        for axes in [&mut series, &mut panels] {
            let followers = sweep.followers(axes, &used);
            used.extend(&followers);
            axes.extend(followers);
        }
        let lines = [&series[..], &panels].concat();
        let traces = traces(options, table, |column| sweep.changes_within(column, &lines))?;
        Ok(Self { options, sweep, x, along, traces, series, panels })
    }

    /// Whether the series of `row` shows its intervals.
    pub(super) fn has_bars(&self, row: usize) -> bool {
        let row = &self.sweep.table.rows[row];
        let named = |bars: &Vec<_>| self.series.iter().any(|&axis| bars.contains(&row[axis]));
        self.options.bars.as_ref().is_none_or(named)
    }

    /// Refuses a value of `bars` that no series has.
    pub fn check_bars(&self) -> Result<(), OptionError> {
        let rows = &self.sweep.table.rows;
        let known =
            |bar: &Value| rows.iter().any(|row| self.series.iter().any(|&axis| row[axis] == *bar));
        let Some(bar) = self.options.bars.iter().flatten().find(|bar| !known(bar)) else {
            return Ok(());
        };
        let advice = if self.series.is_empty() {
            "the figure has one series, whose bars `bars = []` hides".to_owned()
        } else {
            let shown = self.sweep.groups(&self.series, MAX_SERIES).first_rows;
            let names: Vec<_> =
                shown.iter().map(|&row| self.sweep.describe(&self.series, row)).collect();
            format!("the series are {}", names.join("; "))
        };
        Err(OptionError::new("bars", format!("no series has the value {}: {advice}", word(bar))))
    }
}

fn check_scale(options: &Options, table: &Table, x: usize) -> Result<(), OptionError> {
    let column = &table.columns[x];
    let cause = match options.x_scale {
        Some(Scale::Log) if has_text(table, x) => "holds text",
        Some(Scale::Log) if column.role == Role::Axis && numbers(table, x).all(|x| x <= 0.0) => {
            "has no value above 0"
        }
        _ => return Ok(()),
    };
    Err(OptionError::new("x_scale", format!("`{}` {cause}, so it has no log scale", column.name)))
}

/// The columns that `y` names, each with its predictions.
fn traces(
    options: &Options,
    table: &Table,
    changes: impl Fn(usize) -> bool,
) -> Result<Vec<Trace>, OptionError> {
    if options.y.len() > MAX_MEASURES {
        return Err(OptionError::new(
            "y",
            format!("a figure shows at most {MAX_MEASURES} columns"),
        ));
    }
    let named = options.y.iter().map(|name| options::column(table, "y", name));
    let mut named = named.collect::<Result<Vec<_>, _>>()?;
    if named.is_empty() {
        named.push(options::main_result(table, "y", changes)?);
    }
    let mut traces: Vec<Trace> = Vec::new();
    for measure in named {
        if has_text(table, measure) {
            let name = &table.columns[measure].name;
            return Err(OptionError::new(
                "y",
                format!("`{name}` holds text, and `y` needs numbers"),
            ));
        }
        for column in [measure].into_iter().chain(tied(table, Role::Predicted, measure)) {
            if traces.iter().all(|trace| trace.column != column) {
                traces.push(Trace::new(table, column));
            }
        }
    }
    Ok(traces)
}
