//! The actions that the `odds` and `sim` commands accept, and which settings apply to each.

use super::{list::Situation, setting::Setting};
use crate::rules::{
    defs::{Hook, ItemDef, ItemsTaken, PlaceTaken, Trigger, Verb},
    rule_set::Rules,
    text::BadInput,
};

/// An action named on the command line, such as `gaze`, and the verb or hook that it stands for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NamedAction {
    name: &'static str,
    pub trigger: Trigger,
}

/// The action names that are not simply a verb's own name.
const OTHER_NAMES: [(&str, Trigger); 14] = [
    ("gaze", Trigger::Verb(Verb::Apply)),
    ("charge", Trigger::Verb(Verb::Read)),
    ("wear", Trigger::Verb(Verb::Equip)),
    ("wield", Trigger::Verb(Verb::Equip)),
    ("attack", Trigger::Hook(Hook::Attack)),
    ("generate", Trigger::Hook(Hook::Generate)),
    ("enter", Trigger::Hook(Hook::Enter)),
    ("trodden", Trigger::Hook(Hook::Trodden)),
    ("turn", Trigger::Hook(Hook::Turn)),
    ("arrive", Trigger::Hook(Hook::Arrive)),
    ("struck", Trigger::Hook(Hook::Struck)),
    ("die", Trigger::Hook(Hook::Die)),
    ("fall_in", Trigger::Hook(Hook::FallIn)),
    ("start", Trigger::Hook(Hook::Start)),
];

impl NamedAction {
    pub(crate) fn parse(rules: &Rules, typed: &str) -> Result<Self, BadInput> {
        let verbs = rules.all_verbs().filter(|&verb| verb != Verb::Equip);
        let all = verbs.map(|verb| (verb.id(), verb.into())).chain(OTHER_NAMES);
        let found = all.clone().find(|(name, _)| name.eq_ignore_ascii_case(typed));
        let unknown = || BadInput::unknown("action", typed, all.map(|(name, _)| name));
        found.map(|(name, trigger)| Self { name, trigger }).ok_or_else(unknown)
    }

    /// Refuses an action that has no feature or item to use up, as `--until-dry` needs.
    pub(crate) fn check_repeatable(
        self,
        rules: &Rules,
        situation: &Situation,
    ) -> Result<(), BadInput> {
        let takes = rules.takes(self.trigger);
        let is_at_a_feature = takes.place == PlaceTaken::Beside && !takes.gold;
        let is_on_an_item = situation.item().is_some() || takes.needs_an_item();
        if self.trigger == Hook::Attack.into()
            || self.trigger.verb().is_some()
                && (is_at_a_feature
                    || is_on_an_item && !takes.only_moves_an_item()
                    || situation.spot().script(rules, self.trigger).is_some())
        {
            return Ok(());
        }
        Err(BadInput(format!(
            "--until-dry repeats an action until its fountain or item is gone, and `{}` uses nothing up",
            self.name
        )))
    }

    /// Refuses an action that the hero cannot do twice, as `--until` needs.
    pub(crate) fn check_is_a_verb(self) -> Result<(), BadInput> {
        let why = format!("--until repeats what the hero does, and `{}` happens once", self.name);
        let is_a_deed = self.trigger.verb().is_some() || self.trigger == Hook::Attack.into();
        is_a_deed.then_some(()).ok_or(BadInput(why))
    }

    /// Whether `setting` makes any difference to this action, when the situation's `item=` is `item`.
    fn uses_setting(self, rules: &Rules, setting: &Setting, item: Option<&ItemDef>) -> bool {
        let takes = rules.takes(self.trigger);
        let has_only_a_rule = |def: &ItemDef| {
            let is_about_nothing =
                takes.gold || rules.fallback(self.trigger).is_some() && !takes.needs_an_item();
            is_about_nothing && !def.on.has(self.trigger)
        };
        let used = item.zip(self.trigger.verb()).filter(|_| !takes.only_moves_an_item());
        match setting {
            Setting::Item(_) if takes.items == ItemsTaken::Underfoot => true,
            Setting::Item(_) if self.trigger == Hook::Attack.into() => {
                item.is_some_and(ItemDef::is_weapon)
            }
            Setting::Aim(offset) => rules.can_be_aimed_at(self.trigger, *offset),
            Setting::Item(_) => item.is_some_and(|def| !def.currency && !has_only_a_rule(def)),
            Setting::With(_) => {
                takes.items == ItemsTaken::Two
                    || used.is_some() && !takes.brings_an_item_to_a_feature() && !takes.is_aimed()
            }
            Setting::Seek(_) => used.is_some_and(|(def, verb)| def.is_gazed_into_by(verb)),
            // Whether a rule asks is only known once it has been weighed.
            Setting::Choose(choice) => {
                rules.usage().asks
                    || used.is_some_and(|(def, verb)| {
                        def.asks_for(rules, verb)
                            && def.asks.iter().any(|it| it.options.contains(choice))
                    })
            }
            _ => true,
        }
    }

    /// Reads `settings`, and checks that they give the action what it needs and nothing that it would ignore.
    pub(crate) fn situation(
        self,
        rules: &Rules,
        settings: &[String],
    ) -> Result<Situation, BadInput> {
        let situation = Situation::parse_strictly(rules, settings)?;
        let item = situation.item().map(|item| &rules.items[item.kind]);
        let lacking = match self.name {
            "gaze" if item.is_none_or(|def| !def.seeks) => "item=crystal ball",
            "charge" if situation.tool().is_none() => "with=scroll of charging",
            "attack" | "trodden" if situation.spot().monster.is_none() => "monster=jackal",
            "start" if situation.role().is_none() => "role=valkyrie",
            _ => {
                // An item is used with at most one of `with=`, `choose=` and `seek=`.
                let is_an_aim = |it: &&Setting| {
                    let is_the_items = |id| {
                        item.and_then(|def| def.asks.as_ref())
                            .is_some_and(|it| it.options.contains(id))
                    };
                    matches!(it, Setting::With(_) | Setting::Seek(_))
                        || matches!(it, Setting::Choose(id) if is_the_items(id))
                };
                let mut aims = situation.0.iter().filter(is_an_aim);
                let second_aim = aims.next().and_then(|first| aims.find(|it| *it != first));
                let ignored = situation
                    .0
                    .iter()
                    .find(|it| !self.uses_setting(rules, it, item))
                    .or(second_aim);
                return ignored.map(Setting::unused_error).map_or(Ok(situation), Err);
            }
        };
        Err(BadInput(format!("`{}` needs something like \"{lacking}\"", self.name)))
    }
}
