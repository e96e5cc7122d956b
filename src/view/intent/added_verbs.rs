//! The verbs that the rules add to the engine's own, and how well each suits the moment.

use crate::{
    game::perception::Perception,
    rules::{
        Rules,
        defs::{PlaceTaken, VerbDef},
    },
};

/// How well a verb suits where the hero stands and what they carry, from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aptness {
    /// There is nothing to do it to.
    Idle,
    /// It can be done anywhere.
    Possible,
    /// A carried item answers it.
    Carried,
    /// Something beside the hero answers it.
    Beside,
}

/// Each added verb that can have a button, in the order of the rules. One that a menu lists needs an icon for that.
pub(crate) fn added_verbs<'a>(rules: &'a Rules, shown: &Perception) -> Vec<(&'a VerbDef, Aptness)> {
    let can_have_a_button = |def: &&VerbDef| def.menu.is_none() || def.icon.is_some();
    let added = rules.verbs.values().filter(|def| !def.verb().is_required());
    let added = added.filter(can_have_a_button);
    added.map(|def| (def, aptness(rules, shown, def))).collect()
}

fn aptness(rules: &Rules, shown: &Perception, def: &VerbDef) -> Aptness {
    let (verb, mut carried) = (def.verb(), shown.inventory.iter());
    let has_its_item = !def.takes.needs_an_item() || shown.items_for(rules, verb).next().is_some();
    match () {
        () if shown.offers(rules, verb) || shown.features_for(rules, verb).next().is_some() => {
            Aptness::Beside
        }
        () if def.takes.place == PlaceTaken::Beside && def.rule.is_none() => Aptness::Idle,
        () if carried.any(|entry| rules.items[entry.item.kind].on.has(verb)) => Aptness::Carried,
        () if has_its_item && (def.rule.is_some() || def.takes.is_aimed()) => Aptness::Possible,
        () => Aptness::Idle,
    }
}
