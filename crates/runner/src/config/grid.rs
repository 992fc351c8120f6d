//! The axes under `[sweep]`, and the cells of their product.

use std::collections::{BTreeMap, BTreeSet};

use boolearn_core::Probability;

use super::{Config, Data, FRAME_KEYS, Item, Settings, range};
use crate::Result;

const MAX_CELLS: usize = 1_000_000;
const MAX_ROWS: usize = 5_000_000;

/// The cells of a sweep. Axes that are written later change faster.
pub(crate) struct Grid<'a> {
    pub(super) config: &'a Config,
    pub(super) axes: Vec<Axis<'a>>,
    cells: usize,
}

pub(super) struct Axis<'a> {
    pub written: &'a Item,
    pub values: Vec<Item>,
    /// How many cells pass before the value changes. `None` if each cell has all the values.
    pub stride: Option<usize>,
}

impl<'a> Grid<'a> {
    /// The sweep of `config`, for a kind whose settings are `keys`. One trial covers the whole
    /// of an `inner` axis, so that does not multiply the cells.
    pub fn new(config: &'a Config, keys: &[&str], inner: &[&str]) -> Result<Self> {
        config.root.allow_keys(&[keys, FRAME_KEYS].concat())?;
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
            if is_paired || !inner.contains(&&*axis.written.key) {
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
        Settings { grid: self, cell }
    }

    /// The keys under `[sweep]`.
    pub fn swept(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(|axis| &*axis.written.key)
    }

    /// The keys whose values differ between cells.
    pub fn varying(&self) -> impl Iterator<Item = &str> {
        let varies = |axis: &&Axis| axis.stride.is_some() && axis.values.len() > 1;
        self.axes.iter().filter(varies).map(|axis| &*axis.written.key)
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
        let values = if range::is_range(written) {
            range::values(written)?
        } else {
            listed_values(written)?
        };
        if values.is_empty() {
            return Err(written.error(format!("the list of `{}` is empty", written.key)).into());
        }
        // Refuse before listing still more ranges.
        listed += values.len();
        if listed > 3 * MAX_CELLS {
            return Err(too_large(written));
        }
        axes.push(Axis { written, values, stride: None });
    }
    Ok(axes)
}

/// The values of a list. Those that mean the same are spelt the same, as 0.5 and "1/2" are.
fn listed_values(written: &Item) -> Result<Vec<Item>> {
    let mut by_meaning: BTreeMap<String, &Item> = BTreeMap::new();
    let mut values = Vec::new();
    for value in written.list() {
        let meaning = match &value.data {
            Data::List(_) => {
                return Err(value.error("an axis is a list of single values, not of lists").into());
            }
            Data::Number(text) | Data::Text(text) => text.parse::<Probability>().ok(),
            _ => None,
        };
        let shown =
            meaning.as_ref().map_or_else(|| value.to_value().to_string(), |p| p.to_string());
        let first = *by_meaning.entry(shown).or_insert(value);
        if meaning.is_none() && first.data != value.data && value.number().is_err() {
            let message = format!("two values would both be {} in the results", value.to_toml());
            let help =
                "results keep only the name of a file whose path is absolute: use relative paths";
            return Err(value.error(message).help(help).into());
        }
        values.push(first.clone());
    }
    Ok(values)
}

/// The positions of the axes that advance together.
fn paired(config: &Config, axes: &[Axis]) -> Result<Vec<usize>> {
    let mut positions: Vec<usize> = Vec::new();
    for name in config.get("paired").map_or(&[][..], Item::list) {
        let key = name.text()?;
        let Some(position) = axes.iter().position(|axis| *axis.written.key == *key) else {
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
