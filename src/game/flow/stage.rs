//! How a system tells of what it did: animations, messages and counts.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    agenda::Agenda,
    task::{Context, Focus, Task},
};
use crate::{
    game::{
        Rulebook,
        event::{GameEvent, Narrator, Showing},
        hero::Hero,
        monster::Monster,
        world::{Position, Sight, Uids},
    },
    rules::{
        Id, Item,
        defs::{AnimationDef, EngineMessage, MonsterDef, Placeholder, Report, SpriteDef},
        text::numeral,
    },
};

/// What a verb turned out to act on.
#[derive(Default)]
pub(crate) struct Found {
    pub count: usize,
    /// Those of its squares that the player may be shown.
    pub targets: Vec<IVec2>,
    /// Where to play it from, if not from what the rule is about.
    pub source: Option<IVec2>,
    pub thing: String,
    pub subject: Option<Id<SpriteDef>>,
}

#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    pub narrator: Narrator<'w>,
    pub agenda: ResMut<'w, Agenda>,
    pub focus: Res<'w, Focus>,
    pub sight: Res<'w, Sight>,
    rules: Res<'w, Rulebook>,
    uids: Res<'w, Uids>,
    hero: Single<'w, 's, &'static Position, With<Hero>>,
    monsters: Query<'w, 's, (&'static Monster, &'static Position)>,
    items: Query<'w, 's, &'static Item>,
}

impl Stage<'_, '_> {
    pub fn hero(&self) -> IVec2 {
        self.hero.square
    }

    pub fn foe(&self) -> Option<Entity> {
        self.uids.entity(self.focus.foe?)
    }

    /// Where the rule in hand is centred.
    pub fn source(&self) -> IVec2 {
        let foe = self.foe().and_then(|foe| self.monsters.get(foe).ok());
        foe.map(|(_, at)| at.square).or(self.focus.source).unwrap_or(self.hero())
    }

    /// A monster's sprite, if the hero can see it.
    pub fn glimpse(&self, monster: Entity) -> Option<Id<SpriteDef>> {
        let (monster, at) = self.monsters.get(monster).ok()?;
        let def = &self.rules.monsters[monster.kind];
        self.sight
            .shows(def, at.square)
            .then(|| self.sight.mistake(&self.rules, def, at.square).sprite)
    }

    /// What the hero would call it.
    pub fn name(&self, monster: Entity) -> String {
        let seen = self.monsters.get(monster).ok().filter(|_| self.glimpse(monster).is_some());
        let seems = seen.map(|(it, at)| {
            self.sight.mistake(&self.rules, &self.rules.monsters[it.kind], at.square)
        });
        seems.map_or_else(|| self.rules.line(EngineMessage::Unseen).phrase(), MonsterDef::definite)
    }

    /// Those of `monsters` that the hero can see, out of how many in all.
    pub fn among(&self, monsters: &[Entity]) -> Found {
        let seen = monsters.iter().filter(|&&monster| self.glimpse(monster).is_some());
        let targets = self.monsters.iter_many(seen).map(|(_, at)| at.square).collect();
        let subject = monsters.iter().find_map(|&monster| self.glimpse(monster));
        Found { count: monsters.len(), targets, subject, ..default() }
    }

    pub fn show(&mut self, effect: Id<AnimationDef>) {
        self.show_with(effect, Found::default());
    }

    pub fn show_with(&mut self, effect: Id<AnimationDef>, found: Found) {
        let item = self.focus.item.and_then(|uid| self.items.get(self.uids.entity(uid)?).ok());
        let subject = (found.subject)
            .or_else(|| item.map(|item| item.sprite(&self.rules)))
            .or_else(|| self.glimpse(self.foe()?));
        if !self.focus.quiet {
            let (hero, source, targets) =
                (self.hero(), found.source.unwrap_or(self.source()), found.targets);
            self.narrator.emit(GameEvent::Shown(Showing {
                effect,
                hero,
                source,
                targets,
                subject,
            }));
        }
    }

    pub fn report(&mut self, report: Report, found: Found) {
        if let Some(name) = report.tally {
            self.narrator.tally(name, found.count as i64);
        }
        if found.count == 0 {
            let context = Context { wagered: false, ..self.focus.context };
            return report
                .otherwise
                .into_iter()
                .for_each(|rule| self.agenda.then(Task::rule(rule, context)));
        }
        let text = report.say.map(|say| {
            let counted = say.fill(Placeholder::Count, &numeral(found.count)).agree(found.count);
            counted.fill(Placeholder::Thing, &found.thing).sentence()
        });
        if let Some(effect) = report.show {
            self.show_with(effect, found);
        }
        if let Some(text) = text {
            self.narrator.emit(GameEvent::Said(text, self.focus.tone));
        }
    }
}
