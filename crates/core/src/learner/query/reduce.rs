//! Walking down from a positive vector towards a term of the target.

use crate::boolean::Point;
use crate::monotone::{MonotoneDnf, proper_descendants};
use crate::oracle::{Answer, Membership, Stop};

/// Reduce (Angluin and Slonim, §3): a positive vector below the positive `v`, none of whose
/// proper descendants within `depth` levels gets a "yes".
pub fn reduce(oracle: &mut dyn Membership, mut v: Point, depth: usize) -> Result<Point, Stop> {
    // The paper's tail recursion is this loop.
    'reduce: loop {
        for y in proper_descendants(&v, depth) {
            if oracle.membership(&y)? == Answer::Yes {
                v = y;
                continue 'reduce;
            }
        }
        return Ok(v);
    }
}

/// Reduce1 (§4): [`reduce`], which also adds to `q` each vector that gets "I don't know".
pub fn reduce1(
    oracle: &mut dyn Membership,
    mut v: Point,
    depth: usize,
    q: &mut MonotoneDnf,
) -> Result<Point, Stop> {
    'reduce: loop {
        for y in proper_descendants(&v, depth) {
            // The paper's lines 4 and 7 are one query.
            match oracle.membership(&y)? {
                Answer::Unknown => q.insert(y)?,
                Answer::Yes => {
                    v = y;
                    continue 'reduce;
                }
                Answer::No => {}
            }
        }
        return Ok(v);
    }
}
