//! Compiles a loop for several sets of vector instructions, and runs the best that the processor has.
//!
//! Only what is inlined gains, so the closure and all that it calls are marked `#[inline(always)]`.
//! Every path gives the same result.

use std::sync::LazyLock;

use multiversion::multiversion;

/// The widest instructions that may be used, if the processor has them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Limit {
    #[cfg(test)]
    Baseline,
    Avx2,
    Avx512,
}

/// Runs `work` with AVX-512 or less.
#[inline(always)]
pub(super) fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    if limit() < Limit::Avx512 { with_avx2(work) } else { avx512(work) }
}

/// Runs `work` with AVX2 or less.
#[inline(always)]
pub(super) fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(test)]
    if limit() == Limit::Baseline {
        return work();
    }
    avx2(work)
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn avx512<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}

#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn avx2<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}

/// The variable lets a benchmark measure both paths on one machine.
fn limit() -> Limit {
    static LIMIT: LazyLock<Limit> = LazyLock::new(|| {
        std::env::var_os("BOOLEARN_NO_AVX512").map_or(Limit::Avx512, |_| Limit::Avx2)
    });
    #[cfg(test)]
    if let Some(limit) = TESTED.get() {
        return limit;
    }
    *LIMIT
}

#[cfg(test)]
thread_local!(static TESTED: std::cell::Cell<Option<Limit>> = const { std::cell::Cell::new(None) });

/// The result of `work`, which must be the same on every path that this processor has.
#[cfg(test)]
#[track_caller]
pub(super) fn on_every_path<R: PartialEq + std::fmt::Debug>(mut work: impl FnMut() -> R) -> R {
    let [baseline, avx2, avx512] = [Limit::Baseline, Limit::Avx2, Limit::Avx512].map(|limit| {
        TESTED.set(Some(limit));
        work()
    });
    TESTED.set(None);
    assert_eq!(avx2, baseline, "AVX2 differs");
    assert_eq!(avx512, baseline, "AVX-512 differs");
    baseline
}
