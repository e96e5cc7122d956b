//! Exact probabilities, and how they are written.

use num_traits::ToPrimitive;

/// An exact probability.
pub(crate) type Chance = num_rational::BigRational;

pub(crate) fn approximate(chance: &Chance) -> f64 {
    chance.to_f64().unwrap_or_default()
}

/// Writes a percentage to one decimal place, but never so that it rounds to 0% or 100%.
pub(crate) fn percent_text(share: f64) -> String {
    const MOST_PLACES: usize = 6;
    let percent = share * 100.0;
    match percent {
        0.0 | 100.0 => format!("{percent:.1}%"),
        ..1e-6 => "<0.000001%".to_owned(),
        ..1.0 => {
            format!("{percent:.*}%", ((1.0 - percent.log10().floor()) as usize).min(MOST_PLACES))
        }
        99.95.. => ">99.9%".to_owned(),
        _ => format!("{percent:.1}%"),
    }
}

/// A chance as a percentage, or a question mark if it cannot be weighed.
pub(crate) fn percent_or_question_mark(chance: Option<&Chance>) -> String {
    chance.map_or_else(|| "?".to_owned(), |chance| percent_text(approximate(chance)))
}

/// Writes a chance as, for example, "1/30 (3.3%)".
pub(crate) fn fraction_and_percent(chance: Option<&Chance>) -> String {
    let written = |chance| format!("{chance} ({})", percent_text(approximate(chance)));
    chance.map_or_else(|| "a chance that cannot be weighed".to_owned(), written)
}
