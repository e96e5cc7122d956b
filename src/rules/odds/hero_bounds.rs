//! Tracks the hero's hit points and attributes for the odds, as ranges while dice are unrolled.

use smallvec::{SmallVec, smallvec};
use strum::VariantArray;

use crate::rules::{
    defs::{Attribute, STAT_LIMIT, Stat},
    eval::{Bounds, HeroFacts},
    rule_set::Rules,
};

const ANY_HP: Bounds = Bounds { least: 1, most: STAT_LIMIT };

/// The ranges of the hero's current and maximum hit points.
#[derive(Debug, Clone, Copy)]
struct HealthBounds {
    hp: Bounds,
    max: Bounds,
}

impl HealthBounds {
    const UNKNOWN: Self = Self { hp: ANY_HP, max: ANY_HP };

    fn of((hp, max): (i64, i64)) -> Self {
        Self { hp: hp.into(), max: max.into() }
    }
}

/// One state that the hero's health may be in: polymorphed or not, with its hit point ranges.
#[derive(Debug, Clone, Copy)]
struct PossibleBody {
    health: HealthBounds,
    /// While polymorphed, the health to go back to.
    own: Option<HealthBounds>,
}

impl PossibleBody {
    fn reverted(self) -> Self {
        Self { health: self.own.unwrap_or(self.health), own: None }
    }
}

/// Whether the hero survives some damage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum WoundResult {
    Survived,
    /// The hero survives, but the damage may have ended a polymorph.
    Reverting,
    Fatal,
    /// The ranges are too wide to tell.
    Unclear,
}

/// The ranges that the hero's hit points and attributes may lie in, part way through an action.
#[derive(Debug, Clone)]
pub(super) struct HeroBounds {
    /// Holds two entries while it is unclear whether the hero is polymorphed.
    shapes: SmallVec<[PossibleBody; 2]>,
    attributes: [Bounds; Attribute::VARIANTS.len()],
    peaks: [Bounds; Attribute::VARIANTS.len()],
}

impl HeroBounds {
    pub(crate) fn of(rules: &Rules, hero: &HeroFacts) -> Self {
        let health = HealthBounds::of((hero.stat(Stat::Hp), hero.stat(Stat::MaxHp)));
        let mut attributes = hero.attributes;
        attributes[Attribute::Str as usize] -=
            rules.strength_from_hunger(hero.stat(Stat::Nutrition));
        Self {
            shapes: smallvec![PossibleBody { health, own: hero.own_health.map(HealthBounds::of) }],
            attributes: attributes.map(Bounds::from),
            peaks: hero.peaks.map(Bounds::from),
        }
    }

    /// Copies the hit points and attributes into `hero`. This is right only if every range is a single value.
    pub(crate) fn describe(&self, rules: &Rules, hero: &mut HeroFacts) {
        let HealthBounds { hp, max } = self.shapes[0].health;
        (hero.stats[Stat::Hp as usize], hero.stats[Stat::MaxHp as usize]) = (hp.least, max.least);
        hero.attributes = self.attributes.map(|value| value.least);
        hero.attributes[Attribute::Str as usize] +=
            rules.strength_from_hunger(hero.stat(Stat::Nutrition));
    }

    /// Widens every range, after a rule that may have done anything to the hero short of killing them.
    pub(crate) fn forget(&mut self) {
        let shape = |own| PossibleBody { health: HealthBounds::UNKNOWN, own };
        self.shapes = smallvec![shape(None), shape(Some(HealthBounds::UNKNOWN))];
        self.attributes.fill(Bounds { least: i32::MIN.into(), most: i32::MAX.into() });
        self.peaks = self.attributes;
    }

    /// Changes `hp` or `max_hp`, which never kills. A change of `max_hp` outlasts a form.
    pub(crate) fn change(&mut self, stat: Stat, by: Bounds) {
        for PossibleBody { health, own } in &mut self.shapes {
            for health in own.iter_mut().filter(|_| stat == Stat::MaxHp).chain([health]) {
                let value = if stat == Stat::Hp { &mut health.hp } else { &mut health.max };
                *value = value.combine(by, |value, by| (value + by).clamp(1, STAT_LIMIT));
                health.hp = health.hp.combine(health.max, i64::min);
            }
        }
    }

    pub(crate) fn wound(&mut self, amount: Bounds) -> WoundResult {
        let (mut survivors, mut may_die, mut may_revert) = (SmallVec::new(), false, false);
        for &shape in &self.shapes {
            let left = shape.health.hp.combine(amount, |hp, amount| hp - amount);
            if left.most > 0 {
                let health = HealthBounds { hp: left.map(|hp| hp.max(1)), ..shape.health };
                survivors.push(PossibleBody { health, ..shape });
            }
            if left.least <= 0 && shape.own.is_some() {
                survivors.push(shape.reverted());
                may_revert = true;
            }
            may_die |= left.least <= 0 && shape.own.is_none();
        }
        self.shapes = survivors;
        self.merge_shapes();
        match () {
            () if self.shapes.is_empty() => WoundResult::Fatal,
            () if may_die => WoundResult::Unclear,
            () if may_revert => WoundResult::Reverting,
            () => WoundResult::Survived,
        }
    }

    /// Polymorphs the hero. The game rolls the new form's hit points, so they are not known here.
    pub(crate) fn polymorph(&mut self, may_decline: bool) {
        let changed = |shape: &PossibleBody| PossibleBody {
            health: HealthBounds::UNKNOWN,
            own: Some(shape.reverted().health),
        };
        let unchanged = self.shapes.iter().copied().filter(|_| may_decline);
        self.shapes = self.shapes.iter().map(changed).chain(unchanged).collect();
        self.merge_shapes();
    }

    pub(crate) fn revert(&mut self) {
        self.shapes.iter_mut().for_each(|shape| *shape = shape.reverted());
        self.merge_shapes();
    }

    /// Merges `shapes` into at most one polymorphed entry and one not, by widening their ranges.
    fn merge_shapes(&mut self) {
        let either = |a: HealthBounds, b: HealthBounds| HealthBounds {
            hp: a.hp.or(b.hp),
            max: a.max.or(b.max),
        };
        self.shapes.sort_by_key(|shape| shape.own.is_some());
        self.shapes.dedup_by(|extra, kept| {
            let is_alike = extra.own.is_some() == kept.own.is_some();
            if is_alike {
                kept.health = either(kept.health, extra.health);
                kept.own = kept.own.zip(extra.own).map(|(a, b)| either(a, b));
            }
            is_alike
        });
    }

    /// Lowers an attribute. Returns the points by which it would have gone below its minimum.
    pub(crate) fn lose(&mut self, rules: &Rules, attribute: Attribute, amount: Bounds) -> Bounds {
        let (def, value) = (rules.attribute(attribute), &mut self.attributes[attribute as usize]);
        let shortfall = value.combine(amount, |value, amount| def.shortfall(value, amount));
        *value =
            value.combine(amount, |value, amount| (value - amount).max(value.min(def.min.into())));
        shortfall
    }

    /// Adds `by`, which is 0 or 1, to an attribute that is below its cap.
    pub(crate) fn improve(&mut self, rules: &Rules, attribute: Attribute, by: Bounds) {
        let (cap, index) = (rules.attribute(attribute).max.into(), attribute as usize);
        let raised = |value: i64, by: i64| if value < cap { value + by } else { value };
        self.attributes[index] = self.attributes[index].combine(by, raised);
        self.peaks[index] = self.peaks[index].combine(self.attributes[index], i64::max);
    }

    pub(crate) fn restore(&mut self) {
        self.attributes = self.peaks;
    }
}
