//! A whole situation: reading its settings, and the order in which they apply.

use bevy::math::IVec2;

use super::setting::{Magic, Setting};
use crate::rules::{
    defs::{Choice, FloorDef, ItemsTaken, RoleDef, Stat, Trigger},
    eval::Reply,
    id::Id,
    item::Item,
    rule_set::Rules,
    text::BadInput,
    verbs::Spot,
};

/// How a game or a trial begins, as a list of [`Setting`]s such as `luck=4`. A later one overrides an earlier one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Situation(pub(crate) Vec<Setting>);

impl Situation {
    /// Reads `key=value` pairs such as `luck=4` and `item=cursed ruby`.
    pub fn parse<S: AsRef<str>>(
        rules: &Rules,
        pairs: impl IntoIterator<Item = S>,
    ) -> Result<Self, BadInput> {
        let mut settings = Vec::new();
        for pair in pairs {
            let Some((key, value)) = pair.as_ref().split_once('=') else {
                let help = "put quotes round a value with spaces, as in \"item=long sword\"";
                return Err(BadInput(format!("`{}` is not KEY=VALUE; {help}", pair.as_ref())));
            };
            let key = key.trim().to_lowercase();
            let is_list = matches!(key.as_str(), "has" | "carry" | "wear");
            for value in value.split(|c| is_list && c == ',').filter(|v| !is_list || !v.is_empty())
            {
                settings.push(Setting::parse(rules, &key, value.trim())?);
            }
        }
        Ok(Self(settings))
    }

    /// Reads the pairs of one command line, and refuses any that contradicts another.
    pub(crate) fn parse_strictly<S: AsRef<str>>(
        rules: &Rules,
        pairs: impl IntoIterator<Item = S>,
    ) -> Result<Self, BadInput> {
        let situation = Self::parse(rules, pairs)?;
        let slot = |setting: &Setting| match setting {
            Setting::Wear(item) => rules.items[item.kind].slot.as_ref(),
            _ => None,
        };
        for (nth, setting) in situation.0.iter().enumerate() {
            let mut earlier = situation.0[..nth].iter();
            match *setting {
                Setting::Has(_) | Setting::Carry(_) | Setting::Monster(_) => {}
                Setting::Choose(_) | Setting::Reply(_) if rules.usage().asks => {}
                Setting::Wear(item) => {
                    let taken = earlier
                        .filter(|it| slot(it).is_some() && slot(it) == slot(setting))
                        .count();
                    if taken >= rules.items[item.kind].slot_holds.max(1) as usize {
                        return Err(setting.unused_error());
                    }
                }
                _ if earlier.any(|it| it.key() == setting.key() && it != setting) => {
                    return Err(BadInput(format!("`{}` is given twice; keep one", setting.key())));
                }
                Setting::Stat(Stat::Deepest, deepest)
                    if situation.0.iter().any(
                        |it| matches!(*it, Setting::Stat(Stat::Depth, depth) if depth > deepest),
                    ) =>
                {
                    return Err(setting.unused_error());
                }
                _ => {}
            }
        }
        Ok(situation)
    }

    /// Whether `rules` define every id that it names.
    pub(crate) fn is_known(&self, rules: &Rules) -> bool {
        self.0.iter().all(|setting| setting.is_known(rules))
    }

    /// The result of `pick` for the last setting for which it returns `Some`.
    fn last<T>(&self, pick: impl Fn(&Setting) -> Option<T>) -> Option<T> {
        self.0.iter().rev().find_map(pick)
    }

    pub(crate) fn item(&self) -> Option<Item> {
        self.last(|setting| if let Setting::Item(item) = setting { Some(*item) } else { None })
    }

    pub(crate) fn tool(&self) -> Option<Item> {
        self.last(|setting| if let Setting::With(item) = setting { Some(*item) } else { None })
    }

    pub(crate) fn sought(&self) -> Option<char> {
        self.last(|setting| if let Setting::Seek(symbol) = setting { Some(*symbol) } else { None })
    }

    pub(crate) fn aim(&self) -> Option<IVec2> {
        self.last(|setting| if let Setting::Aim(offset) = setting { Some(*offset) } else { None })
    }

    pub(crate) fn choice(&self) -> Option<Id<Choice>> {
        self.last(
            |setting| if let Setting::Choose(choice) = setting { Some(*choice) } else { None },
        )
    }

    pub(crate) fn role(&self) -> Option<Id<RoleDef>> {
        self.last(|setting| if let Setting::Role(role) = setting { Some(*role) } else { None })
    }

    pub(crate) fn magic(&self) -> Option<Magic> {
        self.last(
            |setting| if let Setting::Fountain(magic) = setting { Some(*magic) } else { None },
        )
    }

    pub(crate) fn floor(&self) -> Option<Id<FloorDef>> {
        self.last(|setting| if let Setting::Floor(floor) = setting { Some(*floor) } else { None })
    }

    /// The answers to a rule's questions, in order.
    pub(crate) fn replies(&self) -> impl Iterator<Item = Reply> {
        self.0.iter().filter_map(Setting::reply)
    }

    /// The monster, the feature and the terrain that it names.
    pub(crate) fn spot(&self) -> Spot {
        Spot {
            monster: self
                .last(|it| if let Setting::Monster(kind) = it { Some(*kind) } else { None }),
            feature: self
                .last(|it| if let Setting::Feature(kind) = it { Some(*kind) } else { None }),
            terrain: self
                .last(|it| if let Setting::Terrain(kind) = it { Some(*kind) } else { None }),
        }
    }

    /// Adapts the situation to `trigger`. For `Take`, the item lies at the hero's feet.
    /// For a verb that takes gold, a suitable monster stands beside the hero, unless something else is named.
    pub(crate) fn adapted_to(mut self, trigger: Trigger, rules: &Rules) -> Self {
        let takes = rules.takes(trigger);
        if let Some(item) = self.item().filter(|_| takes.items == ItemsTaken::Underfoot) {
            self.0.retain(|setting| !matches!(setting, Setting::Item(_)));
            self.0.push(Setting::Underfoot(item));
        }
        if takes.gold && self.spot().script(rules, trigger).is_none() {
            let taker = rules.monsters.values().find(|def| def.on.has(trigger));
            self.0.extend(taker.map(|def| Setting::Monster(def.id)));
        }
        self
    }

    /// The settings in the order in which to apply them, so that the order of writing does not matter.
    pub(crate) fn in_order(&self, rules: &Rules) -> Vec<Setting> {
        let mut settings = self.0.clone();
        settings.retain(|setting| match *setting {
            Setting::Item(item) => Some(item) == self.item(),
            Setting::With(item) => Some(item) == self.tool(),
            Setting::Aim(offset) => Some(offset) == self.aim(),
            _ => true,
        });
        settings.sort_by_key(|setting| match setting {
            Setting::Feature(_) | Setting::Role(_) => 0,
            Setting::Stat(Stat::Xl, _) | Setting::Charges(_) => 2,
            Setting::Form(_) => 3,
            Setting::Stat(Stat::Hp, _) | Setting::Town(_) | Setting::Monster(_) => 4,
            // Late, because a fountain's magic is rolled from the final state of the hero and the level.
            Setting::Fountain(_) => 5,
            Setting::Looted(_) | Setting::Warned(_) | Setting::FoeHp(_) => 6,
            Setting::Counter(id, _) if rules.counters[*id].of.is_a_thing() => 6,
            // Last, because it moves things away from where the others look for them.
            Setting::Aim(_) => 7,
            _ => 1,
        });
        settings
    }
}
