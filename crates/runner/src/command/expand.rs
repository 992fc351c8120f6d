//! `boolearn expand`.

use avgcase::Expansion;
use boolearn_core::boolean::{Formula, Literal, Names};
use boolearn_core::examples::Independent;
use dashu_ratio::RBig;
use serde_json::json;

use super::target::{Target, feature, rounded};
use crate::{Error, Result, console};

/// A longer fraction is shown as a decimal only.
const LONGEST_FRACTION: usize = 40;

/// Show a formula's disjoint sets and its probability
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boolearn expand 'a & (b | c) & (b | d | e)'
  boolearn expand 'a & (b | c)' -p 0.9,0.3,0.6 --subscript '!b'
  boolearn expand --target-file cut-sets.txt -p 0.01")]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
    /// Also show the chance that a positive example has these literals, as in 'b,!c'
    #[arg(long, value_name = "LITERALS", value_delimiter = ',')]
    subscript: Vec<String>,
    /// List at most this many sets, and only count the rest
    #[arg(long, value_name = "SETS", default_value_t = 50)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    limit: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The paper's P with a subscript.
struct Subscripted {
    literals: String,
    /// The chance that an example is positive and has the literals.
    joint: RBig,
    /// The chance that a positive example has them.
    conditional: RBig,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (source, names) = args.target.source(None)?;
    let probability = avgcase::probability(&source).map_err(Error::failed)?;
    let subscripted = subscripted(&args.subscript, &source, &names, &probability)?;
    let expansion = Expansion::new(&source, true);
    let count = expansion.count();
    let sets = expansion.sets().take(args.limit as usize).map(|set| {
        (conjunction(&set).display(&names).to_string(), avgcase::set_probability(&set, &source))
    });
    let sets: Vec<(String, RBig)> = sets.collect();

    if args.json {
        let number = |value: &RBig| value.to_f64().value();
        let listed =
            sets.iter().map(|(set, size)| json!({"set": set, "probability": number(size)}));
        return console::print_json(&json!({
            "probability": number(&probability),
            "fraction": probability.to_string(),
            "set_count": match u64::try_from(&count) {
                Ok(count) => json!(count),
                Err(_) => json!(count.to_f64().value()),
            },
            "sets": listed.collect::<Vec<_>>(),
            "subscripted": subscripted.map(|p| {
                json!({"joint": number(&p.joint), "conditional": number(&p.conditional)})
            }),
        }));
    }

    let origin = if expansion.is_symbolic() { "" } else { ", from the decision diagram" };
    console::print(format_args!("{}{origin}", console::counted(&count, "disjoint set")))?;
    let sizes: Vec<String> = sets.iter().map(|(_, size)| decimal(size)).collect();
    let width = sizes.iter().map(String::len).max().unwrap_or(0);
    for ((set, _), size) in sets.iter().zip(sizes) {
        console::print(format_args!("  {size:width$}  {set}"))?;
    }
    let rest = count - sets.len();
    if !rest.is_zero() {
        console::print(format_args!("  and {rest} more (--limit lists them)"))?;
    }
    console::print(format_args!("P = {}", exactly(&probability)))?;
    if let Some(Subscripted { literals, joint, conditional }) = subscripted {
        console::print(format_args!("P(positive and {literals}) = {}", exactly(&joint)))?;
        console::print(format_args!("P({literals}, given positive) = {}", exactly(&conditional)))?;
    }
    Ok(())
}

fn subscripted(
    subscript: &[String],
    source: &Independent,
    names: &Names,
    positive: &RBig,
) -> Result<Option<Subscripted>> {
    if subscript.is_empty() {
        return Ok(None);
    } else if positive.is_zero() {
        return Err(Error::input("--subscript: the target has no positive example"));
    }
    let literals = subscript.iter().map(|text| {
        let negated = text.trim().strip_prefix(['!', '~', '¬']);
        let name = negated.unwrap_or(text).trim();
        let feature = feature("--subscript", name, names, source.probabilities().len())?;
        Ok(Literal { feature, negated: negated.is_some() })
    });
    let literals = conjunction(&literals.collect::<Result<Vec<_>>>()?);
    let both = Formula::all([source.target().clone(), literals.clone()]);
    let both = Independent::new(both, source.probabilities().to_vec()).map_err(Error::failed)?;
    let joint = avgcase::probability(&both).map_err(Error::failed)?;
    let literals = literals.display(names).to_string();
    Ok(Some(Subscripted { literals, conditional: &joint / positive, joint }))
}

fn conjunction(literals: &[Literal]) -> Formula {
    Formula::all(literals.iter().map(|&literal| literal.into()))
}

/// A fraction with its decimal.
fn exactly(value: &RBig) -> String {
    let (fraction, decimal) = (value.to_string(), decimal(value));
    if value.is_int() || fraction.len() > LONGEST_FRACTION {
        decimal
    } else {
        format!("{fraction} = {decimal}")
    }
}

/// A chance that is too small for a float must not read as 0.
fn decimal(value: &RBig) -> String {
    match value.to_f64().value() {
        ..1e-300 if !value.is_zero() => "less than 1e-300".to_owned(),
        number => rounded(number),
    }
}
