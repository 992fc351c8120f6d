//! `kind = "queries"`: the cost of learning a monotone DNF.

use super::Work;
use crate::Result;
use crate::config::Config;

/// The learners that a config may name.
#[derive(Clone, Default)]
pub struct Learners {}

pub(super) fn prepare<'a>(_: &'a Config, _: &Learners) -> Result<Work<'a>> {
    Err(crate::Error::input("the kind `queries` is not built yet"))
}
