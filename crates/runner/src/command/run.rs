//! `boolearn run`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> crate::Result<()> {
    Err(crate::Error::input("`run` is not built yet"))
}
