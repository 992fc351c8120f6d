//! A closed form as text or as LaTeX.

use avgcase::ClosedForm;
use dashu_ratio::RBig;

/// A longer sum is written one term a line.
const LINE: usize = 100;

/// `e(n) = …` with the first `limit` terms, which are those that fall most slowly.
pub(super) fn equation(form: &ClosedForm, limit: usize, latex: bool) -> String {
    let terms = form.terms().take(limit).map(|(coefficient, rate)| {
        let negative = coefficient < RBig::ZERO;
        let size = if negative { -coefficient } else { coefficient };
        (if negative { '-' } else { '+' }, term(&size, &rate, latex))
    });
    let mut terms: Vec<String> = terms.map(|(sign, term)| format!("{sign} {term}")).collect();
    if form.len() > limit {
        terms.push(if latex { r"+ \dots" } else { "+ ..." }.to_owned());
    }
    let is_short = terms.iter().map(|term| term.len() + 1).sum::<usize>() <= LINE;
    let sum = terms.join(if is_short { " " } else { "\n     " });
    format!("e(n) = {}", if sum.is_empty() { "0" } else { sum.trim_start_matches("+ ") })
}

fn term(coefficient: &RBig, rate: &RBig, latex: bool) -> String {
    let number = |value: &RBig| {
        if latex && !value.is_int() {
            format!(r"\frac{{{}}}{{{}}}", value.numerator(), value.denominator())
        } else {
            value.to_string()
        }
    };
    let power = match (rate.is_zero(), latex) {
        _ if rate.is_one() => return number(coefficient),
        (true, _) => "0^n".to_owned(),
        (false, true) => format!(r"\left({}\right)^n", number(rate)),
        (false, false) => format!("({rate})^n"),
    };
    let times = match (latex, rate.is_zero()) {
        (false, _) => " * ",
        (true, true) => r" \cdot ",
        (true, false) => " ",
    };
    if coefficient.is_one() { power } else { format!("{}{times}{power}", number(coefficient)) }
}
