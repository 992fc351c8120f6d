//! Vectors and formulas, as a config spells them.

use boolearn_core::boolean::{Formula, Names, Point};
use boolearn_core::monotone::MonotoneDnf;

use crate::Result;
use crate::config::Item;

/// One more would put 35 vectors side by side.
pub(super) const MAX_VARIABLES: usize = 6;

/// A vector as the paper writes it, with x1 first.
pub(super) fn vector(item: &Item, variables: usize) -> Result<Point> {
    let bits = item.word()?;
    if bits.len() == variables && bits.chars().all(|bit| "01".contains(bit)) {
        return Ok(bits.chars().map(|bit| bit == '1').collect());
    }
    let message = format!("a vector needs one 0 or 1 for each of the {variables} variables");
    Err(item.error(message).into())
}

/// `dnf` as a config would spell it.
pub(super) fn spell(dnf: &MonotoneDnf, names: &Names) -> String {
    let mut terms: Vec<Vec<usize>> = dnf.terms().map(|term| term.ones().collect()).collect();
    terms.sort();
    let terms = terms.into_iter().map(|term| Formula::all(term.into_iter().map(Formula::Feature)));
    Formula::any(terms).display(names).to_string()
}
