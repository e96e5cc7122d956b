//! How systems send events, and whether anyone is reading them.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Deref, DerefMut, *},
};

use super::{
    actor_event::{ActorEvent, ActorEventKind},
    animation::{AnchorPoint, Animation},
    game_event::GameEvent,
};
use crate::{
    game::world::{Hero, Position, Rulebook, Uid},
    rules::{
        Id,
        defs::{EngineMessage, MessageDef, Placeholder, TerrainDef},
    },
};

/// Whether a person, a program or nobody reads the game's events, which decides how much is computed and sent.
#[derive(Resource, Debug, Default)]
pub(crate) struct Watcher {
    /// False while a level is being built, and all through a trial.
    pub is_present: bool,
    /// True for a bot, a replay check or a trial, which need no animations, actor events or snapshots.
    pub is_a_program: bool,
}

/// Sends [`GameEvent`]s, and leaves out those that nobody would see.
#[derive(SystemParam)]
pub(crate) struct Narrator<'w> {
    pub rules: Res<'w, Rulebook>,
    pub watcher: Res<'w, Watcher>,
    events: MessageWriter<'w, GameEvent>,
}

impl Narrator<'_> {
    pub(crate) fn emit(&mut self, event: GameEvent) {
        self.events.write(event);
    }

    pub(crate) fn say(&mut self, message: EngineMessage) {
        self.say_of(message, "");
    }

    /// Says a message whose `{thing}` is `thing`.
    pub(crate) fn say_of(&mut self, message: EngineMessage, thing: &str) {
        self.say_message(message.id(), thing);
    }

    /// The same for any message, such as a verb's `if_absent`.
    pub(crate) fn say_message(&mut self, message: Id<MessageDef>, thing: &str) {
        let message = &self.rules.messages[message];
        let text = message.text.clone().fill(Placeholder::Thing, thing).sentence();
        self.events.write(GameEvent::Said(text, message.tone));
    }

    /// The same, in the terrain's own words if it has any.
    pub(crate) fn say_on(
        &mut self,
        terrain: Option<Id<TerrainDef>>,
        message: EngineMessage,
        thing: &str,
    ) {
        let text = self.rules.line_on(terrain, message).fill(Placeholder::Thing, thing).sentence();
        self.events.write(GameEvent::Said(text, self.rules.messages[message.id()].tone));
    }

    pub(crate) fn tally(&mut self, name: impl Into<String>, amount: i64) {
        self.emit(GameEvent::Tally(name.into(), amount));
    }

    pub(crate) fn animate(&mut self, animation: Animation) {
        if !self.watcher.is_a_program {
            self.emit(GameEvent::Animated(animation));
        }
    }

    /// Reports what `actor`, who stands on `square`, did or suffered.
    pub(crate) fn tell(&mut self, actor: Uid, square: IVec2, kind: ActorEventKind) {
        use ActorEventKind::*;
        let is_news = !matches!(kind, StatChanged(_, 0) | AttributeChanged(_, 0));
        if is_news && self.watcher.is_present && !self.watcher.is_a_program {
            self.emit(GameEvent::Actor(ActorEvent { actor, square, kind }));
        }
    }
}

/// [`Narrator::say`] as a system, for code that holds the whole world.
pub(crate) fn say(In(message): In<EngineMessage>, mut narrator: Narrator) {
    narrator.say(message);
}

/// A [`Narrator`] that also knows who and where the hero is.
#[derive(SystemParam, Deref, DerefMut)]
pub(crate) struct HeroNarrator<'w, 's> {
    #[deref]
    narrator: Narrator<'w>,
    hero: Single<'w, 's, (&'static Uid, &'static Position), With<Hero>>,
}

impl HeroNarrator<'_, '_> {
    pub(crate) fn hero(&self) -> AnchorPoint {
        AnchorPoint::of(*self.hero.0, self.hero.1.square)
    }

    pub(crate) fn hero_uid(&self) -> Uid {
        *self.hero.0
    }

    pub(crate) fn tell_of_hero(&mut self, kind: ActorEventKind) {
        self.tell_of_hero_at(self.hero.1.square, kind);
    }

    /// Reports an event for a hero whose move to `square` is still to be applied.
    pub(crate) fn tell_of_hero_at(&mut self, square: IVec2, kind: ActorEventKind) {
        self.narrator.tell(*self.hero.0, square, kind);
    }
}
