//! The settings of one cell.

use std::slice;

use boolearn_core::boolean::NamedFormula;

use super::axis::Axis;
use super::document::Config;
use super::item::{Data, Item};
use crate::{Diagnostic, Result};

/// One cell's view of a config. It makes no difference whether a key is swept.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub(super) config: &'a Config,
    pub(super) axes: &'a [Axis<'a>],
    pub(super) cell: usize,
}

impl<'a> Settings<'a> {
    pub fn config(&self) -> &'a Config {
        self.config
    }

    /// All values of an inner axis, and the one value of any other key. Empty if it is not set.
    pub fn all(&self, key: &str) -> &'a [Item] {
        match self.axes.iter().find(|axis| axis.key() == key) {
            Some(axis) => axis.values_of(self.cell),
            None => self.config().get(key).map_or(&[], slice::from_ref),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Item> {
        self.all(key).first()
    }

    /// The value of a key that has no default.
    pub fn require(&self, key: &str) -> Result<&'a Item> {
        Ok(self.get(key).ok_or_else(|| self.config.root().lacks(key))?)
    }

    /// The value of `key`, or else `default`, which then counts among the resolved settings.
    pub fn or(&self, key: &'static str, default: impl Into<Data>) -> Item {
        self.get(key).cloned().unwrap_or_else(|| self.config.take_default(key, default.into()))
    }

    /// The one of `keys` that is set, if any. They exclude one another.
    pub fn one_of(&self, keys: &[&str]) -> Result<Option<&'a Item>> {
        let mut set = keys.iter().filter_map(|key| self.get(key));
        match (set.next(), set.next()) {
            (Some(first), Some(second)) => {
                let message = format!("`{}` and `{}` exclude each other", first.key, second.key);
                Err(second.key_error(message).into())
            }
            (only, _) => Ok(only),
        }
    }

    /// The formula that `item` gives, which is a `target` or a `target_file`.
    pub fn target(&self, item: &Item) -> Result<NamedFormula> {
        match &*item.key {
            "target_file" => self.config().file(item)?.target_file(),
            _ => item.formula(),
        }
    }

    /// Whether `key` differs between cells.
    pub fn varies(&self, key: &str) -> bool {
        self.axes.iter().any(|axis| axis.varies() && axis.key() == key)
    }

    /// Fails if one of `keys` is set, since it would have no effect: `reason` says why.
    pub fn forbid(&self, keys: &[&str], reason: &str) -> Result<()> {
        match keys.iter().find_map(|key| self.get(key)) {
            Some(item) => Err(item.key_error(format!("`{}` has no use {reason}", item.key)).into()),
            None => Ok(()),
        }
    }

    /// An error that belongs to no single line.
    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        self.config.root().error(message)
    }

    /// What tells this cell from the others, as in "m = 5, k = 2".
    pub fn describe(&self) -> String {
        let values = self
            .axes
            .iter()
            .filter(|axis| axis.varies())
            .flat_map(|axis| axis.values_of(self.cell));
        Vec::from_iter(values.map(|item| format!("{} = {}", item.key, item.to_value()))).join(", ")
    }
}
