//! The actions that the `odds` and `sim` commands accept, and which settings apply to each.

use strum::VariantArray;

use super::{list::Situation, setting::Setting};
use crate::rules::{
    defs::{Hook, ItemDef, Takes, Trigger, Verb},
    rule_set::Rules,
    text::{BadInput, Named},
};

/// An action named on the command line, such as `gaze`, and the verb or hook that it stands for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NamedAction {
    name: &'static str,
    pub trigger: Trigger,
}

/// The action names that are not simply a verb's own name.
const OTHER_NAMES: [(&str, Trigger); 6] = [
    ("gaze", Trigger::Verb(Verb::Apply)),
    ("charge", Trigger::Verb(Verb::Read)),
    ("wear", Trigger::Verb(Verb::Equip)),
    ("wield", Trigger::Verb(Verb::Equip)),
    ("generate", Trigger::Hook(Hook::Generate)),
    ("start", Trigger::Hook(Hook::Start)),
];

impl NamedAction {
    pub(crate) fn parse(typed: &str) -> Result<Self, BadInput> {
        let verbs = Verb::VARIANTS.iter().filter(|&&verb| verb != Verb::Equip);
        let all = verbs.map(|&verb| (verb.name(), verb.into())).chain(OTHER_NAMES);
        let found = all.clone().find(|(name, _)| name.eq_ignore_ascii_case(typed));
        let unknown = || BadInput::unknown("action", typed, all.map(|(name, _)| name));
        found.map(|(name, trigger)| Self { name, trigger }).ok_or_else(unknown)
    }

    /// Refuses an action that has no feature or item to use up, as `--until-dry` needs.
    pub(crate) fn check_repeatable(self) -> Result<(), BadInput> {
        let takes = self.trigger.spec().takes;
        if self.trigger.verb().is_some()
            && (takes.runs_the_items_steps() || takes.runs_the_features_steps())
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
        self.trigger.verb().map(drop).ok_or(BadInput(why))
    }

    /// Whether `setting` makes any difference to this action, when the situation's `item=` is `item`.
    fn uses_setting(self, setting: &Setting, item: Option<&ItemDef>) -> bool {
        let takes = self.trigger.spec().takes;
        let used = item.zip(self.trigger.verb()).filter(|_| takes.runs_the_items_steps());
        match setting {
            Setting::Item(_) if takes == Takes::ItemUnderfoot => true,
            Setting::Item(_) => takes.may_use_an_item() && item.is_some_and(|def| !def.currency),
            Setting::With(_) => used.is_some(),
            Setting::Seek(_) => used.is_some_and(|(def, verb)| def.is_gazed_into_by(verb)),
            Setting::Choose(choice) => used
                .and_then(|(def, _)| def.asks.as_ref())
                .is_some_and(|it| it.options.contains(choice)),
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
            "start" if situation.role().is_none() => "role=valkyrie",
            _ => {
                // An item is used with at most one of `with=`, `choose=` and `seek=`.
                let is_an_aim = |it: &&Setting| {
                    matches!(it, Setting::With(_) | Setting::Choose(_) | Setting::Seek(_))
                };
                let mut aims = situation.0.iter().filter(is_an_aim);
                let second_aim = aims.next().and_then(|first| aims.find(|it| *it != first));
                let ignored =
                    situation.0.iter().find(|it| !self.uses_setting(it, item)).or(second_aim);
                return ignored.map(Setting::unused_error).map_or(Ok(situation), Err);
            }
        };
        Err(BadInput(format!("`{}` needs something like \"{lacking}\"", self.name)))
    }
}
