//! The harm that the player can foresee in a trap, an item, a blow or the passing of time.

use super::snapshot::Perception;
use crate::{
    game::world::{LyingItem, Uid},
    rules::{
        Id, Item, Rules, Stat,
        defs::{
            Ability, EngineFormula, EngineRule, FeatureDef, Hook, IntrinsicDef, IntrinsicSource,
            TerrainDef,
        },
        eval::{ExprEvaluator, FeatureFacts, FoeFacts, ItemFacts},
        harm::Harm,
        script_id::ScriptId,
    },
};

/// How many turns ahead the player is taken to look. A faint, or a sickness from start to finish, fits in it.
pub(crate) const HORIZON: i64 = 20;

impl Perception {
    /// What stepping on to a feature could do, with or without whatever keeps the hero in the air.
    pub(crate) fn harm_of_entering(
        &self,
        rules: &Rules,
        kind: Id<FeatureDef>,
        is_grounded: bool,
    ) -> Harm {
        if !rules.features[kind].on.has(Hook::Enter) {
            return Harm::default();
        }
        let mut facts = self.facts.clone().beside(Some(FeatureFacts::blank(kind)));
        if is_grounded {
            facts.hero_mut().stats[Stat::Airborne as usize] = 0;
        }
        Harm::of(rules, ScriptId::Feature(kind, Hook::Enter.into()), facts)
    }

    /// What stepping on to a terrain could do.
    pub(crate) fn harm_of_treading(&self, rules: &Rules, terrain: Id<TerrainDef>) -> Harm {
        let harm = |hook: Hook| {
            if !rules.terrains[terrain].on.has(hook) {
                return Harm::default();
            }
            let mut facts = self.facts.clone();
            facts.terrain = Some(terrain);
            Harm::of(rules, ScriptId::Terrain(terrain, hook.into()), facts)
        };
        harm(Hook::Enter).and(harm(Hook::Turn))
    }

    pub(crate) fn harm_of_taking(&self, rules: &Rules, item: Item) -> Harm {
        Harm::of_taking(rules, self.facts.clone(), ItemFacts::lying(item))
    }

    /// The item underfoot, if it is the only one and the player need not be asked before it is picked up.
    pub(crate) fn only_item_to_take(&self, rules: &Rules) -> Option<Uid> {
        let [(uid, LyingItem { item, .. })] = self.items_underfoot().collect::<Vec<_>>()[..] else {
            return None;
        };
        let harm = self.harm_of_taking(rules, item);
        // The price was named on arriving, and paying it is no surprise.
        let is_safe = !harm.may_kill && harm.damage == 0 && (!harm.costs || item.price > 0);
        (is_safe && !self.hero.can(Ability::Hallucinating)).then_some(uid)
    }

    /// What a blow at `foe` could do to the hero who deals it.
    pub(crate) fn harm_of_striking(&self, rules: &Rules, foe: FoeFacts) -> Harm {
        Harm::of(rules, ScriptId::Rule(EngineRule::HeroAttacks.id()), self.facing(rules, foe))
    }

    /// What hunger and the hero's afflictions could do within the [`HORIZON`].
    pub(crate) fn harm_of_waiting(&self, rules: &Rules) -> Harm {
        let within =
            |turns| Harm::of_passing_time(rules, self.facts.clone(), &self.hero.held, turns);
        let harm = within(HORIZON);
        // One faint can follow another, with no move between.
        if harm.disables { harm.or_else(within(3 * HORIZON).perhaps()) } else { harm }
    }

    /// The turns for which the hero will stay afloat or in the air, if that is going to end by itself.
    pub(crate) fn turns_afloat(&self, rules: &Rules) -> Option<i64> {
        let form = self.hero.form;
        let by_intrinsic = self
            .hero
            .held
            .iter()
            .filter(|(id, _)| Ability::afloat(&rules.intrinsics[*id].abilities));
        let by_intrinsic = by_intrinsic.map(|(_, source)| match *source {
            IntrinsicSource::Timed(turns) => turns,
            IntrinsicSource::Form(_) => form.map_or(0, |form| form.turns),
            _ => i64::MAX,
        });
        let by_form = form.filter(|it| Ability::afloat(&rules.monsters[it.kind].abilities));
        by_intrinsic.chain(by_form.map(|form| form.turns)).max().filter(|&turns| turns < i64::MAX)
    }

    /// Whether waiting would heal a wound, or clear the hero's senses.
    pub(crate) fn needs_rest(&self, rules: &Rules) -> bool {
        let is_passing = |&(id, source): &(Id<IntrinsicDef>, IntrinsicSource)| {
            let abilities = &rules.intrinsics[id].abilities;
            matches!(source, IntrinsicSource::Timed(_))
                && abilities.iter().any(|it| it.is_a_handicap())
        };
        self.stat(Stat::Hp) < self.stat(Stat::MaxHp) || self.hero.held.iter().any(is_passing)
    }

    pub(crate) fn is_low_on_health(&self, rules: &Rules) -> bool {
        ExprEvaluator::peek(rules, self.facts.clone(), rules.formula(EngineFormula::HealthIsLow))
            != 0
    }
}
