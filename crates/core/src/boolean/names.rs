//! What the features are called.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::token::{feature_number, is_bare_name};

/// The names of features. A feature with no name of its own is called `x<i>`, from `x1`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names(pub(super) BTreeMap<usize, String>);

impl Names {
    /// The name of `feature`.
    pub fn of(&self, feature: usize) -> String {
        self.0.get(&feature).cloned().unwrap_or_else(|| format!("x{}", feature + 1))
    }

    /// The name of `feature` as a formula spells it: in double quotes where it needs them.
    pub fn spelling(&self, feature: usize) -> String {
        let name = self.of(feature);
        if is_bare_name(&name) {
            name
        } else {
            format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
        }
    }

    /// The feature called `name`. `x7` is the seventh feature, whatever else that is called.
    pub fn find(&self, name: &str) -> Option<usize> {
        let own = self
            .0
            .iter()
            .find(|(_, known)| known.nfc().eq(name.nfc()))
            .map(|(&feature, _)| feature);
        own.or_else(|| feature_number(name)?.checked_sub(1))
    }
}

/// Names the features in order, from the first.
impl FromIterator<String> for Names {
    fn from_iter<I: IntoIterator<Item = String>>(names: I) -> Self {
        Self(names.into_iter().enumerate().collect())
    }
}
