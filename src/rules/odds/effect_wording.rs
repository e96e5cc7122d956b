//! Puts one effect into words, such as "costs 1 to 10 HP". The words are labels.

use std::fmt::Display;

use crate::rules::{
    defs::{DetectionKind, FrightenTarget, ItemField, ItemRole, Label, Placed, RuleEvent, Stat},
    eval::{Bounds, Effect, Facts},
    item::Item,
    rule_set::Rules,
    script_id::ScriptId,
    text::{Named, plural, with_article},
};

/// What an effect does, apart from how much: a label, and the `{thing}` that it names.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Deed {
    pub label: Label,
    thing: String,
    /// What stands for `thing` after an amount of 1, if that differs.
    singular: Option<String>,
}

impl Deed {
    pub(super) fn new(label: Label, thing: &str) -> Self {
        Self { label, thing: thing.to_owned(), singular: None }
    }

    pub(super) fn written(&self, rules: &Rules, Bounds { least, most }: Bounds) -> String {
        let amount = match least == most {
            true => least.to_string(),
            false => rules.label_with(Label::AmountRange, &[&least, &most]),
        };
        let thing =
            self.singular.as_ref().filter(|_| (least, most) == (1, 1)).unwrap_or(&self.thing);
        let value = |name: &&str| if *name == "amount" { &amount } else { thing } as &dyn Display;
        rules.label_with(self.label, &Vec::from_iter(self.label.value_names().iter().map(value)))
    }

    /// `None` for an effect that changes nothing. `unrolled` is the range of its amount, if that has one.
    pub(super) fn of(
        rules: &Rules,
        before: &Facts,
        effect: &Effect,
        unrolled: Option<Bounds>,
    ) -> Option<(Self, Bounds)> {
        use Effect::*;
        use Label::*;
        let of = |label, thing: &str, amount: i64| {
            Some((Self::new(label, thing), unrolled.unwrap_or(amount.into())))
        };
        let bare = |label| of(label, "", 0);
        let attribute = |it| &*rules.attribute(it).name;
        let feature = before.feature.map_or("", |it| &rules.features[it.kind].name);
        let reacting = |event| match before.hero.reactions_to(rules, event).first()? {
            (ScriptId::Reaction(influence, _), _) => Some(influence.name(rules)),
            _ => None,
        };
        match *effect {
            ChangeStat(stat, by) => {
                Self::of_a_change(rules.label(unit_of(stat)), unrolled.unwrap_or(by.into()))
            }
            Damage { amount, .. } => match reacting(RuleEvent::IncomingDamage) {
                Some(source) => of(DoesCostAndReact, source, amount),
                None => of(DoesCost, rules.label(UnitHp), amount),
            },
            Lose { attribute: it, amount, .. } => of(DoesCost, attribute(it), amount),
            Improve(it) => of(DoesAdd, attribute(it), 1),
            Raise(count) => of(DoesRaise, "", count),
            Restore => bare(DoesRestore),
            Train(it, by) => of(if by > 0 { DoesExercise } else { DoesAbuse }, attribute(it), 0),
            Die { .. } => bare(DoesKill),
            Win { .. } => bare(DoesWin),
            Grant(id, None) => of(DoesGrant, &rules.intrinsics[id].name, 0),
            Grant(id, Some(turns)) => of(DoesGrantFor, &rules.intrinsics[id].name, turns),
            Cure(id) | Revoke(id) if before.hero.intrinsics.contains(id.index()) => {
                of(DoesEnd, &rules.intrinsics[id].name, 0)
            }
            Add { ref expected, .. } => Self::of(rules, before, expected, unrolled),
            // A counter that has a worth, such as water, is something to gain and to spend.
            SetCounter(id, value) if rules.counters[id].worth.is_some() => {
                let def = &rules.counters[id];
                let change =
                    unrolled.unwrap_or(value.into()).map(|it| it - before.hero.counter(def));
                let (deed, amount) = Self::of_a_change(def.name.as_ref()?, change)?;
                Some((Self { singular: def.singular.clone(), ..deed }, amount))
            }
            SetCounter(id, value) => of(DoesSet, rules.counters[id].name.as_ref()?, value),
            SetCounterOf(_, id, value) => of(DoesSet, rules.counters[id].name.as_ref()?, value),
            Place(ref placing) => match placing.what {
                Placed::Feature(id) => of(DoesPlace, &with_article(&rules.features[id].name), 0),
                Placed::Item(id) => of(DoesPlace, &rules.items[id].indefinite(), 0),
                Placed::Terrain(id) => of(DoesPlace, &rules.terrains[id].name, 0),
            },
            Toss => bare(DoesToss),
            Outcome(id) => of(DoesReact, reacting(RuleEvent::Outcome(id))?, 0),
            Polymorph { into: Some(kind), .. } => {
                of(DoesShape, &rules.monsters[kind].indefinite(), 0)
            }
            Polymorph { .. } | Revert => bare(DoesPolymorph),
            Teleport { .. } | Jump(..) | ClimbOut { .. } => bare(DoesMove),
            Search(..) | Survey(..) => bare(DoesSurvey),
            Beam(beam) => of(DoesBeam, "", beam.damage),
            Enlighten => bare(DoesEnlighten),
            Wish => bare(DoesWish),

            SetItem(ItemRole::Item, field, value) => {
                let was = before.item(ItemRole::Item)?.item;
                let (label, thing) = Self::of_an_item(was, field, value)?;
                of(label, thing, value)
            }
            Give(kind) => of(DoesGive, &rules.items[kind].indefinite(), 0),
            Find(tag, _) => of(DoesGive, &with_article(&tag.as_str().replace('_', " ")), 0),
            Transform(kind) => of(DoesTransform, &rules.items[kind].indefinite(), 0),

            SetFountain(flag, on) if before.feature?.flag(flag) != on => {
                of(if on { DoesMark } else { DoesUnmark }, flag.name(), 0)
            }
            Become(kind) if rules.features[kind].name != feature => {
                of(DoesBecome, &with_article(&rules.features[kind].name), 0)
            }
            Vanish => of(DoesVanish, feature, 0),
            Flood(ref flood) => of(DoesFlood, "", flood.reach.iter().max().copied()?.into()),

            Summon(ref summons) => {
                let def = &rules.monsters[summons.monster];
                match unrolled.map_or(summons.count, |it| it.most) {
                    0 => None,
                    1 => of(DoesSummonOne, &def.indefinite(), 1),
                    _ => of(DoesSummon, &plural(&def.name), summons.count),
                }
            }
            Detect { what: DetectionKind::Monsters, turns, .. } => of(DoesDetect, "", turns),
            Detect { .. } => bare(DoesDetectItems),
            Scry { .. } => of(DoesScry, &rules.class_of(before.sought?)?.name, 0),
            Show(id) if rules.floors.values().any(|it| it.vision == Some(id)) => bare(DoesLocate),
            Divine(kind, _) => of(DoesDivine, &rules.features[kind].name, 0),
            Frighten { who: FrightenTarget::Everyone, turns, .. } => of(DoesRout, "", turns),
            Frighten { turns, .. } => of(DoesFrighten, "", turns),
            Anger(tag, _) => of(DoesAnger, tag.as_str(), 0),
            Hurt(amount) => of(DoesHurt, "", amount),
            Steal(_) => bare(DoesSteal),
            TeleportFoe(_) => bare(DoesTeleportFoe),
            FoeBecomes(_) => bare(DoesChangeFoe),
            Touch | Lull | FoeLeaves(_) | Provoke | ChangeFoeHp(_) => bare(DoesInvolveFoe),

            // `consequences.rs` words the rules that run on carried items.
            EachCarried(_) | OneCarried(..) => None,
            Say(..) | Show(_) | Tally(..) | SilenceNextGain(_) | Dismiss(_) | PickItem(..)
            | AimAt(_) | Soften(_) => None,
            Effect::Equip
            | Effect::Take
            | Cure(_)
            | Revoke(_)
            | SetItem(..)
            | SetFountain(..)
            | Become(_) => None,
        }
    }

    fn of_a_change(unit: &str, change: Bounds) -> Option<(Self, Bounds)> {
        let deed = |label| Self::new(label, unit);
        match change {
            Bounds { least: 0, most: 0 } => None,
            Bounds { least, most: most @ ..=0 } => {
                Some((deed(Label::DoesCost), Bounds { least: -most, most: -least }))
            }
            _ => Some((deed(Label::DoesAdd), change)),
        }
    }

    fn of_an_item(was: Item, field: ItemField, value: i64) -> Option<(Label, &'static str)> {
        use ItemField::*;
        Some(match field {
            _ if was.get(field) == value => return None,
            Count if value < was.count => (Label::DoesUseUp, ""),
            Charges => (Label::DoesCharge, ""),
            Plus => (Label::DoesEnchant, ""),
            Rust if value == 0 => (Label::DoesUnmake, Item::RUST[1]),
            Rust => (Label::DoesMake, Item::RUST[value.clamp(1, 3) as usize]),
            Blessed | Cursed | Rustproof | Greased | Diluted | Lit | Invoked => {
                (if value == 0 { Label::DoesUnmake } else { Label::DoesMake }, field.name())
            }
            _ => (Label::DoesSet, field.name()),
        })
    }
}

fn unit_of(stat: Stat) -> Label {
    match stat {
        Stat::Hp => Label::UnitHp,
        Stat::MaxHp => Label::UnitMaxHp,
        Stat::Xl => Label::UnitLevel,
        Stat::Experience => Label::UnitExperience,
        Stat::Gold => Label::UnitGold,
        Stat::Nutrition => Label::UnitFood,
        _ => Label::Luck,
    }
}
