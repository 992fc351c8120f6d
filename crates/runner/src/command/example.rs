//! `boolearn example`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> crate::Result<()> {
    Err(crate::Error::input("`example` is not built yet"))
}
