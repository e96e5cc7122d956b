//! One `key=value` of a situation: what it can be, and how it is read.

use std::str::FromStr;

use bevy::math::{I8Vec2, IVec2};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::rules::{
    defs::{
        Alignment, AskOption, Attribute, BranchDef, Choice, CounterDef, CounterOwner,
        EngineFormula, FeatureDef, FloorDef, IntrinsicDef, MonsterDef, RoleDef, STAT_LIMIT, Stat,
        Step, TerrainDef, Walk,
    },
    eval::Reply,
    id::{Id, Kind, Registry},
    item::Item,
    rule_set::Rules,
    script_id::ScriptId,
    text::{BadInput, Named},
};

/// Whether a fountain is set up as plain, as magic, or with its magic rolled in secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is named as in the rules reference")]
pub enum Magic {
    Plain,
    Magic,
    Unknown,
}

/// One `key=value` setting of a situation, such as `luck=4`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Setting {
    /// The feature that the hero is beside.
    Feature(Id<FeatureDef>),
    /// The magic of the fountain beside the hero.
    Fountain(Magic),
    /// Whether the fountain's coins have been found.
    Looted(bool),
    /// Whether the fountain's warning has been given.
    Warned(bool),
    /// Whether the level is a town, with watchmen.
    Town(bool),
    /// The hero's role.
    Role(Id<RoleDef>),
    /// The hero's alignment.
    Align(Alignment),
    /// One of the hero's attributes.
    Attribute(Attribute, i64),
    /// A number such as Luck or depth.
    Stat(Stat, i64),
    /// An intrinsic that the hero has permanently.
    Has(Id<IntrinsicDef>),
    /// The item acted on.
    Item(Item),
    /// The tool or scroll used on the item.
    With(Item),
    /// The symbol sought with a crystal ball.
    Seek(char),
    /// The square that a verb is aimed at, as an offset from the hero.
    Aim(IVec2),
    /// The branch of the dungeon that the level is in.
    Branch(Id<BranchDef>),
    /// The floor on which a Descent (the dungeon game) begins.
    Floor(Id<FloorDef>),
    /// The charges of the item acted on.
    Charges(i64),
    /// An item in the inventory.
    Carry(Item),
    /// An item worn or wielded.
    Wear(Item),
    /// The item acted on, lying at the hero's feet.
    Underfoot(Item),
    /// The answer to the question that the item asks.
    Choose(Id<Choice>),
    /// The answer to a question that asks for a number, an item or a square.
    Reply(Reply),
    /// A terrain beside the hero, and under them if it is firm.
    Terrain(Id<TerrainDef>),
    /// The hit points of the monster beside the hero.
    FoeHp(i64),
    /// The monster that the hero is polymorphed into.
    Form(Id<MonsterDef>),
    /// A monster beside the hero.
    Monster(Id<MonsterDef>),
    /// The value of a counter that the rules define, such as `moon`.
    Counter(Id<CounterDef>, i64),
    /// The player's favourite fruit.
    Fruit(String),
}

const KEYS: [&str; 23] = [
    "aim", "terrain", "foe.hp", "choose", "form", "monster", "fountain", "looted", "town",
    "warned", "feature", "align", "role", "has", "item", "with", "seek", "branch", "charges",
    "carry", "wear", "fruit", "floor",
];
const MAX_SETTABLE: i64 = 99;
const STATS: [Stat; 8] = [
    Stat::Luck,
    Stat::Xl,
    Stat::Depth,
    Stat::Deepest,
    Stat::Height,
    Stat::Gold,
    Stat::Hp,
    Stat::Nutrition,
];

impl Setting {
    pub(crate) fn is_a_built_in_key(key: &str) -> bool {
        KEYS.contains(&key)
    }

    pub(super) fn parse(rules: &Rules, key: &str, value: &str) -> Result<Self, BadInput> {
        let word = value.to_lowercase();
        let unknown = |names: &[&str]| BadInput::unknown(&format!("`{key}` value"), value, names);
        let truth = || word.parse().map_err(|_| unknown(&["true", "false"]));
        let number = |(low, high): (i64, i64)| {
            value.parse().ok().filter(|number| (low..=high).contains(number)).ok_or_else(|| {
                BadInput(format!("`{key}` is a whole number from {low} to {high}, not `{value}`"))
            })
        };
        if let Ok(attribute) = Attribute::from_str(key) {
            return Ok(Self::Attribute(
                attribute,
                number(rules.settable_attribute_range(attribute))?,
            ));
        }
        if let Some(stat) = Stat::from_str(key).ok().filter(|stat| STATS.contains(stat)) {
            return Ok(Self::Stat(stat, number(rules.settable_range(stat))?));
        }
        let counter = rules.counters.find(key).map(|id| &rules.counters[id]);
        if let Some(def) =
            counter.filter(|def| def.of == CounterOwner::Hero || !Self::is_a_built_in_key(key))
        {
            let named = def.words.get(&word).map(|&value| Ok(value.into()));
            return Ok(Self::Counter(
                def.id,
                named.unwrap_or_else(|| number((def.range.0.into(), def.range.1.into())))?,
            ));
        }
        Ok(match key {
            "form" => Self::Form(find(&rules.monsters, &word)?),
            "monster" => Self::Monster(find(&rules.monsters, &word)?),
            "choose" => Self::answer(rules, &word)?,
            "aim" => Self::Aim(offset_in(&word).ok_or_else(|| {
                BadInput(format!(
                    "`aim` is squares east and south of the hero, such as 3,-1, not `{value}`"
                ))
            })?),
            "terrain" => Self::Terrain(find(&rules.terrains, &word)?),
            "foe.hp" => Self::FoeHp(number((1, STAT_LIMIT))?),
            "fountain" => Self::Fountain(
                Magic::from_str(&word)
                    .ok()
                    .ok_or_else(|| unknown(&Vec::from_iter(Magic::names())))?,
            ),
            "align" => Self::Align(
                Alignment::from_str(&word)
                    .ok()
                    .ok_or_else(|| unknown(&Vec::from_iter(Alignment::names())))?,
            ),
            "looted" => Self::Looted(truth()?),
            "warned" => Self::Warned(truth()?),
            "town" => Self::Town(truth()?),
            "feature" => Self::Feature(find(&rules.features, &word)?),
            "role" => Self::Role(find(&rules.roles, &word)?),
            "has" => Self::Has(find(&rules.intrinsics, &word)?),
            "item" => Self::Item(rules.parse_item(value)?),
            "with" => Self::With(rules.parse_item(value)?),
            "branch" => Self::Branch(find(&rules.branches, &word)?),
            "floor" => Self::Floor(find(&rules.floors, &word)?),
            "seek" => {
                Self::Seek(value.parse().ok().or(value.is_empty().then_some(' ')).ok_or_else(
                    || BadInput(format!("`seek` is one symbol, such as ^ or d, not `{value}`")),
                )?)
            }
            "carry" => Self::Carry(rules.parse_item(value)?),
            "wear" => Self::Wear(rules.parse_item(value)?),
            "charges" => Self::Charges(number((-1, STAT_LIMIT))?),
            "fruit" => Self::Fruit(value.to_owned()),
            _ => {
                let stats = STATS.iter().map(|stat| stat.name());
                let keys = KEYS
                    .into_iter()
                    .chain(stats)
                    .chain(Attribute::names())
                    .chain(rules.counters.names());
                return Err(BadInput::unknown("key", key, keys));
            }
        })
    }

    /// Reads the value of `choose`: an option, a number, a square such as `2,-1`, or an item.
    fn answer(rules: &Rules, word: &str) -> Result<Self, BadInput> {
        let known: Vec<_> = rules.choices().collect();
        if let Some(option) = known.iter().find(|it| it.eq_ignore_ascii_case(word)) {
            return Ok(Self::Choose(Id::new(option)));
        }
        let reply = (word.parse().ok().map(Reply::Number))
            .or_else(|| offset_in(word).map(Reply::Square))
            .or_else(|| (word == Reply::DECLINED).then_some(Reply::Declined))
            .or_else(|| rules.parse_item(word).ok().map(Reply::Item));
        let reply = reply.filter(|_| rules.usage().asks).map(Self::Reply);
        reply.ok_or_else(|| BadInput::unknown("`choose` value", word, &known))
    }

    /// The answer that it gives to a rule's question, if it is one.
    pub(crate) fn reply(&self) -> Option<Reply> {
        match *self {
            Self::Choose(choice) => Some(Reply::Choice(choice)),
            Self::Reply(reply) => Some(reply),
            _ => None,
        }
    }

    /// The key that the setting is written with, such as `luck`.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Feature(_) => "feature",
            Self::Fountain(_) => "fountain",
            Self::Looted(_) => "looted",
            Self::Warned(_) => "warned",
            Self::Town(_) => "town",
            Self::Role(_) => "role",
            Self::Align(_) => "align",
            Self::Attribute(attribute, _) => attribute.name(),
            Self::Stat(stat, _) => stat.name(),
            Self::Has(_) => "has",
            Self::Item(_) | Self::Underfoot(_) => "item",
            Self::With(_) => "with",
            Self::Seek(_) => "seek",
            Self::Aim(_) => "aim",
            Self::Branch(_) => "branch",
            Self::Floor(_) => "floor",
            Self::Charges(_) => "charges",
            Self::Carry(_) => "carry",
            Self::Wear(_) => "wear",
            Self::Choose(_) | Self::Reply(_) => "choose",
            Self::Terrain(_) => "terrain",
            Self::FoeHp(_) => "foe.hp",
            Self::Form(_) => "form",
            Self::Monster(_) => "monster",
            Self::Counter(id, _) => id.as_str(),
            Self::Fruit(_) => "fruit",
        }
    }

    /// Whether it names what an action is done to, and not the state of the hero or the level.
    pub(crate) fn is_a_target(&self) -> bool {
        use Setting::*;
        matches!(
            self,
            Feature(_) | Item(_) | With(_) | Seek(_) | Aim(_) | Choose(_) | Reply(_) | Charges(_)
        )
    }

    pub(crate) fn is_about_the_fountain(&self) -> bool {
        matches!(self, Self::Fountain(_) | Self::Looted(_) | Self::Warned(_))
    }

    /// The error for a setting that has nothing to apply to.
    pub(crate) fn unused_error(&self) -> BadInput {
        let why = match self {
            _ if self.is_about_the_fountain() => {
                "the hero is not beside a fountain; add `feature=fountain`"
            }
            Self::Floor(_) => "it is where a Descent begins; try `depth=` and `town=`",
            Self::Aim(_) => {
                "it is for `odds` and `sim` of an aimed verb, at a square that it can reach and that has room for what is named"
            }
            Self::Seek(_) => "it is for `odds` and `sim` of a gaze into a crystal ball",
            Self::Choose(_) | Self::Reply(_) => {
                "it is for `odds` and `sim` of an action that asks that question"
            }
            Self::Counter(..) => {
                "there is nothing of its kind to keep it on; add `feature=`, `item=` or `monster=`"
            }
            Self::FoeHp(_) => "there is no monster beside the hero; add `monster=`",
            Self::With(_) => {
                "this action uses no second item; to have it in the inventory, write `carry=`"
            }
            Self::Item(_) => {
                "this action cannot be done to it; to have it in the inventory, write `carry=`"
            }
            Self::Charges(_) => {
                "there is no `item=` of its own to hold them; for any other, write as in `carry=wand of fire (0:3)`"
            }
            Self::Wear(_) => "more is worn than fits in one place; write `carry=` for the rest",
            Self::Stat(Stat::Deepest, _) => "it is less than `depth`",
            _ => "there is no square for it near the hero",
        };
        BadInput(format!("`{}` would have no effect here: {why}", self.key()))
    }

    /// Whether `rules` define every id that the setting names.
    pub(crate) fn is_known(&self, rules: &Rules) -> bool {
        match self {
            Self::Feature(id) => rules.features.get(*id).is_some(),
            Self::Role(id) => rules.roles.get(*id).is_some(),
            Self::Has(id) => rules.intrinsics.get(*id).is_some(),
            Self::Floor(id) => rules.floors.get(*id).is_some(),
            Self::Branch(id) => rules.branches.get(*id).is_some(),
            Self::Form(id) | Self::Monster(id) => rules.monsters.get(*id).is_some(),
            Self::Counter(id, _) => rules.counters.get(*id).is_some(),
            Self::Terrain(id) => rules.terrains.get(*id).is_some(),
            Self::Underfoot(item)
            | Self::Reply(Reply::Item(item))
            | Self::Item(item)
            | Self::With(item)
            | Self::Carry(item)
            | Self::Wear(item) => rules.items.get(item.kind).is_some(),
            _ => true,
        }
    }
}

/// Reads a square such as `2,-1`.
fn offset_in(text: &str) -> Option<IVec2> {
    let (x, y) = text.split_once(',')?;
    Some(I8Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?).as_ivec2())
}

fn find<T: Kind + Clone>(registry: &Registry<T>, name: &str) -> Result<Id<T>, BadInput> {
    let id = registry.find(name).or_else(|| registry.find(&name.replace([' ', '-'], "_")));
    id.ok_or_else(|| BadInput::unknown(T::KIND, name, registry.names()))
}

impl Rules {
    /// The options of every item's question, and of every `Ask`.
    pub(crate) fn choices(&self) -> impl Iterator<Item = &'static str> {
        let of_items = self
            .items
            .values()
            .flat_map(|def| &def.asks)
            .flat_map(|asks| asks.options.iter().copied());
        let scripts = self.usage().asks.then(|| ScriptId::all(self)).into_iter().flatten();
        let asked =
            scripts.flat_map(|it| Walk::steps(it.steps(self))).flat_map(|step| match step {
                Step::Ask(ask) => ask.options(),
                _ => &[],
            });
        let ids = |option: &AskOption| match &option.items {
            Some(draw) => {
                let tagged = self.items.values().filter(|def| def.tags.contains(&draw.any));
                tagged.map(|def| def.id.as_str()).chain([option.id.as_str()]).collect()
            }
            None => vec![option.id.as_str()],
        };
        of_items.map(Id::as_str).chain(asked.flat_map(ids))
    }

    /// The range that a situation may set `stat` to. Luck may go beyond what play can reach, as with a luckstone.
    pub(crate) fn settable_range(&self, stat: Stat) -> (i64, i64) {
        if stat == Stat::Luck { (-MAX_SETTABLE, MAX_SETTABLE) } else { self.range_of(stat) }
    }

    /// The range that a situation may set `attribute` to, which may go above the attribute's cap.
    pub(crate) fn settable_attribute_range(&self, attribute: Attribute) -> (i64, i64) {
        let def = self.attribute(attribute);
        (def.min.into(), MAX_SETTABLE.max(def.max.into()))
    }

    /// The least and the most that play can bring a stat to.
    pub(crate) fn range_of(&self, stat: Stat) -> (i64, i64) {
        match stat {
            Stat::Luck => {
                let limit = self.constant(EngineFormula::LuckLimit).abs();
                (-limit, limit)
            }
            Stat::Xl => (1, self.constant(EngineFormula::MaxLevel).max(1)),
            Stat::Hp | Stat::MaxHp | Stat::Depth => (1, STAT_LIMIT),
            Stat::Nutrition => (-STAT_LIMIT, STAT_LIMIT),
            _ => (0, STAT_LIMIT - 1),
        }
    }
}

impl From<Reply> for Setting {
    fn from(reply: Reply) -> Self {
        if let Reply::Choice(choice) = reply { Self::Choose(choice) } else { Self::Reply(reply) }
    }
}
