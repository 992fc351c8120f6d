//! The exact error, found for one kind of test example at a time.
//!
//! The paper sums over all sets of clauses of I₀. But a test example can only be rejected by the
//! clauses that it falsifies, and only the longest of those matter: a training example that kills
//! a clause kills every part of it. That leaves a far shorter sum for each example, and examples
//! that differ only by interchangeable features have the same one.

mod binned;
mod cost;
mod hypergraphs;
mod kinds;
mod listing;
mod product;
mod relabel;
mod units;

use std::sync::OnceLock;

use dashu_ratio::RBig;

use self::binned::Binned;
use self::cost::too_long;
use self::listing::Listing;
use self::product::Product;
use self::units::UnitSets;
use crate::closed_form::ClosedForm;
use crate::error::Refusal;
use crate::fraction::ratio;
use crate::model::ByClass;
use crate::reduced::Reduced;
use crate::search::ErrorParts;
use crate::setting::{ClassShares, Setting};

/// The most bits in the denominator of an example's chance.
const MAX_BITS: f64 = (1 << 20) as f64;
/// A closed form that takes at most so many steps is preferred to a [`Product`], and to [`Binned`]
/// values: it is right to the last digit, and they nearly.
const BEFORE_PRODUCT: f64 = 1e6;
const BEFORE_BINS: f64 = 3e8;
const PLANNED: &str = "the plan has made this sum before";

/// What the exact plans of one setting find once.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExactCache {
    form: OnceLock<ByClass<ClosedForm>>,
    binned: OnceLock<Binned>,
}

/// An exact prediction that is known to be within the limits.
pub(crate) struct ExactPlan<'a> {
    setting: &'a Setting,
    cache: &'a ExactCache,
    /// Whether the values come from the closed form, not from a [`Product`] or from bins.
    listed: bool,
    /// Whether the closed form is within the limits too.
    listable: bool,
}

impl<'a> ExactPlan<'a> {
    /// Refuses if the values at `ns`, or a search if there are none, take over `limit` steps.
    pub fn plan(
        setting: &'a Setting,
        cache: &'a ExactCache,
        ns: &[u64],
        limit: f64,
    ) -> Result<Self, Refusal> {
        let reduced = setting.reduced();
        if reduced.bits() + reduced.pinned_bits() > MAX_BITS || !reduced.core.positive.has_room() {
            return Err(Refusal("its fractions would be too long".to_owned()));
        }
        let (listing, unlisted, preferred) = if reduced.space.k == 1 {
            let core = reduced.core_only();
            let core = match UnitSets::new(&core)? {
                Some(sets) => sets.cost()?,
                None => Listing::new(&core, setting.erring())?.cost(limit)?,
            };
            let product = Product::steps(reduced, core, setting.trained_chance(), ns);
            (product::expansion_cost(reduced, core).with_values(ns), product, BEFORE_PRODUCT)
        } else {
            let listing = Listing::new(reduced, setting.erring())?;
            let listed = listing.cost(limit).map_or(f64::INFINITY, |cost| cost.with_values(ns));
            // Bins would move predictions without noise from one method to another, and those keep
            // their bytes between versions.
            let binned =
                (!setting.noise.is_zero()).then(|| Binned::steps(&listing, ns, limit).ok());
            (listed, binned.flatten().unwrap_or(f64::INFINITY), BEFORE_BINS)
        };
        if listing.min(unlisted) > limit {
            return Err(too_long(limit));
        }
        let listed = listing <= unlisted.max(preferred);
        Ok(Self { setting, cache, listed, listable: listing <= limit.min(unlisted.max(2e9)) })
    }

    /// The error, as a function of n.
    pub fn errors(&self) -> Box<dyn ErrorParts + 'a> {
        if self.listed {
            return Box::new(self.form());
        }
        let reduced = self.setting.reduced();
        if reduced.space.k > 1 {
            return Box::new(self.cache.binned.get_or_init(|| {
                let listing = Listing::new(reduced, self.setting.erring()).expect(PLANNED);
                Binned::new(
                    &listing,
                    reduced.space.k,
                    &self.setting.shares(&self.positive_chance()),
                )
            }));
        }
        let (core, shares) = self.of_positives(self.accepted(&reduced.core_only()));
        let positives = self.positive_chance() * &shares.tested.positive;
        let [positives, trained] = [positives, shares.trained].map(|x| x.to_f64().value());
        Box::new(Product::new(reduced, core, positives, trained))
    }

    /// The closed form, unless it is too long to list.
    pub fn closed_form(&self) -> Option<ByClass<ClosedForm>> {
        (self.listed || self.listable).then(|| self.form().clone())
    }

    fn form(&self) -> &'a ByClass<ClosedForm> {
        self.cache.form.get_or_init(|| self.list())
    }

    fn list(&self) -> ByClass<ClosedForm> {
        let reduced = self.setting.reduced();
        let accepted = if reduced.space.k == 1 {
            let free = product::expansion(reduced);
            self.accepted(&reduced.core_only()).map(|core| core.times(&free))
        } else {
            self.accepted(reduced)
        };
        let (errors, shares) = self.of_positives(accepted);
        errors.map(|form| form.diluted(&shares.trained))
    }

    fn accepted(&self, reduced: &Reduced) -> ByClass<ClosedForm> {
        let erring = self.setting.erring();
        match UnitSets::new(reduced).expect(PLANNED) {
            Some(sets) => sets.accepted(erring),
            None => Listing::new(reduced, erring).expect(PLANNED).accepted(),
        }
    }

    /// Turns the chances of acceptance into the errors after n positive training examples.
    fn of_positives(&self, accepted: ByClass<ClosedForm>) -> (ByClass<ClosedForm>, ClassShares) {
        let (pinned, positive) = (self.setting.reduced().pinned_chance(), self.positive_chance());
        let shares = self.setting.shares(&positive);
        let ByClass { positive: factor, negative: negative_factor } = &shares.tested;
        let all = ClosedForm::constant(&(positive * factor));
        let errors = ByClass {
            positive: ClosedForm::sum([accepted.positive.scaled(&-(&pinned * factor)), all]),
            negative: accepted.negative.scaled(&(pinned * negative_factor)),
        };
        (errors, shares)
    }

    /// P.
    fn positive_chance(&self) -> RBig {
        let reduced = self.setting.reduced();
        ratio(reduced.core.positive.mass(&[]), reduced.whole()) * reduced.pinned_chance()
    }
}
