//! `kind = "lattice"`: a drawing of the lattice of vectors.

pub(crate) fn draw(_: &crate::config::Config) -> crate::Result<crate::results::Findings> {
    Err(crate::Error::input("the kind `lattice` is not built yet"))
}
