//! Events name who did what, and outside apps can observe and inspect the game.

use bevy::{
    prelude::{ReflectComponent, *},
    reflect::ReflectRef,
};

use super::harness::{FOUNTAIN, Game, HERO};
use crate::{
    game::{
        Action, ActorEventKind, Aim, Answer, Control, CrystalBall, Direction, FountainDried,
        GameEvent, Health, IntrinsicGained, Monster, MonsterSummoned, Movement, PlayerAction,
        Position, Uid, world::UidIndex,
    },
    rules::{Attribute, Setting, Stat, Verb},
};

impl Game {
    /// What the last action told of `actor`.
    fn told_of(&self, actor: Uid) -> Vec<ActorEventKind> {
        let own = |event: &GameEvent| match event {
            GameEvent::Actor(it) if it.actor == actor => Some(it.kind),
            _ => None,
        };
        self.events.iter().filter_map(own).collect()
    }

    fn only_monster(&mut self) -> (IVec2, Uid, Health) {
        let mut query =
            self.app.world_mut().query_filtered::<(&Position, &Uid, &Health), With<Monster>>();
        let (at, &uid, &health) = query.single(self.app.world()).unwrap();
        (at.square, uid, health)
    }

    /// Collects the entity of each `E` that is triggered from now on.
    fn observe<E: EntityEvent>(&mut self) -> &mut Self {
        self.app.init_resource::<Observed>().add_observer(
            |event: On<E>, mut observed: ResMut<Observed>| {
                observed.0.push(event.event_target());
            },
        );
        self
    }

    fn observed(&mut self) -> Vec<Entity> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Observed>().0)
    }
}

/// The entities that an observer has heard of.
#[derive(Resource, Default)]
struct Observed(Vec<Entity>);

fn hp_change(told: &[ActorEventKind]) -> i64 {
    told.iter()
        .map(|kind| if let ActorEventKind::StatChanged(Stat::Hp, by) = kind { *by } else { 0 })
        .sum()
}

#[test]
fn a_quaff_is_told_before_the_harm_that_it_does() {
    let mut game = Game::room(1, &["hp=90"]);
    let hero = game.hero::<Uid>();
    let told = game.quaff("contaminated").told_of(hero);
    assert_eq!(told[0], ActorEventKind::Did(Verb::Quaff));
    assert!(game.hp() < 90 && hp_change(&told) == game.hp() - 90, "{told:?}");
    assert!(
        told.iter().any(|it| matches!(it, ActorEventKind::AttributeChanged(Attribute::Str, ..0)))
    );
}

#[test]
fn an_action_that_is_refused_is_not_told_as_done() {
    let mut game = Game::room(1, &[]);
    let hero = game.hero::<Uid>();
    assert_eq!(game.act(Action::new(Verb::Sit).into()).told_of(hero), []);
}

#[test]
fn a_step_a_jump_and_a_teleport_are_told_apart_however_short() {
    let mut game = Game::room(1, &["has=jumping", "has=teleport_control", "has=teleport", "xl=14"]);
    let hero = game.hero::<Uid>();
    let moves = |game: &mut Game| -> Vec<_> {
        game.told_of(hero)
            .into_iter()
            .filter(|it| matches!(it, ActorEventKind::Moved(..)))
            .collect()
    };
    let (west, leap) = (HERO - IVec2::X, HERO + IVec2::new(-3, 1));
    assert_eq!(moves(game.step(Direction::West)), [ActorEventKind::Moved(HERO, Movement::Step)]);
    game.act(Action::new(Verb::Invoke).aimed(Aim::Intrinsic("jumping".into())).into());
    game.act(PlayerAction::Answer(Answer::Square(leap)));
    assert_eq!(moves(&mut game), [ActorEventKind::Moved(west, Movement::Jump)]);
    game.act(Action::new(Verb::Invoke).aimed(Aim::Intrinsic("teleport".into())).into());
    game.act(PlayerAction::Answer(Answer::Square(leap + IVec2::X)));
    assert_eq!(moves(&mut game), [ActorEventKind::Moved(leap, Movement::Teleport)]);
}

#[test]
fn blows_name_who_strikes_whom_and_account_for_every_hit_point() {
    let mut game = Game::room(1, &["hp=900", "wear=long sword", "monster=yeti"]);
    let (hero, (square, foe, before)) = (game.hero::<Uid>(), game.only_monster());
    let mut lost = 0;
    while lost == 0 {
        game.step(Direction::of(square - HERO).unwrap());
        assert!(game.told_of(hero).contains(&ActorEventKind::Struck(foe)));
        lost = hp_change(&game.told_of(foe));
    }
    assert_eq!(game.only_monster().2.hp - before.hp, lost);
    assert!(game.wait_until(5, |game| game.told_of(foe).contains(&ActorEventKind::Struck(hero))));
}

#[test]
fn a_monster_that_the_hero_cannot_perceive_is_not_told_of() {
    let mut game = Game::room(1, &["hp=900", "has=blind", "monster=jackal"]);
    let (start, foe, _) = game.only_monster();
    game.place_hero(HERO - IVec2::X * 5);
    assert!(!game.wait_until(8, |game| !game.told_of(foe).is_empty()));
    assert_ne!(game.only_monster().0, start);
}

#[test]
fn an_observer_hears_of_each_summoned_monster() {
    let mut game = Game::room(1, &["hp=900"]);
    let heard = game.observe::<MonsterSummoned>().quaff("snakes").observed();
    assert_eq!(heard.len(), game.monsters("water_moccasin").len());
    assert!(
        heard.len() >= 2 && heard.iter().all(|&it| game.app.world().get::<Monster>(it).is_some())
    );
}

#[test]
fn an_observer_hears_once_of_a_fountain_that_dries() {
    let mut game = Game::room(1, &["hp=900"]);
    game.observe::<FountainDried>();
    while game.fountain().is_some() {
        assert_eq!(game.observed(), []);
        game.quaff("tepid");
    }
    let [basin] = game.observed()[..] else { panic!("one fountain dried") };
    assert_eq!(game.app.world().get::<Position>(basin).unwrap().square, FOUNTAIN);
}

#[test]
fn an_observer_hears_of_an_intrinsic_only_when_it_is_new() {
    let mut game = Game::room(1, &[]);
    game.observe::<IntrinsicGained>();
    let grant = |game: &mut Game| {
        game.control(Control::Set(Setting::Has("stealth".into()))).observed().len()
    };
    assert_eq!([grant(&mut game), grant(&mut game)], [1, 0]);
}

#[test]
fn an_inspector_can_name_and_read_every_component_of_the_halls_things() {
    let mut game = Game::hall(1, &["monster=jackal"]);
    let (world, registry) = (game.app.world_mut(), AppTypeRegistry::new_with_derived_types());
    let names: Vec<_> = world
        .query_filtered::<Option<&Name>, With<Uid>>()
        .iter(world)
        .map(|it| it.unwrap().to_string())
        .collect();
    assert!(
        ["hero", "fountain", "crystal_ball", "jackal"]
            .iter()
            .all(|it| names.contains(&it.to_string()))
    );
    let ball = world.query_filtered::<Entity, With<CrystalBall>>().iter(world).next().unwrap();
    let registry = registry.read();
    let reflected = registry
        .get_with_short_type_path("CrystalBall")
        .unwrap()
        .data::<ReflectComponent>()
        .unwrap();
    let ReflectRef::Struct(fields) = reflected.reflect(world.entity(ball)).unwrap().reflect_ref()
    else {
        panic!()
    };
    assert_eq!(
        fields.field("charges").unwrap().try_downcast_ref(),
        Some(&world.get::<CrystalBall>(ball).unwrap().charges)
    );
    for (_, entity) in world.resource::<UidIndex>().all() {
        for component in world.inspect_entity(entity).unwrap() {
            // The summary only repeats what the items' own components say.
            let is_readable =
                registry.get_type_data::<ReflectComponent>(component.type_id().unwrap()).is_some();
            assert!(
                is_readable || component.name().ends_with("InventorySummary"),
                "{}",
                component.name()
            );
        }
    }
}
