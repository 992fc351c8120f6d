//! Every public item of the first release, 46f88a3, as a user's program may rely on it.
//!
//! Nothing here runs: a change that would break such a program fails to compile. These files also
//! compile against that release. Add to them after each release, and never edit a line.
#![allow(dead_code, clippy::type_complexity, clippy::extra_unused_lifetimes)]

/// Each function or constant has the type beside it.
macro_rules! has_type {
    ($($item:path: $type:ty;)*) => { $(let _: $type = $item;)* };
}

/// Each type has the traits beside it, and can cross threads and `catch_unwind`.
macro_rules! implements {
    ($($type:ty: [$($bound:tt)*];)*) => {$({
        fn check<T: crate::released_api::Portable + $($bound)*>() {}
        check::<$type>();
    })*};
}

mod boolean;
mod examples;
mod predictions;
mod queries;

use std::ffi::OsString;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;

use runner::Learners;
use runner::boolearn_core::Stream;
use runner::boolearn_core::learner::query::Outcome;
use runner::boolearn_core::oracle::Oracle;

trait Portable {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Portable for T {}

fn program(
    args: impl IntoIterator<Item = impl Into<OsString>>,
    learn: impl Fn(&mut dyn Oracle, usize, &mut Stream) -> Outcome + Send + Sync + 'static,
    name: &str,
) -> (ExitCode, impl Clone + Default + Send + Sync + Unpin + 'static) {
    let learners: Learners = Learners::default().with(name, learn);
    (runner::run(args, &learners), learners)
}
