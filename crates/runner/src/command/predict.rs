//! `boolearn predict`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> crate::Result<()> {
    Err(crate::Error::input("`predict` is not built yet"))
}
