//! The axes under `[sweep]`, and the cells of their product.

use std::collections::BTreeSet;

use super::axis::Axis;
use super::document::Config;
use super::item::Item;
use super::settings::Settings;
use crate::Result;

/// The keys that every kind has, and that cannot be swept.
const FRAME_KEYS: &[&str] = &["kind", "title", "plot", "sweep", "paired"];
const MAX_CELLS: usize = 1_000_000;
const MAX_ROWS: usize = 5_000_000;

/// The cells of a sweep. Axes that are written later change faster.
pub(crate) struct Grid<'a> {
    config: &'a Config,
    axes: Vec<Axis<'a>>,
    cells: usize,
}

impl<'a> Grid<'a> {
    /// The sweep of `config`, for a kind whose settings are `keys`. One trial covers the whole
    /// of an `inner` axis, so that does not multiply the cells.
    pub fn new(config: &'a Config, keys: &[&str], inner: &[&str]) -> Result<Self> {
        config.root().allow_keys(&[keys, FRAME_KEYS].concat())?;
        let mut axes = read_axes(config, keys)?;
        let paired = paired(config, &axes)?;
        let (mut cells, mut rows) = (1usize, 1usize);
        let mut paired_stride = None;
        for (position, axis) in axes.iter_mut().enumerate().rev() {
            let is_paired = paired.contains(&position);
            if is_paired && paired_stride.is_some() {
                axis.stride = paired_stride;
                continue;
            }
            if is_paired {
                paired_stride = Some(cells);
            } else {
                let mut seen = BTreeSet::new();
                axis.values.retain(|value| seen.insert(format!("{:?}", value.data)));
            }
            rows = rows.saturating_mul(axis.values.len());
            if is_paired || !inner.contains(&axis.key()) {
                axis.stride = Some(cells);
                cells = cells.saturating_mul(axis.values.len());
            }
            if cells > MAX_CELLS || rows > MAX_ROWS {
                return Err(too_large(axis.written));
            }
        }
        Ok(Self { config, axes, cells })
    }

    /// The settings of each cell.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Settings<'_>> {
        (0..self.cells).map(|cell| self.cell(cell))
    }

    pub fn cell(&self, cell: usize) -> Settings<'_> {
        Settings { config: self.config, axes: &self.axes, cell }
    }

    /// The keys under `[sweep]`.
    pub fn swept(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(Axis::key)
    }
}

fn too_large(axis: &Item) -> crate::Error {
    let limits = format!("the limit of {MAX_CELLS} cells and {MAX_ROWS} rows");
    axis.error(format!("the sweep is too large: this axis takes it past {limits}")).into()
}

fn read_axes<'a>(config: &'a Config, keys: &[&str]) -> Result<Vec<Axis<'a>>> {
    let Some(sweep) = config.get("sweep") else { return Ok(Vec::new()) };
    if let Some(misplaced) = FRAME_KEYS.iter().find_map(|key| sweep.get(key)) {
        let message = format!("`{}` cannot be swept", misplaced.key);
        return Err(misplaced.key_error(message).help("move it above `[sweep]`").into());
    }
    sweep.allow_keys(keys)?;
    let mut axes = Vec::new();
    let mut listed = 0;
    for written in sweep.entries()? {
        if config.get(&written.key).is_some() {
            let message = format!("`{}` is set both at the top and under `[sweep]`", written.key);
            return Err(written.key_error(message).into());
        }
        let axis = Axis::read(written)?;
        // Refuse before listing still more ranges.
        listed += axis.values.len();
        if listed > 3 * MAX_CELLS {
            return Err(too_large(written));
        }
        axes.push(axis);
    }
    Ok(axes)
}

/// The positions of the axes that advance together.
fn paired(config: &Config, axes: &[Axis]) -> Result<Vec<usize>> {
    let mut positions: Vec<usize> = Vec::new();
    for name in config.get("paired").map_or(&[][..], Item::list) {
        let key = name.text()?;
        let Some(position) = axes.iter().position(|axis| axis.key() == key) else {
            return Err(name
                .error(format!("`paired` names `{key}`, which is not under `[sweep]`"))
                .into());
        };
        let (first, axis) = (&axes[*positions.first().unwrap_or(&position)], &axes[position]);
        if first.values.len() != axis.values.len() {
            let lengths =
                [first, axis].map(|a| format!("`{}` has {}", a.written.key, a.values.len()));
            let message =
                format!("paired axes need equal lengths, but {}", lengths.join(" values and "));
            return Err(axis.written.error(message).into());
        }
        positions.push(position);
    }
    Ok(positions)
}
