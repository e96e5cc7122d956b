//! Finds the kinds of item that typed text may mean, and tells a name from a guess.

use super::words::{ADJECTIVES, Adjective, apply_qualifier, key_words, words};
use crate::rules::{
    defs::{EngineFormula, ItemDef},
    id::Id,
    item::Item,
    rule_set::Rules,
    text::{BadInput, likeness, plural},
};

/// The most candidates that an error lists.
const MOST_LISTED: usize = 8;

/// An item that partly typed or misspelt text may mean.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Completion {
    pub item: Item,
    /// Whether the text names this item outright, and no other.
    pub exact: bool,
}

/// How well typed words fit a kind of item. The best comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// They are its name, its plural, its id or an alias.
    Spelling,
    /// They are one of those in another order, or its initials.
    Reworded,
    /// They are the telling part of its name, as "grease" is of "can of grease".
    Short,
    /// Each begins a word of its name.
    Partial,
}

/// Every way of writing the item's name.
fn spellings(def: &ItemDef) -> &[Vec<String>] {
    def.spellings.get_or_init(|| {
        let names = [def.name.clone(), def.plural_name(), def.id.to_string()].into_iter();
        let aliases = def
            .aliases
            .iter()
            .chain(&def.former_names)
            .flat_map(|alias| [alias.clone(), plural(alias)]);
        names.chain(aliases).map(|name| words(&name)).collect()
    })
}

/// Reads `typed` as an item of kind `def`. Returns the item, and the leftover words, which should be its name.
/// A word of the kind's own name is never taken as an adjective. `forgiving` accepts misspelt adjectives.
fn read_as(def: &ItemDef, typed: &[String], forgiving: bool) -> (Item, Vec<String>) {
    let (mut item, own) = (Item::plain(def), &spellings(def)[0]);
    let mut name = Vec::new();
    for word in typed {
        let near = |(adjective, _): &&Adjective| forgiving && likeness(word, adjective) > 0.7;
        let corrected = ADJECTIVES.iter().find(|(adjective, _)| adjective == word);
        let corrected =
            corrected.or_else(|| ADJECTIVES.iter().find(near).filter(|_| name.is_empty()));
        let qualifier = corrected.map_or(word.as_str(), |(adjective, _)| adjective);
        let in_name = own.contains(word) && (!name.is_empty() || own.first() == Some(word));
        if in_name || apply_qualifier(&mut item, qualifier).is_none() {
            name.push(word.clone());
        }
    }
    (item, name)
}

fn fit(def: &ItemDef, name: &[String]) -> Option<Fit> {
    let (all, keys) = (spellings(def), key_words(name));
    let any = |fits: &dyn Fn(&[String]) -> bool| all.iter().any(|spelling| fits(spelling));
    let has_initials = |spelling: &[String]| {
        let spelling = spelling.strip_prefix(&["pair", "of"].map(String::from)).unwrap_or(spelling);
        let initials: String = spelling.iter().filter_map(|word| word.chars().next()).collect();
        spelling.len() > 2 && name == [initials]
    };
    let ends_so = |spelling: &[String]| {
        let after_of = spelling.iter().rposition(|word| word == "of").map(|at| &spelling[at + 1..]);
        key_words(after_of.unwrap_or(&spelling[spelling.len().saturating_sub(1)..])) == keys
    };
    let has_each = |spelling: &[String]| {
        let own = key_words(spelling);
        keys.iter().all(|key| own.iter().any(|word| word.starts_with(key)))
    };
    Some(match () {
        () if any(&|spelling| spelling == name) => Fit::Spelling,
        () if keys.is_empty() => return None,
        () if any(&|spelling| key_words(spelling) == keys || has_initials(spelling)) => {
            Fit::Reworded
        }
        () if ends_so(&all[0]) => Fit::Short,
        () if any(&has_each) => Fit::Partial,
        () => return None,
    })
}

impl Rules {
    /// The words of `text`, with a class's symbol spelt out: `?oCharging` is "scroll Charging".
    fn typed_words(&self, text: &str) -> Vec<String> {
        let spell_out = |word: &str| {
            let (symbol, rest) = word.split_at_checked(1)?;
            let class =
                self.class_of(symbol.chars().next().filter(|it| "!?/=\"".contains(*it))?)?;
            let after_of = rest.strip_prefix('o').filter(|it| it.starts_with(char::is_uppercase));
            Some(format!("{} {}", class.id, after_of.unwrap_or(rest)))
        };
        text.split_whitespace()
            .flat_map(|word| words(spell_out(word).as_deref().unwrap_or(word)))
            .collect()
    }

    /// The items that `typed` names, or begins to name, the best fit first; and whether the first is sure to be meant.
    fn candidates(&self, typed: &[String]) -> (Vec<Item>, bool) {
        let fitting = self.items.values().filter_map(|def| {
            let (item, name) = read_as(def, typed, false);
            Some((fit(def, &name)?, item))
        });
        let mut found: Vec<_> = fitting.collect();
        found.sort_by_key(|(fit, item)| (*fit, spellings(&self.items[item.kind])[0].len()));
        let is_sure = matches!(
            found[..],
            [(Fit::Spelling, _), ..]
                | [(Fit::Reworded, _), (Fit::Short | Fit::Partial, _), ..]
                | [(Fit::Reworded | Fit::Short, _)]
        );
        // Among equally good names, one that merely contains the words is no candidate.
        let best =
            found.first().map(|(fit, _)| *fit).filter(|&fit| fit == Fit::Reworded && !is_sure);
        found.retain(|(fit, _)| best.is_none_or(|best| *fit == best));
        (found.into_iter().map(|(_, item)| item).collect(), is_sure)
    }

    /// Reads an item written as for a wish, such as `blessed greased +2 long sword`. It never guesses.
    pub fn parse_item(&self, text: &str) -> Result<Item, BadInput> {
        let typed = self.typed_words(text);
        // Levels name many items, all of them plainly, and this finds those quickly.
        let is_typed =
            |spelling: &Vec<String>| spelling.iter().rev().all(|word| typed.contains(word));
        let mut likely = self.items.values().filter(|def| spellings(def).iter().any(is_typed));
        let spelt = likely.find_map(|def| {
            let (item, name) = read_as(def, &typed, false);
            spellings(def).contains(&name).then_some(item)
        });
        if let Some(item) = spelt {
            return Ok(item);
        }
        let quoted = |item: &Item| format!("`{}`", item.describe(self));
        Err(BadInput(match self.candidates(&typed) {
            (found, true) => return Ok(found[0]),
            (found, _) if found.len() > 1 => {
                let names: Vec<_> = found.iter().take(MOST_LISTED).map(quoted).collect();
                let more = if found.len() > MOST_LISTED { ", or another" } else { "" };
                format!("`{text}` could be several items: {}{more}", names.join(", "))
            }
            _ => {
                let nearest =
                    self.complete_item(text).into_iter().next().filter(|_| !typed.is_empty());
                let help = nearest.map(|near| format!("; did you mean {}?", quoted(&near.item)));
                format!("unknown item `{text}`{}", help.unwrap_or_default())
            }
        }))
    }

    /// Every item that `text` could be, or be the start or a misspelling of, the likeliest first.
    pub(crate) fn complete_item(&self, text: &str) -> Vec<Completion> {
        const PLAUSIBLE: f64 = 0.5;
        let typed = self.typed_words(text);
        let (found, is_sure) = self.candidates(&typed);
        if !found.is_empty() {
            let completion = |(nth, item)| Completion { item, exact: is_sure && nth == 0 };
            return found.into_iter().enumerate().map(completion).collect();
        }
        let mut near = Vec::new();
        for def in self.items.values() {
            let (item, name) = read_as(def, &typed, true);
            let score = |spelling: &Vec<String>| {
                let in_any_order =
                    likeness(&key_words(&name).join(" "), &key_words(spelling).join(" "));
                if name.is_empty() {
                    1.0
                } else {
                    likeness(&name.join(" "), &spelling.join(" ")).max(in_any_order)
                }
            };
            let score = spellings(def).iter().map(score).fold(0.0, f64::max);
            near.extend((score >= PLAUSIBLE).then_some((score, Completion { item, exact: false })));
        }
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near.into_iter().map(|(_, completion)| completion).collect()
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
