//! The Hall's controls, and the settings that they share with trials.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Rulebook,
    action::{Control, Direction},
    demo,
    event::Narrator,
    flow::{self, Agenda, Call, Context, Focus, GameDice, Roller, Stage, Task},
    hero::{
        self, Attributes, Backpack, Calling, Equipped, Experience, Fruit, Health, Hero, Luck,
        Nutrition, Purse,
    },
    monster::spawn_near,
    restock::{refill, set_town},
    setup::NewGame,
    trial::attempt_of,
    world::{
        Board, Map, Position, Uid, Uids, give_item, set_magic, spawn_feature, spawn_item, store,
    },
};
use crate::rules::{
    Id, Item, Magic, Setting, Stat,
    defs::{EngineFormula, EngineItem, EngineMessage, FeatureDef, FountainFlag, MonsterDef},
    eval::{Effect, Facts},
    odds::{ForcedOutcome, GameMode},
};

/// On the item that `item=` named.
#[derive(Component, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Subject;

/// Restart seeds stay short enough to read off the screen.
const SEEDS: u64 = 100_000;

pub(super) fn operate(world: &mut World, control: Control) {
    let rules = world.resource::<Rulebook>().clone();
    *world.resource_mut() = Focus::default();
    match control {
        Control::Set(setting) if setting.is_known(&rules) => {
            if let Setting::Carry(item) = setting {
                let thing = item.indefinite(&rules);
                world.call(
                    |In(thing): In<String>, mut narrator: Narrator| {
                        narrator.say_of(EngineMessage::Received, &thing)
                    },
                    thing,
                );
            }
            apply(world, setting);
        }
        Control::Summon(kind) if rules.monsters.get(kind).is_some() => {
            summon_beside_hero(world, kind);
        }
        Control::Force(action, outcome) if let Some(attempt) = action.attempt() => {
            flow::act(world, attempt, Some(ForcedOutcome { outcome, plainly: false }));
        }
        Control::Stage(verb, outcome) => {
            let situation = world.resource::<NewGame>().whole_situation(&rules);
            let attempt = attempt_of(world, verb, &situation);
            flow::act(world, attempt, Some(ForcedOutcome { outcome, plainly: true }));
        }
        Control::Revoke(intrinsic) if rules.intrinsics.get(intrinsic).is_some() => {
            hero::cure(world, intrinsic)
        }
        Control::Perform(demo, nth) => demo::perform(world, demo, nth),
        Control::Amulet(carried) => {
            world.call(confiscate_amulet, ());
            if carried {
                give_item(world, Item::plain(&rules.items[EngineItem::Amulet.id()]));
            }
        }
        Control::Heal => {
            world.call(heal, ());
            world.call(hero::restore_attributes, ());
        }
        Control::Refill(magic) => refill(world, magic),
        Control::Restart => {
            let seed = world.resource_mut::<GameDice>().below(SEEDS);
            NewGame { seed, ..world.resource::<NewGame>().clone() }.apply(world);
        }
        _ => world.call(|mut narrator: Narrator| narrator.say(EngineMessage::CannotDo), ()),
    }
}

/// Returns whether there was anything for it to apply to.
pub(super) fn apply(world: &mut World, setting: Setting) -> bool {
    let (beside, mode) = (world.call(feature_beside_hero, ()), world.resource::<NewGame>().mode());
    let is_a_fountain = |(_, kind)| world.resource::<Rulebook>().features[kind].fountain;
    if setting.is_about_the_fountain() && !beside.is_some_and(is_a_fountain) {
        return false;
    }
    let on_feature = |world: &mut World, effect| {
        let context = Context { feature: beside.map(|(uid, _)| uid), ..default() };
        world.resource_mut::<Agenda>().then(Task::effect(effect, context));
    };
    match setting {
        Setting::Feature(kind) => {
            let Some(at) = world.call(place_for_feature, ()) else { return false };
            // A trial's fountain is plain and untouched, unless its situation says otherwise.
            spawn_feature(
                world,
                kind,
                at,
                if mode == GameMode::Trial { Magic::Plain } else { Magic::Unknown },
            );
        }
        Setting::Looted(on) => on_feature(world, Effect::SetFountain(FountainFlag::Looted, on)),
        Setting::Warned(on) => on_feature(world, Effect::SetFountain(FountainFlag::Warned, on)),
        Setting::Fountain(magic) => {
            beside.into_iter().for_each(|(uid, kind)| set_magic(world, uid, kind, magic))
        }
        Setting::Town(town) => set_town(world, town),
        Setting::Role(role) => {
            world.call(|In(role), mut hero: Single<&mut Calling>| hero.role = role, Some(role))
        }
        Setting::Align(side) => {
            world.call(|In(side), mut hero: Single<&mut Calling>| hero.alignment = side, side)
        }
        Setting::Attribute(attribute, value) => {
            let (least, most) = world.resource::<Rulebook>().settable_attribute(attribute);
            let input = (attribute, value.clamp(least, most));
            world.call(
                |In((which, value)), mut all: Single<&mut Attributes>| all.set(which, value),
                input,
            );
        }
        Setting::Stat(stat, value) => {
            world.call(set_stat, (stat, value));
            if stat == Stat::Xl {
                let facts = flow::facts(world, Context::default());
                world.call(suit_body_to_level, facts);
            }
        }
        Setting::Has(intrinsic) => world.call(hero::grant, (intrinsic, None)),
        Setting::Carry(item) | Setting::With(item) => give_item(world, item),
        Setting::Branch(branch) => world.resource_mut::<Map>().site.branch = Some(branch),
        Setting::Seek(_) | Setting::Choose(_) => return mode == GameMode::Trial,
        Setting::Floor(_) => return mode == GameMode::Descent,
        Setting::Counter(id, value) => world.call(hero::set_counter, (id, value)),
        Setting::Form(kind) => hero::polymorph(world, Some(kind), false, default()),
        Setting::Monster(kind) => return summon_beside_hero(world, kind),
        Setting::Underfoot(item) => {
            let at = world.call(|hero: Single<&Position, With<Hero>>| **hero, ());
            spawn_item(world, item, (at, Subject));
        }
        Setting::Wear(item) => {
            world.call(hero::make_room_for, item);
            give_marked(world, item, Equipped);
        }
        Setting::Item(item) => give_marked(world, item, Subject),
        Setting::Charges(charges) => return world.call(charge_subject, charges),
        Setting::Fruit(fruit) => world.insert_resource(Fruit(fruit.into())),
    }
    true
}

/// Returns whether there was room.
fn summon_beside_hero(world: &mut World, kind: Id<MonsterDef>) -> bool {
    let hero = world.call(|stage: Stage| stage.hero(), ());
    !spawn_near(world, kind, hero, 1).is_empty()
}

fn feature_beside_hero(
    board: Board,
    hero: Single<&Position, With<Hero>>,
) -> Option<(Uid, Id<FeatureDef>)> {
    board.usable_features(hero.square).next().map(|(_, uid, kind)| (uid, kind))
}

/// Clears away what the hero is beside, or else picks a bare square next to them.
fn place_for_feature(
    uids: Res<Uids>,
    board: Board,
    hero: Single<&Position, With<Hero>>,
    mut commands: Commands,
) -> Option<IVec2> {
    if let Some((at, uid, _)) = board.usable_features(hero.square).next() {
        commands.entity(uids.entity(uid)?).despawn();
        return Some(at);
    }
    let is_bare = |&at: &IVec2| {
        board.is_free(at, &[]) && board.feature_at(at).is_none() && board.items_at(at).is_empty()
    };
    Direction::around(hero.square).find(is_bare)
}

fn give_marked(world: &mut World, item: Item, marker: impl Bundle) {
    let uid = spawn_item(world, item, marker);
    world.resource_mut::<Agenda>().then(Task::Stow(uid));
}

/// Returns whether there is one.
fn charge_subject(
    In(charges): In<i64>,
    subjects: Query<(Entity, &Item), With<Subject>>,
    mut commands: Commands,
) -> bool {
    for (entity, &item) in &subjects {
        commands.entity(entity).queue(store(Item { charges, ..item }));
    }
    !subjects.is_empty()
}

fn set_stat(
    In((stat, value)): In<(Stat, i64)>,
    rules: Res<Rulebook>,
    mut map: ResMut<Map>,
    hero: Single<(&mut Health, &mut Experience, &mut Luck, &mut Purse, &mut Nutrition)>,
) {
    let (mut health, mut experience, mut luck, mut purse, mut nutrition) = hero.into_inner();
    let (least, most) = rules.settable(stat);
    let value = value.clamp(least, most);
    match stat {
        Stat::Hp | Stat::MaxHp => *health = Health::full(value),
        Stat::Xl => experience.level = value,
        Stat::Experience => experience.points = value,
        Stat::Luck => luck.0 = value,
        Stat::Gold => purse.0 = value,
        Stat::Nutrition => nutrition.0 = value,
        Stat::Depth => map.site.depth = value,
        Stat::Deepest => map.site.deepest = value,
        Stat::Height => map.site.height = value,
        _ => {}
    }
}

fn suit_body_to_level(
    In(facts): In<Facts>,
    mut roller: Roller,
    hero: Single<(&mut Health, &mut Experience)>,
) {
    let (mut health, mut experience) = hero.into_inner();
    *health = Health::full(roller.formula(EngineFormula::StartingHp, &facts, &[]));
    experience.points = roller.rules.experience_for(experience.level);
}

fn heal(rules: Res<Rulebook>, hero: Single<(&mut Health, &mut Nutrition)>) {
    let (mut health, mut nutrition) = hero.into_inner();
    health.hp = health.max;
    nutrition.0 = nutrition.0.max(rules.constant(EngineFormula::FullStomach));
}

fn confiscate_amulet(pack: Backpack, mut commands: Commands) {
    for amulet in
        pack.contents().iter().filter(|packed| packed.item.kind == EngineItem::Amulet.id())
    {
        commands.entity(amulet.entity).despawn();
    }
}
