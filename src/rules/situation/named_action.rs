//! Actions as the command line names them.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{list::Situation, setting::Setting};
use crate::rules::{
    defs::{ItemDef, Verb},
    rule_set::Rules,
    text::{BadInput, Named},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum NamedAction {
    Quaff,
    Dip,
    Gaze,
    Charge,
    Generate,
    Invoke,
    Eat,
    Read,
    Apply,
    Wear,
    Wield,
    Take,
    Zap,
    Sit,
    Pray,
    Donate,
    Start,
}

impl NamedAction {
    pub fn verb(self) -> Verb {
        match self {
            Self::Quaff => Verb::Quaff,
            Self::Dip => Verb::Dip,
            Self::Gaze | Self::Apply => Verb::Apply,
            Self::Charge | Self::Read => Verb::Read,
            Self::Generate => Verb::Generate,
            Self::Invoke => Verb::Invoke,
            Self::Eat => Verb::Eat,
            Self::Wear | Self::Wield => Verb::Equip,
            Self::Take => Verb::Take,
            Self::Zap => Verb::Zap,
            Self::Sit => Verb::Sit,
            Self::Pray => Verb::Pray,
            Self::Donate => Verb::Donate,
            Self::Start => Verb::Start,
        }
    }

    /// Whether it can be repeated until its feature or its item is gone.
    pub fn can_be_repeated(self) -> bool {
        !matches!(
            self.verb(),
            Verb::Generate | Verb::Equip | Verb::Take | Verb::Pray | Verb::Donate | Verb::Start
        )
    }

    /// Whether the action would heed `setting`, which goes with `item`.
    fn heeds(self, setting: &Setting, item: Option<&ItemDef>) -> bool {
        let verb = self.verb();
        // The item whose own steps are run, unlike one that is dipped or put on.
        let used =
            item.filter(|_| !matches!(verb, Verb::Dip | Verb::Equip | Verb::Take | Verb::Generate));
        match setting {
            Setting::Item(_) if verb == Verb::Take => true,
            Setting::Item(_) => {
                !matches!(verb, Verb::Pray | Verb::Donate | Verb::Start)
                    && item.is_some_and(|def| !def.currency)
            }
            Setting::With(_) => used.is_some(),
            Setting::Seek(_) => used.is_some_and(|def| def.seeks),
            Setting::Choose(choice) => {
                used.and_then(|def| def.asks.as_ref()).is_some_and(|it| it.options.contains(choice))
            }
            _ => true,
        }
    }

    /// Reads `settings`, and checks that they give the action what it needs and nothing that it would ignore.
    pub fn situation(self, rules: &Rules, settings: &[String]) -> Result<Situation, BadInput> {
        let situation = Situation::parse_strictly(rules, settings)?;
        let item = situation.item().map(|item| &rules.items[item.kind]);
        let lacking = match self {
            Self::Gaze if item.is_none_or(|def| !def.seeks) => "item=crystal ball",
            Self::Charge if situation.tool().is_none() => "with=scroll of charging",
            Self::Start if situation.role().is_none() => "role=valkyrie",
            _ => {
                // An item is used with one of these at most.
                let is_an_aim = |it: &&Setting| {
                    matches!(it, Setting::With(_) | Setting::Choose(_) | Setting::Seek(_))
                };
                let mut aims = situation.0.iter().filter(is_an_aim);
                let second_aim = aims.next().and_then(|first| aims.find(|it| *it != first));
                let ignored = situation.0.iter().find(|it| !self.heeds(it, item)).or(second_aim);
                return ignored.map(Setting::has_no_effect).map_or(Ok(situation), Err);
            }
        };
        Err(BadInput(format!("`{}` needs something like \"{lacking}\"", self.name())))
    }
}
