//! Everything that the player knows, and nothing else, as one snapshot.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    hero::{Attributes, Form, Health, Intrinsics},
    monster::Mind,
    world::{Squares, Uid, grid_index, grid_squares},
};
use crate::rules::{
    Fault, Id, Item, Rules, Stat, Verb,
    defs::{
        Ability, Alignment, Appearance, ClassDef, FeatureDef, FloorDef, ItemRole, LightDef,
        MonsterDef, SpriteDef, TerrainDef,
    },
    eval::{Facts, FeatureFacts, FoeFacts, ItemFacts},
    odds::{Chance, GameMode, Odds, OddsQuery, chance_to_be_hit, chance_to_hit},
    script::Script,
};

/// What the player knows at one moment. It never depends on a fountain's magic.
#[derive(Debug, Clone, PartialEq)]
pub struct Perception {
    pub(crate) size: IVec2,
    /// Shared between snapshots for as long as it does not change.
    pub(crate) squares: Arc<Vec<KnownSquare>>,
    pub(crate) in_sight: Arc<Squares>,
    /// Only in a Descent.
    pub(crate) floor: Option<Id<FloorDef>>,
    pub(crate) hero: Status,
    pub(crate) monsters: Vec<KnownMonster>,
    pub(crate) pack: Arc<[PackEntry]>,
    /// About the hero and the usable feature beside them, as if that were not magic.
    pub(crate) facts: Facts,
    /// That feature's square, and the chance that it is magic, unless that cannot be weighed.
    pub(crate) beside: Option<(IVec2, Option<Chance>)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownSquare {
    /// Unknown where only detection has reached.
    pub terrain: Option<Id<TerrainDef>>,
    pub feature: Option<KnownFeature>,
    /// The class of a feature that was detected, and has not been seen.
    pub detected: Option<Id<ClassDef>>,
    /// The topmost.
    pub item: Option<KnownItem>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownFeature {
    pub kind: Id<FeatureDef>,
    /// Which of its other `looks` it has, if any.
    look: Option<usize>,
}

impl KnownFeature {
    pub(super) fn of(rules: &Rules, state: FeatureFacts) -> Self {
        let (kind, facts) = (state.kind, || Facts::default().beside(Some(state.with_magic(false))));
        Self { kind, look: Appearance::first(&rules.features[kind].looks, rules, facts) }
    }

    pub fn appearance(self, rules: &Rules) -> (Id<SpriteDef>, Option<LightDef>) {
        let def = &rules.features[self.kind];
        let look = self.look.and_then(|nth| def.looks.get(nth));
        look.map_or((def.sprite, def.light), |look| (look.sprite, look.light))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum KnownItem {
    Seen(Item),
    Class(Id<ClassDef>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct KnownMonster {
    pub uid: Uid,
    pub square: IVec2,
    pub sighting: Sighting,
    /// Whether the eyes alone show it.
    pub plainly: bool,
    /// What rules would read of it, if it is seen for what it is.
    pub facts: Option<FoeFacts>,
}

/// How much the player knows of a monster.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Sighting {
    /// It is in sight, or sensed as clearly.
    Seen(Id<MonsterDef>, Health, Mind),
    /// It was detected.
    Class(Id<ClassDef>),
    /// Something is there.
    Presence,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Status {
    pub uid: Uid,
    pub square: IVec2,
    pub alignment: Alignment,
    pub form: Option<Form>,
    pub attributes: Attributes,
    pub intrinsics: Intrinsics,
    pub seed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PackEntry {
    pub uid: Uid,
    pub letter: char,
    pub item: Item,
    pub equipped: bool,
}

impl PackEntry {
    pub fn facts(&self) -> ItemFacts {
        ItemFacts { item: self.item, carried: true, equipped: self.equipped }
    }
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

    /// Whether the hero can see their own body, which is apart from whether monsters can.
    pub fn sees_self(&self) -> bool {
        let can = |ability| self.hero.intrinsics.can(ability);
        !can(Ability::Invisible) || can(Ability::SeesInvisible)
    }

    /// The player's estimate that the fountain beside them is magic, if one can be made.
    pub fn magic_chance(&self) -> Option<&Chance> {
        self.beside.as_ref()?.1.as_ref()
    }

    /// The odds of a quaff or a dip at the feature beside the hero, or of another verb on `item`.
    pub fn odds(
        &self,
        rules: &Rules,
        verb: Verb,
        item: Option<Item>,
    ) -> Option<Result<Odds, Fault>> {
        let in_pack =
            |item| self.pack.iter().find(|entry| entry.item == item).map(PackEntry::facts);
        let item = item.map(|item| in_pack(item).unwrap_or(ItemFacts::in_pack(item)));
        Some(self.query(rules, verb, item)?.weigh(rules))
    }

    /// Whether the feature beside the hero has steps for `verb`.
    pub(crate) fn offers(&self, rules: &Rules, verb: Verb) -> bool {
        self.facts
            .feature
            .is_some_and(|feature| rules.features[feature.kind].on.contains_key(&verb))
    }

    pub(crate) fn mode(&self) -> GameMode {
        if self.floor.is_some() { GameMode::Descent } else { GameMode::Hall }
    }

    pub(crate) fn query(
        &self,
        rules: &Rules,
        verb: Verb,
        item: Option<ItemFacts>,
    ) -> Option<OddsQuery> {
        let mode = self.mode();
        let mut facts = self.facts.clone().holding(ItemRole::Item, item);
        if let Some(held) = item.filter(|_| verb != Verb::Dip) {
            facts.choice = rules.items.get(held.item.kind)?.first_choice();
            return Some(OddsQuery::certain(
                Script::Item(held.item.kind, verb),
                facts.beside(None),
                mode,
            ));
        }
        let script = Script::Feature(self.facts.feature?.kind, verb);
        self.offers(rules, verb)
            .then(|| OddsQuery::certain(script, facts, mode).with_magic(self.magic_chance()))
    }

    pub(crate) fn square(&self, square: IVec2) -> Option<&KnownSquare> {
        self.squares.get(grid_index(self.size, square)?)
    }

    pub(crate) fn known_squares(&self) -> impl Iterator<Item = (IVec2, &KnownSquare)> {
        grid_squares(self.size).zip(&*self.squares)
    }

    /// The chances that the hero hits the monster on a square, and that its first blow hits them.
    pub fn blows_at(&self, rules: &Rules, square: IVec2) -> Option<(Chance, Option<Chance>)> {
        let weapon =
            self.pack.iter().find(|it| it.equipped && rules.items[it.item.kind].is_weapon());
        let mut facts = self.facts.clone().holding(ItemRole::Item, weapon.map(PackEntry::facts));
        facts.foe = Some(self.monsters.iter().find(|known| known.square == square)?.facts?);
        Some((chance_to_hit(rules, &facts)?, chance_to_be_hit(rules, &facts)))
    }

    /// The floor that the stairs on a square lead to.
    pub(crate) fn beyond<'a>(&self, rules: &'a Rules, square: IVec2) -> Option<&'a FloorDef> {
        rules.beyond(self.floor?, self.square(square)?.feature?.kind)
    }

    /// Whether the stairs on a square lead on, or back. Nothing, where there are none.
    pub(crate) fn leads_on(&self, rules: &Rules, square: IVec2) -> Option<bool> {
        self.beyond(rules, square).map(|to| to.above == self.floor)
    }

    /// Whether the hero's senses are not to be trusted.
    pub(crate) fn is_addled(&self) -> bool {
        [Ability::Blind, Ability::Confused, Ability::Hallucinating]
            .into_iter()
            .any(|it| self.hero.intrinsics.can(it))
    }

    /// The monsters known to be coming for the hero.
    pub(crate) fn threats(&self) -> impl Iterator<Item = &KnownMonster> {
        self.monsters.iter().filter(|known| match known.sighting {
            Sighting::Seen(_, _, mind) => mind.hostile && !mind.asleep && !mind.hidden,
            other => other == Sighting::Presence,
        })
    }

    pub(crate) fn stat(&self, stat: Stat) -> i64 {
        self.facts.hero.stat(stat)
    }
}
