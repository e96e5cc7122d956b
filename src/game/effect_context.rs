//! How a system reports what it did: animations, messages and counts.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    actions::{Answer, Prompt},
    agenda::{Agenda, CurrentEffect, EffectResult, RuleContext, Task},
    events::{ActorEventKind, AnchorPoint, Animation, GameEvent, HeroNarrator},
    items::Items,
    new_game::NewGame,
    world::{Health, Monster, Position, Sight, Uid, UidIndex},
};
use crate::rules::{
    Id,
    defs::{
        AnimationDef, EngineAnimation, EngineMessage, MonsterDef, Placeholder, Report, SpriteDef,
    },
    eval::Effect,
    text::numeral,
};

/// What a system needs to apply an effect: the rule's context, the agenda, and ways to report the result.
#[derive(SystemParam)]
pub(crate) struct EffectContext<'w, 's> {
    pub narrator: HeroNarrator<'w, 's>,
    pub agenda: ResMut<'w, Agenda>,
    pub current: Res<'w, CurrentEffect>,
    pub sight: Res<'w, Sight>,

    uids: Res<'w, UidIndex>,

    monsters: Query<'w, 's, (&'static Uid, &'static Monster, &'static Position)>,
    items: Items<'w, 's>,
}

impl EffectContext<'_, '_> {
    pub(crate) fn hero(&self) -> IVec2 {
        self.narrator.hero().square
    }

    pub(crate) fn foe(&self) -> Option<Entity> {
        self.uids.entity(self.current.foe?)
    }

    /// The square on which the current rule is centred: the one picked, its foe's, its feature's or else the hero's.
    pub(crate) fn source(&self) -> IVec2 {
        let foe = self.foe().and_then(|foe| self.monsters.get(foe).ok());
        self.current
            .square
            .or(foe.map(|(.., at)| at.square))
            .or(self.current.source)
            .unwrap_or(self.hero())
    }

    /// A monster's sprite, if the hero can see it.
    pub(crate) fn visible_sprite(&self, monster: Entity) -> Option<Id<SpriteDef>> {
        let (_, monster, at) = self.monsters.get(monster).ok()?;
        let def = &self.narrator.rules.monsters[monster.kind];
        self.sight
            .shows(def, at.square)
            .then(|| self.sight.apparent_monster(&self.narrator.rules, def, at.square).sprite)
    }

    /// The monster's name as the hero perceives it, allowing for hallucination and for not seeing it.
    pub(crate) fn name(&self, monster: Entity) -> String {
        let seen =
            self.monsters.get(monster).ok().filter(|_| self.visible_sprite(monster).is_some());
        let seems = seen.map(|(_, it, at)| {
            self.sight.apparent_monster(
                &self.narrator.rules,
                &self.narrator.rules.monsters[it.kind],
                at.square,
            )
        });
        seems.map_or_else(
            || self.narrator.rules.line(EngineMessage::Unseen).phrase(),
            MonsterDef::definite,
        )
    }

    /// What the hero takes a monster that has just come out of hiding to be, as in "a mimic".
    pub(crate) fn name_unmasked(&self, def: &MonsterDef, square: IVec2) -> String {
        let rules = &self.narrator.rules;
        match self.sight.viewpoint.blind && !self.sight.shows(def, square) {
            true => rules.line(EngineMessage::Unseen).phrase(),
            false => self.sight.apparent_monster(rules, def, square).indefinite(),
        }
    }

    /// A result that counts all of `monsters`, but targets only those that the hero can see.
    pub(crate) fn result_for_monsters(&self, monsters: &[Entity]) -> EffectResult {
        let seen = monsters.iter().filter(|&&monster| self.visible_sprite(monster).is_some());
        let targets = self.monsters.iter_many(seen).map(|(.., at)| at.square).collect();
        let subject = monsters.iter().find_map(|&monster| self.visible_sprite(monster));
        EffectResult { count: monsters.len(), targets, subject, ..default() }
    }

    /// A square, with whoever stands on it.
    pub(crate) fn anchor(&self, square: IVec2) -> AnchorPoint {
        let monster =
            || self.monsters.iter().find(|(.., at)| at.square == square).map(|(&uid, ..)| uid);
        let hero = self.narrator.hero();
        if hero.square == square { hero } else { AnchorPoint { square, actor: monster() } }
    }

    /// Reports what a monster did or suffered, if the hero perceives it.
    pub(crate) fn tell_of_monster(&mut self, monster: Entity, kind: ActorEventKind) {
        if let Ok((&uid, _, at)) = self.monsters.get(monster)
            && !self.narrator.watcher.is_a_program
            && self.visible_sprite(monster).is_some()
        {
            self.narrator.tell(uid, at.square, kind);
        }
    }

    pub(crate) fn animate(&mut self, id: Id<AnimationDef>) {
        self.animate_result(id, EffectResult::default());
    }

    /// Plays the animation of a blow that cost its victim `lost` hit points.
    pub(crate) fn animate_blow(&mut self, animation: EngineAnimation, lost: i64, victim: Health) {
        let harm = (lost as f32 / victim.max.max(1) as f32).clamp(0.0, 1.0);
        // Spray flies away from the `Hero` anchor, so a monster that dealt the blow is put there.
        let heading = self.current.direction.filter(|_| self.current.is_not_the_heros_doing);
        let stand_in = heading.map(|heading| self.source() - heading.offset());
        self.animate_result(animation.id(), EffectResult { harm, stand_in, ..default() });
    }

    /// Plays an animation on the squares that an effect acted on.
    pub(crate) fn animate_result(&mut self, id: Id<AnimationDef>, result: EffectResult) {
        if self.current.quiet || self.narrator.watcher.is_a_program {
            return;
        }
        let item = self
            .current
            .item
            .or(self.current.own)
            .and_then(|uid| self.items.get(self.uids.entity(uid)?));
        let subject = (result.subject)
            .or_else(|| item.map(|item| item.sprite(&self.narrator.rules)))
            .or_else(|| self.visible_sprite(self.foe()?));
        let target = |&square: &IVec2| {
            result.mover.map_or_else(|| self.anchor(square), |it| AnchorPoint::of(it, square))
        };
        let animation = Animation {
            id,
            hero: self.anchor(result.stand_in.unwrap_or(self.hero())),
            source: self.anchor(result.source.unwrap_or(self.source())),
            targets: result.targets.iter().map(target).collect(),
            subject,
            harm: result.harm,
            aim: self.current.direction,
        };
        self.narrator.animate(animation);
    }

    /// Puts a question to the player, and has the effect applied `again` once there is an answer.
    /// Returns `None` until then. A trial declines every question.
    pub(crate) fn ask(
        &mut self,
        game: &NewGame,
        prompt: Prompt,
        again: impl FnOnce() -> Effect,
    ) -> Option<Answer> {
        let answer = self.agenda.answer.take().or(game.trial.then_some(Answer::No));
        if answer.is_none() {
            self.agenda.then(Task::Apply(again(), self.current.tone, self.current.context));
            self.agenda.prompt = Some(prompt.clone());
            self.narrator.emit(GameEvent::Asked(prompt));
        }
        answer
    }

    /// Carries out a step's `report`: its tally, animation and message, or else its `otherwise` rule.
    pub(crate) fn report(&mut self, report: Report, found: EffectResult) {
        if let Some(name) = report.tally {
            self.narrator.tally(name, found.count as i64);
        }
        if found.count == 0 {
            let context = RuleContext { records_outcomes: false, ..self.current.context };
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
            self.animate_result(effect, found);
        }
        if let Some(text) = text {
            self.narrator.emit(GameEvent::Said(text, self.current.tone));
        }
    }
}
