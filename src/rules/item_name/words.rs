//! The words of an item's name, and those that qualify it, such as `cursed` and `+2`.

use crate::rules::{
    defs::{Beatitude, STAT_LIMIT},
    item::Item,
    text::NUMERALS,
};

/// A word that may come before an item's name, such as `cursed`, and the change that it makes to the item.
pub(super) type Adjective = (&'static str, fn(&mut Item));

pub(super) const ADJECTIVES: [Adjective; 24] = [
    ("a", |_| {}),
    ("an", |_| {}),
    ("the", |_| {}),
    ("some", |_| {}),
    ("blessed", |item| item.beatitude = Beatitude::Blessed),
    ("holy", |item| item.beatitude = Beatitude::Blessed),
    ("uncursed", |item| item.beatitude = Beatitude::Uncursed),
    ("cursed", |item| item.beatitude = Beatitude::Cursed),
    ("unholy", |item| item.beatitude = Beatitude::Cursed),
    ("greased", |item| item.greased = true),
    ("rustproof", |item| item.rustproof = true),
    ("fixed", |item| item.rustproof = true),
    ("erodeproof", |item| item.rustproof = true),
    ("fireproof", |item| item.rustproof = true),
    ("corrodeproof", |item| item.rustproof = true),
    ("rotproof", |item| item.rustproof = true),
    ("damageproof", |item| item.rustproof = true),
    ("rusty", |item| item.rust += 1),
    ("very", |item| item.rust += 1),
    ("thoroughly", |item| item.rust += 2),
    ("diluted", |item| item.diluted = true),
    ("wet", |item| item.wetness = 3),
    ("lit", |item| item.lit = true),
    ("unlit", |item| item.lit = false),
];

/// Words that say nothing of which item is meant, as in "pair of boots".
const FILLERS: [&str; 8] = ["of", "a", "an", "the", "pair", "pairs", "set", "sets"];
/// Other spellings of a word, and the one by which names are compared.
const SPELLINGS: [(&str, &str); 5] = [
    ("grey", "gray"),
    ("armour", "armor"),
    ("mould", "mold"),
    ("scepter", "sceptre"),
    ("helmet", "helm"),
];

/// Splits `text` into lower-case words. Punctuation counts as spaces, except in a number such as `-1`.
pub(super) fn words(text: &str) -> Vec<String> {
    let split = |word: &str| -> Vec<String> {
        let is_number = word.trim_matches(['(', ')', ':']).parse::<i64>().is_ok();
        word.split(|c| !is_number && matches!(c, '-' | '_')).map(str::to_lowercase).collect()
    };
    let all = text.split(|c: char| c.is_whitespace() || c == ',').flat_map(split);
    all.filter(|word| !word.is_empty()).collect()
}

/// The words that tell one name from another, in no order. "Pairs of boots of speed" and "speed boot" have the same.
pub(super) fn key_words<'a>(words: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let telling = words.into_iter().filter(|word| !FILLERS.contains(&word.as_str()));
    let mut keys: Vec<_> = telling.map(|word| stem(word)).collect();
    keys.sort();
    keys
}

/// What a word's singular, its plural and its other spellings have in common.
fn stem(word: &str) -> String {
    let singular = word.strip_suffix('s').filter(|rest| !rest.ends_with('s')).unwrap_or(word);
    SPELLINGS
        .iter()
        .find(|(other, _)| *other == singular)
        .map_or(singular, |(_, usual)| usual)
        .to_owned()
}

/// Applies an adjective, a count, an enchantment or charges to `item`. `None` if `word` is none of those.
pub(super) fn apply_qualifier(item: &mut Item, word: &str) -> Option<()> {
    let number =
        |text: &str| text.parse::<i64>().ok().filter(|n| n.unsigned_abs() <= STAT_LIMIT as u64);
    if let Some((_, apply)) = ADJECTIVES.iter().find(|(adjective, _)| *adjective == word) {
        apply(item);
    } else if let Some(charges) = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        // NetHack writes the recharges first, as in `(0:5)`.
        item.charges = number(charges.rsplit(':').next()?)?;
    } else if word.starts_with(['+', '-']) {
        item.plus = number(word)?;
    } else {
        let spelt = NUMERALS.iter().position(|numeral| *numeral == word).map(|count| count as i64);
        item.count = number(word).or(spelt).filter(|&count| count > 0)?;
    }
    Some(())
}
