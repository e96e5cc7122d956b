//! The hero's pack: taking and dropping.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Hero, gear::Equipped};
use crate::{
    game::{
        Rulebook,
        event::Narrator,
        flow::{self, Agenda, Attempt, Call, Context, Found, Roller, Stage, Task},
        world::{Board, CarriedBy, Carrying, ItemState, Position, Uid, Uids},
    },
    rules::{
        Id, Item, Stat,
        defs::{Beatitude, EngineMessage, EngineRule, Expr, ItemRole, Report, RuleDef, STAT_LIMIT},
        eval::{Effect, Facts, ItemFacts},
    },
};

/// The key that picks an item from the hero's pack.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Letter(pub char);

/// On an item that nothing may stack with, since a trial follows it from one try to the next.
#[derive(Component)]
pub(crate) struct KeptApart;

/// Everything that an item sheds on leaving the hero's pack.
pub(crate) type InPack = (CarriedBy, Letter, Equipped);

#[derive(Clone, Copy)]
pub(crate) struct Packed {
    pub entity: Entity,
    pub uid: Uid,
    pub item: Item,
    pub letter: char,
    pub equipped: bool,
}

#[derive(SystemParam)]
pub(crate) struct Backpack<'w, 's> {
    rules: Res<'w, Rulebook>,
    hero: Single<'w, 's, Option<&'static Carrying>, With<Hero>>,
    items: Query<'w, 's, (Entity, &'static Uid, ItemState, &'static Letter, Has<Equipped>)>,
    kept_apart: Query<'w, 's, (), With<KeptApart>>,
}

impl Backpack<'_, '_> {
    /// Oldest first.
    pub fn contents(&self) -> Vec<Packed> {
        let items = self.items.iter_many(self.hero.iter().flat_map(|pack| pack.iter()));
        let mut contents: Vec<_> = items
            .map(|(entity, &uid, state, &Letter(letter), equipped)| Packed {
                entity,
                uid,
                item: state.get(),
                letter,
                equipped,
            })
            .collect();
        contents.sort_by_key(|packed| packed.uid);
        contents
    }

    pub fn find(&self, uid: Uid) -> Option<Packed> {
        self.contents().into_iter().find(|packed| packed.uid == uid)
    }

    pub fn in_slot(&self, slot: &str) -> Vec<Packed> {
        let fits =
            |packed: &Packed| self.rules.items[packed.item.kind].slot.as_deref() == Some(slot);
        self.contents().into_iter().filter(|packed| packed.equipped && fits(packed)).collect()
    }

    fn stack_for(&self, item: &Item) -> Option<Packed> {
        let mut open =
            self.contents().into_iter().filter(|it| !self.kept_apart.contains(it.entity));
        open.find(|packed| packed.item.stacks_with(item, &self.rules))
    }

    fn free_letter(&self) -> Option<char> {
        let contents = self.contents();
        ('a'..='z')
            .chain('A'..='Z')
            .find(|&letter| contents.iter().all(|packed| packed.letter != letter))
    }

    fn has_room_for(&self, item: &Item) -> bool {
        self.rules.items[item.kind].currency
            || self.stack_for(item).is_some()
            || self.free_letter().is_some()
    }
}

/// Puts an item in the purse, on a stack or under a new letter; failing those, at the hero's feet.
pub(crate) fn stow(
    In(uid): In<Uid>,
    rules: Res<Rulebook>,
    uids: Res<Uids>,
    pack: Backpack,
    hero: Single<(Entity, &Position), With<Hero>>,
    items: Query<(Entity, &Item), Without<Letter>>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let Some((entity, item)) = uids.entity(uid).and_then(|at| items.get(at).ok()) else { return };
    if rules.items[item.kind].currency {
        agenda.then(Task::effect(Effect::ChangeStat(Stat::Gold, item.count), Context::default()));
        commands.entity(entity).despawn();
    } else if let Some(stack) = pack.stack_for(item) {
        let count = stack.item.count.saturating_add(item.count).min(STAT_LIMIT);
        commands.entity(stack.entity).insert(Item { count, ..stack.item });
        commands.entity(entity).despawn();
    } else if let Some(letter) = pack.free_letter() {
        commands.entity(entity).remove::<Position>().insert((CarriedBy(hero.0), Letter(letter)));
    } else {
        narrator.say_of(EngineMessage::PackFull, &item.indefinite(&rules));
        commands.entity(entity).insert(*hero.1);
    }
}

/// Takes the topmost thing underfoot, as the rules allow.
pub(crate) fn pick_up(world: &mut World) {
    let topmost = |rules: Res<Rulebook>,
                   board: Board,
                   pack: Backpack,
                   hero: Single<&Position, With<Hero>>,
                   mut narrator: Narrator| {
        let items = board.items_at(hero.square);
        let fitting = items.iter().rfind(|(_, item)| pack.has_room_for(item));
        match items.last() {
            None => narrator.say(EngineMessage::NothingHere),
            Some((_, top)) if fitting.is_none() => {
                narrator.say_of(EngineMessage::PackFull, &top.indefinite(&rules))
            }
            Some(_) => {}
        }
        fitting.map(|(uid, _)| *uid)
    };
    if let Some(item) = world.call(topmost, ()) {
        flow::act(world, Attempt::Hook(EngineRule::HeroTakes, Some(item)), None);
    }
}

impl Packed {
    pub fn is_stuck(&self) -> bool {
        self.equipped && self.item.beatitude == Beatitude::Cursed
    }
}

pub(crate) fn drop_item(
    In(uid): In<Uid>,
    rules: Res<Rulebook>,
    pack: Backpack,
    hero: Single<&Position, With<Hero>>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let Some(packed) = pack.find(uid) else { return narrator.say(EngineMessage::NotCarried) };
    if packed.is_stuck() {
        return narrator.say_of(EngineMessage::Stuck, &packed.item.definite(&rules, true));
    }
    commands.entity(packed.entity).remove::<InPack>().insert(**hero);
    narrator.say_of(EngineMessage::Dropped, &packed.item.indefinite(&rules));
    agenda.then(Task::SpendTurn);
}

/// The list is taken now: an item that leaves the pack meanwhile neither shifts it nor is missed.
pub(crate) fn run_for_each_carried(
    In(rule): In<Id<RuleDef>>,
    pack: Backpack,
    mut agenda: ResMut<Agenda>,
) {
    for packed in pack.contents() {
        agenda.then(Task::rule(rule, Context::in_passing(packed.uid)));
    }
}

pub(crate) fn run_for_one_carried(
    In((when, rule, report)): In<(Expr, Id<RuleDef>, Report)>,
    pack: Backpack,
    mut roller: Roller,
    mut stage: Stage,
) {
    let mut fitting = pack.contents();
    fitting.retain(|&Packed { item, equipped, .. }| {
        let facts = Facts::default()
            .holding(ItemRole::Item, Some(ItemFacts { item, carried: true, equipped }));
        roller.roll(&when, &facts, &[]) != 0
    });
    let Some(chosen) = roller.dice.one_of(&fitting) else {
        return stage.report(report, Found::default());
    };
    stage.report(
        report,
        Found { count: 1, thing: chosen.item.definite(&roller.rules, true), ..default() },
    );
    stage.agenda.then(Task::rule(rule, Context::in_passing(chosen.uid)));
}
