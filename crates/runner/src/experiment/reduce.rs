//! `kind = "reduce"`: how often Reduce stops short.

pub(super) fn prepare(_: &crate::config::Config) -> crate::Result<super::Work<'_>> {
    Err(crate::Error::input("the kind `reduce` is not built yet"))
}
