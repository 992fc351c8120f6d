//! Ranges under `[sweep]`, such as `{ from = 0, to = 0.9, step = 0.1 }`.

use dashu_ratio::RBig;

use super::item::{Data, Item, RANGE_KEYS};
use crate::Result;

/// The most points of one range.
const MAX_POINTS: usize = 1_000_000;

/// The values of `range`, its end included.
pub(super) fn values(range: &Item) -> Result<Vec<Item>> {
    range.allow_keys(RANGE_KEYS)?;
    let (from, to) = (range.require("from")?, range.require("to")?);
    let whole_ends = from.number()?.fract() == 0.0 && to.number()?.fract() == 0.0;
    let numbers = match (range.get("step"), range.get("log")) {
        (Some(_), Some(log)) => {
            return Err(log.key_error("a range takes `step` or `log`, not both").into());
        }
        (None, Some(log)) => geometric(from, to, log.count(2..=MAX_POINTS)?, whole_ends)?,
        (Some(step), None) => arithmetic(range, from, to, step)?,
        (None, None) if whole_ends => arithmetic(range, from, to, &range.with(1.into()))?,
        (None, None) => return Err(range.error("a range of decimals needs a `step`").into()),
    };
    Ok(numbers.into_iter().map(|number| range.with(Data::from(number))).collect())
}

/// Steps are exact, so that the third tenth is 0.3 and the last one is not lost.
fn arithmetic(range: &Item, from: &Item, to: &Item, step: &Item) -> Result<Vec<f64>> {
    let (from, to, stride) = (decimal(from)?, decimal(to)?, decimal(step)?);
    if stride.is_zero() {
        return Err(step.error("the `step` of a range cannot be 0").into());
    }
    let steps = (to - &from) / &stride;
    if steps < RBig::ZERO {
        return Err(range.error("the range is empty: its steps lead away from `to`").into());
    }
    let points = steps.floor() + 1u8;
    let Some(points) = usize::try_from(&points).ok().filter(|points| *points <= MAX_POINTS) else {
        let message = format!("the range has {points} points, past the limit of {MAX_POINTS}");
        return Err(range.error(message).into());
    };
    Ok((0..points).map(|i| (&from + &stride * RBig::from(i)).to_f64().value()).collect())
}

fn decimal(item: &Item) -> Result<RBig> {
    let shortest = format!("{:e}", item.number()?);
    Ok(RBig::from_str_decimal(&shortest).map_err(|error| item.error(error))?)
}

fn geometric(from: &Item, to: &Item, points: usize, whole: bool) -> Result<Vec<f64>> {
    let ends = [from.number()?, to.number()?];
    let (from, to) = (logarithm(from)?, logarithm(to)?);
    let point = |i: usize| {
        let number = libm::exp(from + (to - from) * i as f64 / (points - 1) as f64);
        // Twelve digits turn 0.09999999999999998 back into 0.1.
        if whole { number.round() } else { format!("{number:.11e}").parse().unwrap_or(number) }
    };
    Ok([ends[0]].into_iter().chain((1..points - 1).map(point)).chain([ends[1]]).collect())
}

fn logarithm(end: &Item) -> Result<f64> {
    match end.number()? {
        number if number > 0.0 => Ok(libm::log(number)),
        _ => Err(end.error("the ends of a `log` range must be above 0").into()),
    }
}
