//! Steps under an `on` key that can never fire, and verbs that nothing answers.

use super::Linter;
use crate::rules::{
    defs::{Footing, Hook, ItemsTaken, Trigger, Verb},
    rule_set::Rules,
    script_id::ScriptId,
    text::{Named, listed, with_article},
};

/// The hooks that the game runs on the kind of thing that `script` belongs to.
fn hooks_of(script: ScriptId) -> &'static [Hook] {
    use Hook::*;
    match script {
        ScriptId::Feature(..) => &[Generate, Enter, Trodden, Turn],
        ScriptId::Item(..) => &[Generate, Turn],
        ScriptId::Monster(..) => &[Arrive, Turn, Struck, Die],
        ScriptId::Terrain(..) => &[Enter, Trodden, Turn, FallIn, ItemSinks],
        _ => &[Gain, Turn, Expire],
    }
}

/// Why the game never runs `script`, if it does not.
pub(super) fn why_dead(rules: &Rules, script: ScriptId) -> Option<String> {
    use Hook::*;
    use ScriptId::*;
    let why = match (script, script.trigger()?) {
        (_, Trigger::Hook(hook)) if !hooks_of(script).contains(&hook) => {
            let hooks =
                listed(hooks_of(script).iter().map(|it| format!("`{}`", it.name())).collect());
            return Some(format!("the hooks of {} are {hooks}", with_article(script.owner().0)));
        }
        (Feature(id, _), Trigger::Hook(Enter | Trodden)) if rules.features[id].blocks => {
            "it `blocks`, so nobody steps on to it"
        }
        (Monster(id, _), Trigger::Hook(Turn)) if rules.monsters[id].speed == 0 => {
            "with `speed: 0`, it has no turns"
        }
        (Terrain(id, _), Trigger::Hook(Enter | Trodden | Turn))
            if rules.terrains[id].footing == Footing::Solid =>
        {
            "it is `Solid`, so nobody stands on it"
        }
        (Terrain(id, _), Trigger::Hook(FallIn | ItemSinks))
            if rules.terrains[id].footing != Footing::Water =>
        {
            "things fall only into a terrain whose `footing` is `Water`"
        }
        (Intrinsic(id, _), Trigger::Verb(Verb::Invoke)) if rules.intrinsics[id].power.is_none() => {
            "give it a `power`, which is its row in the Powers menu"
        }
        (Intrinsic(..), Trigger::Verb(Verb::Invoke)) | (_, Trigger::Hook(_)) => return None,
        (Intrinsic(..), _) => {
            "`Invoke` is the only verb that is done to an intrinsic; it can have `reactions` and `bends`"
        }
        (Item(id, _), verb)
            if rules.items[id].currency && rules.takes(verb).items != ItemsTaken::Underfoot =>
        {
            "`currency` is never in the inventory"
        }
        (Item(id, _), verb)
            if rules.takes(verb).items == ItemsTaken::Gear && rules.items[id].slot.is_none() =>
        {
            "it has no `slot`"
        }
        (Item(..), verb)
            if rules.takes(verb).brings_an_item_to_a_feature()
                && !rules.has_a_general_answer(verb) =>
        {
            "the verb takes a `Feature`, and no feature, monster or terrain has steps for it"
        }
        (Monster(id, _), verb) if rules.takes(verb).gold && !rules.monsters[id].peaceful => {
            "only a `peaceful` monster takes gold"
        }
        _ => return None,
    };
    Some(why.to_owned())
}

impl Linter<'_> {
    pub(super) fn hooks(&mut self) {
        let rules = self.rules;
        for script in ScriptId::all(rules) {
            if let Some((trigger, why)) =
                script.trigger().filter(|_| !self.is_full()).zip(why_dead(rules, script))
            {
                let (kind, id) = script.owner();
                let message =
                    format!("the `{}` steps of the {kind} `{id}` never run", trigger.spelling());
                self.warn_in((kind, id), trigger.spelling(), message, why);
            }
        }
        for def in rules.verbs.values() {
            let verb = def.verb();
            if !rules.has_a_general_answer(verb.into())
                && ScriptId::all(rules).all(|it| it.trigger() != Some(verb.into()))
            {
                let help =
                    format!("give something `on: {{{verb:?}: [...]}}`, or give the verb a `rule`");
                self.warn(
                    def.id,
                    verb.id(),
                    format!("nothing answers the verb `{}`", def.id),
                    help,
                );
            }
        }
    }
}
