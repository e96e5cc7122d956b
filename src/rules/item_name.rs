//! Parses item names as typed in a wish, such as `blessed +2 long sword`, and completes partly typed ones.

use super::{
    defs::{Beatitude, EngineFormula, ItemDef, STAT_LIMIT},
    id::Id,
    item::Item,
    rule_set::Rules,
    text::{BadInput, NUMERALS, likeness},
};

/// An item that partly typed or misspelt text may mean.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Completion {
    pub item: Item,
    /// Whether the text names this item outright.
    pub exact: bool,
}

/// A word that may come before an item's name, such as `cursed`, and the change that it makes to the item.
type Adjective = (&'static str, fn(&mut Item));

const ADJECTIVES: [Adjective; 20] = [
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
    ("rusty", |item| item.rust += 1),
    ("very", |item| item.rust += 1),
    ("thoroughly", |item| item.rust += 2),
    ("diluted", |item| item.diluted = true),
    ("wet", |item| item.wetness = 3),
    ("lit", |item| item.lit = true),
    ("unlit", |item| item.lit = false),
];

/// Splits `text` into lower-case words. Hyphens and underscores count as spaces, except in a number such as `-1`.
fn words(text: &str) -> Vec<String> {
    let split = |word: &str| -> Vec<String> {
        let is_number = word.parse::<i64>().is_ok();
        word.split(|c| !is_number && matches!(c, '-' | '_')).map(str::to_lowercase).collect()
    };
    let all = text.split_whitespace().flat_map(split);
    all.filter(|word| !word.is_empty()).collect()
}

/// Applies an adjective, a count, an enchantment or charges to `item`. `None` if `word` is none of those.
fn apply_qualifier(item: &mut Item, word: &str) -> Option<()> {
    let number =
        |text: &str| text.parse::<i64>().ok().filter(|n| n.unsigned_abs() <= STAT_LIMIT as u64);
    if let Some((_, apply)) = ADJECTIVES.iter().find(|(adjective, _)| *adjective == word) {
        apply(item);
    } else if let Some(charges) = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        item.charges = number(charges)?;
    } else if word.starts_with(['+', '-']) {
        item.plus = number(word)?;
    } else {
        let spelt = NUMERALS.iter().position(|numeral| *numeral == word).map(|count| count as i64);
        item.count = number(word).or(spelt).filter(|&count| count > 0)?;
    }
    Some(())
}

fn spellings(def: &ItemDef) -> impl Iterator<Item = &str> {
    let all = def.spellings.get_or_init(|| {
        let names = [def.name.clone(), def.plural_name(), def.id.to_string()].into_iter();
        names.chain(def.aliases.iter().cloned()).map(|name| words(&name).join(" ")).collect()
    });
    all.iter().map(String::as_str)
}

/// Reads `typed` as an item of kind `def`. Returns the item, and the leftover words, which should be its name.
/// A word of the kind's own name is never taken as an adjective. `forgiving` accepts misspelt adjectives.
fn read_as(def: &ItemDef, typed: &[String], forgiving: bool) -> (Item, String) {
    let (mut item, own) = (Item::plain(def), words(&def.name));
    let mut name = Vec::new();
    for word in typed {
        let near = |(adjective, _): &&Adjective| forgiving && likeness(word, adjective) > 0.7;
        let corrected = ADJECTIVES.iter().find(|(adjective, _)| adjective == word);
        let corrected =
            corrected.or_else(|| ADJECTIVES.iter().find(near).filter(|_| name.is_empty()));
        let qualifier = corrected.map_or(word.as_str(), |(adjective, _)| adjective);
        let in_name = own.contains(word) && (!name.is_empty() || own.first() == Some(word));
        if in_name || apply_qualifier(&mut item, qualifier).is_none() {
            name.push(word.as_str());
        }
    }
    (item, name.join(" "))
}

impl Rules {
    /// Reads an item written as for a wish, such as `blessed greased +2 long sword`.
    pub fn parse_item(&self, text: &str) -> Result<Item, BadInput> {
        let typed = words(text);
        let is_typed =
            |spelling: &str| spelling.rsplit(' ').all(|word| typed.iter().any(|it| it == word));
        let exact =
            self.items.values().filter(|def| spellings(def).any(is_typed)).find_map(|def| {
                let (item, name) = read_as(def, &typed, false);
                spellings(def).any(|spelling| spelling == name).then_some(item)
            });
        exact.ok_or_else(|| {
            let nearest = self.complete_item(text).into_iter().next().filter(|_| !typed.is_empty());
            let help =
                nearest.map(|near| format!("; did you mean `{}`?", near.item.describe(self)));
            BadInput(format!("unknown item `{text}`{}", help.unwrap_or_default()))
        })
    }

    /// Every item that `text` could be the start or a misspelling of, the likeliest first.
    pub(crate) fn complete_item(&self, text: &str) -> Vec<Completion> {
        const PLAUSIBLE: f64 = 0.5;
        let typed = words(text);
        let mut found = Vec::new();
        for def in self.items.values() {
            let (item, name) = read_as(def, &typed, true);
            let score = |spelling: &str| match () {
                () if spelling == name => 3.0,
                () if name.is_empty() => 1.0,
                () if spelling.starts_with(&name) => 1.0 + likeness(&name, spelling),
                () => likeness(&name, spelling),
            };
            let score = spellings(def).map(score).fold(0.0, f64::max);
            let exact = score == 3.0 && read_as(def, &typed, false).1 == name;
            found.extend((score >= PLAUSIBLE).then_some((score, Completion { item, exact })));
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().map(|(_, completion)| completion).collect()
    }

    /// What a wish for `item` gives, if anything, given the unique items already `made`.
    pub(crate) fn wished(&self, item: Item, made: &[Id<ItemDef>]) -> Option<Item> {
        let def =
            self.items.get(item.kind).filter(|def| def.wish > 0 && !made.contains(&def.id))?;
        Some(item.with(|it| {
            it.count = it.count.clamp(1, def.wish.into());
            it.plus = it.plus.min(self.constant(EngineFormula::WishMaxPlus));
            it.charges = it.charges.min(Item::plain(def).charges);
        }))
    }
}
