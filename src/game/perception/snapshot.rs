//! Everything that the player knows, and nothing else, as one snapshot.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    game::{
        actions::Action,
        grid::{SquareSet, grid_index, grid_squares},
        world::{
            Attributes, Form, Health, InventoryEntry, KnownFeature, KnownItem, KnownSquare,
            LyingItem, Mind, Piles, Uid,
        },
    },
    rules::{
        Id, Rules, Stat, Verb,
        defs::{
            Ability, Alignment, ClassDef, FeatureDef, FloorDef, IntrinsicDef, IntrinsicSource,
            LevelDef, MonsterDef, SpawnTableDef, SpriteDef, TerrainDef, Trigger,
        },
        eval::{ExprEvaluator, Facts, FeatureFacts, FoeFacts, Way},
        odds::{Chance, GameMode, OddsQuery},
        verbs::Spot,
    },
};

/// A snapshot of what the player knows at one moment. It never depends on whether a fountain is magic.
#[derive(Debug, Clone, PartialEq)]
pub struct Perception {
    pub(crate) size: IVec2,
    /// Shared between snapshots for as long as it does not change.
    pub(crate) squares: Arc<Vec<KnownSquare>>,
    pub(crate) piles: Arc<Piles>,
    pub(crate) in_sight: Arc<SquareSet>,
    /// The dungeon floor that the hero is on. `None` outside a Descent.
    pub(crate) floor: Option<Id<FloorDef>>,
    /// The ways off that floor, whether or not the hero has found them.
    pub(crate) ways: Arc<[Way]>,
    /// The lot that rumour says is hidden on that floor.
    pub(crate) secret: Option<Id<SpawnTableDef>>,
    /// The fixed level that the hero is on. `None` in a Descent.
    pub(crate) level: Option<Id<LevelDef>>,
    pub(crate) hero: KnownHero,
    pub(crate) monsters: Vec<KnownMonster>,
    pub(crate) inventory: Arc<[InventoryEntry]>,
    /// Facts about the hero and the first of `beside`.
    pub(crate) facts: Facts,
    /// The usable features beside the hero, diagonal ones last.
    pub(crate) beside: Vec<FeatureBeside>,
    /// The items on the hero's square, in the order of `pile_at`.
    pub(crate) underfoot: Vec<Uid>,
    /// The rule that waits for the answer to its question, if one does, ready to be weighed.
    pub(crate) asking: Option<Arc<OddsQuery>>,
}

/// A feature that the hero can use from where they stand.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct FeatureBeside {
    pub square: IVec2,
    /// Its state, as if it were not magic.
    pub facts: FeatureFacts,
    /// The chance that it is magic, unless that cannot be calculated.
    pub magic: Option<Chance>,
}

/// A monster that the player sees or senses, and what is known of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct KnownMonster {
    pub uid: Uid,
    pub square: IVec2,
    pub sighting: Sighting,
    /// Whether the hero sees it by eye, and not only by a sense such as telepathy.
    pub plainly: bool,
    /// The facts that rules would read about it, if it is perceived and the hero is not hallucinating.
    pub facts: Option<FoeFacts>,
}

/// How much the player knows of a monster.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Sighting {
    /// It is in sight, or sensed as clearly.
    Seen(Id<MonsterDef>, Health, Mind),
    /// It was detected, so only its class is known.
    Class(Id<ClassDef>),
    /// Only its square is known, as after a bump or a blow.
    Presence,
}

/// What the player knows of the hero: position, alignment, form, attributes and intrinsics.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct KnownHero {
    pub uid: Uid,
    pub square: IVec2,
    pub alignment: Alignment,
    pub form: Option<Form>,
    pub attributes: Attributes,
    pub held: Arc<[(Id<IntrinsicDef>, IntrinsicSource)]>,
    pub abilities: Arc<[Ability]>,
    pub seed: u64,
}

impl Perception {
    /// What the player knows of the monster on a square.
    pub fn monster_at(&self, square: IVec2) -> Option<Sighting> {
        self.monsters.iter().find(|known| known.square == square).map(|known| known.sighting)
    }

    /// The class of whatever has been detected on a square, and not seen.
    pub fn detected_at(&self, square: IVec2) -> Option<Id<ClassDef>> {
        match (self.monster_at(square), self.square(square)) {
            (Some(Sighting::Class(class)), _) => Some(class),
            (_, Some(KnownSquare { item: Some(KnownItem::Class(class)), .. })) => Some(*class),
            (_, known) => known?.detected,
        }
    }

    /// The terrain that the player sees or remembers on a square.
    pub fn terrain_at(&self, square: IVec2) -> Option<Id<TerrainDef>> {
        self.square(square)?.terrain
    }

    /// Whether a square is in sight now.
    pub fn sees(&self, square: IVec2) -> bool {
        self.in_sight.contains(square)
    }

    /// Whether the hero can see their own body. Whether monsters can see it is a separate question.
    pub fn sees_self(&self) -> bool {
        let can = |ability| self.hero.can(ability);
        !can(Ability::Invisible) || can(Ability::SeesInvisible)
    }

    /// The player's estimate that the fountain beside them is magic, if one can be made.
    pub fn magic_chance(&self) -> Option<&Chance> {
        self.beside.first()?.magic.as_ref()
    }

    /// Each counter that shows as tokens on a feature beside the hero: the feature's square, the sprite and how many.
    pub(crate) fn tokens_beside<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (IVec2, Id<SpriteDef>, i64)> + 'a {
        self.beside.iter().flat_map(move |it| {
            it.facts.counters.iter().filter_map(move |(id, count)| {
                Some((it.square, rules.counters.get(id)?.token?, count))
            })
        })
    }

    /// The features beside the hero that have steps for `verb`.
    pub(crate) fn features_for(
        &self,
        rules: &Rules,
        trigger: impl Into<Trigger>,
    ) -> impl Iterator<Item = &FeatureBeside> {
        let trigger = trigger.into();
        self.beside.iter().filter(move |it| rules.features[it.facts.kind].on.has(trigger))
    }

    /// Whether anything beside the hero has steps for `verb`.
    pub(crate) fn offers(&self, rules: &Rules, verb: Verb) -> bool {
        self.target_of(rules, Action::new(verb)).is_some()
    }

    /// The square at which `action` would be done, and what it would be about there, as far as the player knows.
    pub(crate) fn target_of(&self, rules: &Rules, action: Action) -> Option<(IVec2, Spot)> {
        let takes_gold = rules.takes(action.verb).gold;
        let spot_at = |square| Spot {
            monster: match self.monster_at(square) {
                Some(Sighting::Seen(kind, _, mind)) if !(takes_gold && mind.hostile) => Some(kind),
                _ => None,
            },
            feature: (self.beside.iter().find(|it| it.square == square).map(|it| it.facts.kind))
                .or_else(|| {
                    Some(self.square(square)?.feature?.kind)
                        .filter(|_| rules.takes(action.verb).is_aimed())
                }),
            terrain: self.terrain_at(square),
        };
        Action::<Trigger>::from(action).target(rules, self.hero.square, spot_at)
    }

    /// All that the player has seen lying on a square. The last is on top.
    pub(crate) fn pile_at(&self, square: IVec2) -> Vec<LyingItem> {
        match (self.piles.get(&square.to_array()), self.square(square).and_then(|it| it.item)) {
            (Some(pile), _) => pile.clone(),
            (None, Some(KnownItem::Seen(item))) => vec![LyingItem { item, was_put_down: false }],
            _ => Vec::new(),
        }
    }

    /// The items on the hero's square, from the top down.
    pub(crate) fn items_underfoot(&self) -> impl Iterator<Item = (Uid, LyingItem)> {
        self.underfoot.iter().copied().zip(self.pile_at(self.hero.square)).rev()
    }

    /// Brings all of a fixed level into sight, with the unexplored parts as its map has them. A Descent's floors stay secret.
    pub(crate) fn fill_in_the_level(&mut self, rules: &Rules) {
        let Some(level) = self.level.and_then(|id| rules.levels.get(id)) else { return };
        self.in_sight = SquareSet::of(self.size, grid_squares(self.size)).into();
        let squares = Arc::make_mut(&mut self.squares);
        for (at, drawn) in level.squares() {
            let known = grid_index(self.size, at).and_then(|index| squares.get_mut(index));
            if let Some(known) = known.filter(|it| it.terrain.is_none()) {
                let feature = drawn.feature.filter(|_| !drawn.hidden);
                known.terrain = Some(drawn.terrain);
                known.feature = feature.map(|kind| KnownFeature { kind, look: None });
            }
        }
    }

    pub(crate) fn mode(&self) -> GameMode {
        if self.floor.is_some() { GameMode::Descent } else { GameMode::Hall }
    }

    pub(crate) fn square(&self, square: IVec2) -> Option<&KnownSquare> {
        self.squares.get(grid_index(self.size, square)?)
    }

    pub(crate) fn known_squares(&self) -> impl Iterator<Item = (IVec2, &KnownSquare)> {
        grid_squares(self.size).zip(&*self.squares)
    }

    /// The feature whose remains are known to be on a square, such as the fountain of a dry basin.
    pub(crate) fn spent_feature_at(&self, rules: &Rules, square: IVec2) -> Option<Id<FeatureDef>> {
        rules.feature_before(self.square(square)?.feature?.kind)
    }

    /// Where the stairs on a square lead.
    pub(crate) fn way_at(&self, square: IVec2) -> Option<&Way> {
        let kind = self.square(square)?.feature?.kind;
        self.ways.iter().find(|way| way.feature == kind)
    }

    /// Whether the stairs on a square lead deeper into the dungeon. `None` where there are none, or they are shut.
    pub(crate) fn leads_on(&self, square: IVec2) -> Option<bool> {
        self.way_at(square).filter(|way| !way.is_shut).map(|way| way.is_onward)
    }

    /// This floor's secret, until the hero has found it.
    pub(crate) fn unfound_secret<'a>(&self, rules: &'a Rules) -> Option<&'a SpawnTableDef> {
        let lot = rules.lots.get(self.secret?);
        lot.filter(|lot| ExprEvaluator::peek(rules, self.facts.clone(), &lot.found) == 0)
    }

    /// The class of thing that rumour says is hidden on this floor.
    pub(crate) fn rumoured_class(&self, rules: &Rules) -> Option<Id<ClassDef>> {
        let lot = rules.lots.get(self.secret?)?;
        let feature = || lot.features.keys().find_map(|&id| rules.features[id].class);
        let monster = || lot.monsters.keys().next().map(|&id| rules.monsters[id].class);
        let item =
            || Some(rules.items[rules.parse_item(lot.items.keys().next()?).ok()?.kind].class);
        feature().or_else(monster).or_else(item)
    }

    /// Whether the hero is blind, confused or hallucinating.
    pub(crate) fn has_impaired_senses(&self) -> bool {
        [Ability::Blind, Ability::Confused, Ability::Hallucinating]
            .into_iter()
            .any(|it| self.hero.can(it))
    }

    /// The known stairs that lead onward, or else back.
    pub(crate) fn stairs(&self, onward: bool) -> Vec<IVec2> {
        grid_squares(self.size).filter(|&at| self.leads_on(at) == Some(onward)).collect()
    }

    /// The monsters known to be hostile, asleep or not.
    pub(crate) fn hostiles(&self) -> impl Iterator<Item = &KnownMonster> {
        self.monsters.iter().filter(|known| match known.sighting {
            Sighting::Seen(_, _, mind) => mind.hostile,
            other => other == Sighting::Presence,
        })
    }

    /// The monsters known to be coming for the hero.
    pub(crate) fn threats(&self) -> impl Iterator<Item = &KnownMonster> {
        let is_still = |it: &KnownMonster| matches!(it.sighting, Sighting::Seen(_, _, mind) if mind.asleep || mind.hidden);
        self.hostiles().filter(move |it| !is_still(it))
    }

    pub(crate) fn stat(&self, stat: Stat) -> i64 {
        self.facts.hero.stat(stat)
    }
}

impl KnownHero {
    pub(crate) fn has(&self, intrinsic: impl Into<Id<IntrinsicDef>>) -> bool {
        let intrinsic = intrinsic.into();
        self.held.iter().any(|(id, _)| *id == intrinsic)
    }

    pub(crate) fn can(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }
}

impl Perception {
    /// Where the hero, or a monster that the player knows of, stands.
    pub(crate) fn square_of(&self, actor: Uid) -> Option<IVec2> {
        let monsters = self.monsters.iter().map(|it| (it.uid, it.square));
        monsters
            .chain([(self.hero.uid, self.hero.square)])
            .find(|(uid, _)| *uid == actor)
            .map(|(_, at)| at)
    }
}
