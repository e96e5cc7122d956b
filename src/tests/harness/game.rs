//! A headless game in a line.

use std::sync::Arc;

use bevy::prelude::*;

use super::rules::base;
use crate::{
    game::{
        Action, CarriedBy, Control, Direction, Feature, Fountain, GameEvent, GamePlugin, Health,
        Hero, Intrinsics, Map, Monster, NewGame, PlayerAction, Position, Rulebook, Uid,
        audit::audit, items::ItemQuery, perception::Perception,
    },
    rules::{Id, Item, Rules, Situation, Verb},
};

pub(crate) struct Game {
    pub app: App,
    /// Those of the last action.
    pub events: Vec<GameEvent>,
    pub known: Option<Arc<Perception>>,
}

impl Game {
    pub(crate) fn start(rules: Arc<Rules>, setup: NewGame, settings: &[&str]) -> Self {
        let setup = setup.with(Situation::parse(&rules, settings).unwrap());
        let mut app = App::new();
        app.add_plugins(GamePlugin { rules });
        setup.apply(app.world_mut());
        let mut game = Self { app, events: Vec::new(), known: None };
        game.update();
        game
    }

    pub(crate) fn room(seed: u64, settings: &[&str]) -> Self {
        Self::start(base(), NewGame::empty_room(seed), settings)
    }

    pub(crate) fn hall(seed: u64, settings: &[&str]) -> Self {
        Self::start(base(), NewGame::hall(seed), settings)
    }

    pub(crate) fn descent(seed: u64, settings: &[&str]) -> Self {
        Self::start(base(), NewGame::descent(seed), settings)
    }

    /// Puts the hero on a square, as if they had walked there.
    pub(crate) fn place_hero(&mut self, square: IVec2) -> &mut Self {
        let (level, world) = (self.hero::<Position>().level, self.app.world_mut());
        let hero = world.query_filtered::<Entity, With<Hero>>().single(world).unwrap();
        world.entity_mut(hero).insert(Position { level, square });
        self
    }

    pub(crate) fn features(&mut self, kind: &str) -> Vec<IVec2> {
        self.all::<Feature>()
            .into_iter()
            .filter(|(_, it)| it.kind.as_str() == kind)
            .map(|(at, _)| at)
            .collect()
    }

    pub(crate) fn update(&mut self) -> &mut Self {
        self.app.update();
        self.events = self.app.world_mut().resource_mut::<Messages<GameEvent>>().drain().collect();
        for event in &self.events {
            if let GameEvent::Perceived(known) = event {
                self.known = Some(known.clone());
            }
        }
        self
    }

    pub(crate) fn act(&mut self, action: PlayerAction) -> &mut Self {
        self.app.world_mut().write_message(action);
        self.update()
    }

    #[track_caller]
    pub(crate) fn audit(&mut self) -> &mut Self {
        assert_eq!(audit(self.app.world_mut()), Ok(()));
        self
    }

    pub(crate) fn control(&mut self, control: Control) -> &mut Self {
        self.act(PlayerAction::Control(control))
    }

    pub(crate) fn step(&mut self, direction: Direction) -> &mut Self {
        self.act(PlayerAction::Move(direction))
    }

    pub(crate) fn wait(&mut self, turns: usize) -> &mut Self {
        for _ in 0..turns {
            self.act(PlayerAction::Wait);
        }
        self
    }

    #[track_caller]
    pub(crate) fn force(&mut self, action: Action, outcome: &str) -> &mut Self {
        self.control(Control::Force(action, outcome.into()));
        assert!(self.came_up(outcome), "{outcome} did not come up: {}", self.log());
        self
    }

    #[track_caller]
    pub(crate) fn quaff(&mut self, outcome: &str) -> &mut Self {
        self.force(Action::new(Verb::Quaff), outcome)
    }

    /// Dips the oldest item in the inventory.
    #[track_caller]
    pub(crate) fn dip(&mut self, outcome: &str) -> &mut Self {
        let item = self.inventory()[0].0;
        self.force(Action::on(Verb::Dip, item), outcome)
    }

    /// Does `verb` to the newest item of a kind in the inventory.
    #[track_caller]
    pub(crate) fn apply(&mut self, verb: Verb, item: &str) -> &mut Self {
        let item = self.item(item);
        self.act(Action::on(verb, item).into())
    }

    #[track_caller]
    pub(crate) fn item(&mut self, name: &str) -> Uid {
        let kind = self.app.world().resource::<Rulebook>().parse_item(name).unwrap().kind;
        self.inventory().into_iter().rfind(|(_, item)| item.kind == kind).unwrap().0
    }

    pub(crate) fn has(&mut self, intrinsic: &str) -> bool {
        self.hero::<Intrinsics>().has(intrinsic)
    }

    /// One of the hero's counters.
    pub(crate) fn counter(&self, id: &str) -> i64 {
        let rules = self.app.world().resource::<Rulebook>();
        self.known().facts.hero.counter(&rules.counters[Id::new(id)])
    }

    pub(crate) fn hp(&mut self) -> i64 {
        self.hero::<Health>().hp
    }

    pub(crate) fn square(&mut self) -> IVec2 {
        self.hero::<Position>().square
    }

    /// Waits, for at most so many turns, until `done`.
    pub(crate) fn wait_until(
        &mut self,
        turns: usize,
        mut done: impl FnMut(&mut Self) -> bool,
    ) -> bool {
        (0..turns).any(|_| done(self.wait(1)))
    }

    pub(crate) fn came_up(&self, outcome: &str) -> bool {
        self.events.contains(&GameEvent::Outcome(outcome.into()))
    }

    pub(crate) fn log(&self) -> String {
        let said = self.events.iter().filter_map(|event| {
            if let GameEvent::Said(text, _) = event { Some(&**text) } else { None }
        });
        said.collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub(crate) fn assert_said(&mut self, text: &str) -> &mut Self {
        assert!(self.log().contains(text), "expected {text:?} in {:?}", self.log());
        self
    }

    pub(crate) fn showed(&self, effect: &str) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, GameEvent::Animated(showing) if showing.id() == effect))
    }

    pub(crate) fn count(&self, wanted: impl Fn(&GameEvent) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    pub(crate) fn known(&self) -> &Perception {
        self.known.as_ref().unwrap()
    }

    pub(crate) fn all<C: Component + Clone>(&mut self) -> Vec<(IVec2, C)> {
        let mut query = self.app.world_mut().query::<(&Uid, &Position, &C)>();
        query
            .iter(self.app.world())
            .sort::<&Uid>()
            .map(|(_, at, it)| (at.square, it.clone()))
            .collect()
    }

    /// The items that lie on the level.
    pub(crate) fn lying_items(&mut self) -> Vec<(IVec2, Item)> {
        let mut query = self.app.world_mut().query::<(&Uid, &Position, ItemQuery)>();
        query
            .iter(self.app.world())
            .sort::<&Uid>()
            .map(|(_, at, item)| (at.square, item.get()))
            .collect()
    }

    pub(crate) fn hero<C: Component + Clone>(&mut self) -> C {
        self.app
            .world_mut()
            .query_filtered::<&C, With<Hero>>()
            .single(self.app.world())
            .unwrap()
            .clone()
    }

    pub(crate) fn inventory(&mut self) -> Vec<(Uid, Item)> {
        let world = self.app.world_mut();
        let hero = world.query_filtered::<Entity, With<Hero>>().single(world).unwrap();
        let mut query = world.query::<(&Uid, ItemQuery, &CarriedBy)>();
        let carried = query.iter(world).sort::<&Uid>().filter(|(.., by)| by.0 == hero);
        carried.map(|(&uid, item, _)| (uid, item.get())).collect()
    }

    pub(crate) fn inventory_names(&mut self) -> Vec<String> {
        self.inventory()
            .iter()
            .map(|(_, item)| item.describe(self.app.world().resource::<Rulebook>()))
            .collect()
    }

    pub(crate) fn monsters(&mut self, kind: &str) -> Vec<IVec2> {
        self.all::<Monster>()
            .into_iter()
            .filter(|(_, it)| it.kind.as_str() == kind)
            .map(|(at, _)| at)
            .collect()
    }

    pub(crate) fn feature_at(&mut self, square: IVec2) -> Option<&'static str> {
        self.all::<Feature>()
            .into_iter()
            .find(|(at, _)| *at == square)
            .map(|(_, it)| it.kind.as_str())
    }

    pub(crate) fn fountain(&mut self) -> Option<Fountain> {
        self.all::<Fountain>().pop().map(|(_, fountain)| fountain)
    }

    pub(crate) fn pools(&self) -> Vec<IVec2> {
        let map = self.app.world().resource::<Map>();
        map.squares().filter(|&at| map.terrain(at) == Some("pool".into())).collect()
    }

    /// Where the monsters stood when the hero's action ended, before they could move.
    pub(crate) fn before_monsters_moved(&self) -> &Perception {
        let until = self.events.iter().take_while(|event| **event != GameEvent::TimePassed);
        until
            .filter_map(
                |event| if let GameEvent::Perceived(known) = event { Some(&**known) } else { None },
            )
            .last()
            .unwrap()
    }
}
