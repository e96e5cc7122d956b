//! What a monster does with its move.

use bevy::prelude::*;

use super::{
    mood::unmask,
    path::{OBSTACLE_RANGE, first_step},
};
use crate::{
    game::{
        agenda::{Agenda, CallSystem, FormulaRoller, RuleContext, Task},
        effect_context::EffectContext,
        events::{ActorEventKind, FormatOneReplaying, Movement},
        grid::{Direction, distance},
        ground::tread_on,
        scripts::{FactsQuery, gather_facts_for_a_move},
        world::{Board, Mind, Monster, Position, Uid},
    },
    rules::{
        defs::{AttackRange, EngineFormula, EngineMessage, FormulaInput, Hook, MonsterDef},
        eval::Facts,
        script_id::ScriptId,
    },
};

/// Moves `movers`, starting from the end of the list. Pass the hero's `facts` if they have just been gathered.
pub(crate) fn take_moves(world: &mut World, mut movers: Vec<Uid>, facts: Option<Facts>) {
    let mut facts = facts.unwrap_or_else(|| gather_facts_for_a_move(world, RuleContext::default()));
    while !movers.is_empty() {
        world.call(move_until_flush_needed, (&mut movers, &mut facts));
        let mut agenda = world.resource_mut::<Agenda>();
        if agenda.has_new_tasks() && !movers.is_empty() {
            return agenda.then(Task::MonstersAct(movers));
        }
    }
}

/// Moves monsters until one queues a task, or the next is near a change whose commands are yet to be applied.
fn move_until_flush_needed(
    (InMut(movers), InMut(facts)): (InMut<Vec<Uid>>, InMut<Facts>),
    facts_query: FactsQuery,
    format_one: Option<Res<FormatOneReplaying>>,
    board: Board,
    monsters: Query<(&Uid, &Monster, &Position, &Mind)>,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let mut stirred = Vec::new();
    while let Some(uid) = movers.pop_if(|_| !cx.agenda.has_new_tasks()) {
        let Some(entity) = facts_query.uids.entity(uid) else { continue };
        let Ok((_, monster, &Position { square, .. }, &mind)) = monsters.get(entity) else {
            continue;
        };
        if stirred.iter().any(|&at| distance(at, square) <= OBSTACLE_RANGE) {
            return movers.push(uid);
        }
        facts.foe = facts_query.foe(uid);
        let monster_at =
            |at| monsters.get(board.actor_at(at)?).ok().map(|(&uid, .., &mind)| (uid, mind));
        let def = &board.rules.monsters[monster.kind];
        let mut mover = MonsterMove {
            entity,
            uid,
            def,
            square,
            mind,
            breaks_ties: format_one.is_none(),
            monster_at: &monster_at,
            facts,
            board: &board,
            roller: &mut roller,
            cx: &mut cx,
        };
        let step = mover.rouse().then(|| mover.choose()).flatten();
        if mover.mind != mind {
            commands.entity(entity).insert(mover.mind);
            stirred.push(square);
        }
        if let Some(step) = step {
            commands.entity(entity).insert(board.map.place(step));
            if !cx.narrator.watcher.is_a_program && cx.sight.shows(def, step) {
                cx.narrator.tell(uid, step, ActorEventKind::Moved(square, Movement::Step));
            }
            if board.rules.usage().treads {
                tread_on(&board, &mut cx.agenda, uid, step);
            }
            stirred.extend([square, step]);
        }
    }
}

/// Everything that one monster needs to decide and make one move.
struct MonsterMove<'a, 'w, 's, 'x, 'y> {
    entity: Entity,
    uid: Uid,
    def: &'a MonsterDef,
    square: IVec2,
    mind: Mind,
    /// See [`first_step`].
    breaks_ties: bool,
    monster_at: &'a dyn Fn(IVec2) -> Option<(Uid, Mind)>,
    facts: &'a Facts,
    board: &'a Board<'a, 'a>,
    roller: &'a mut FormulaRoller<'w, 's>,
    cx: &'a mut EffectContext<'x, 'y>,
}

impl MonsterMove<'_, '_, '_, '_, '_> {
    fn gap(&self) -> i32 {
        distance(self.square, self.cx.hero())
    }

    fn beside(&self) -> impl Iterator<Item = (Uid, Mind)> {
        Direction::around(self.square).filter_map(self.monster_at)
    }

    fn in_line(&self) -> bool {
        self.cx.sight.is_in_line(self.square)
    }

    fn happens(&mut self, formula: EngineFormula) -> bool {
        self.roller.formula(formula, self.facts, &[(FormulaInput::Distance, self.gap().into())])
            != 0
    }

    /// Returns whether the monster is free to act. Waking, or coming out of hiding, takes its move.
    fn rouse(&mut self) -> bool {
        if self.mind.asleep {
            self.mind.asleep = !(self.happens(EngineFormula::MonsterHunts)
                || self.in_line() && self.happens(EngineFormula::MonsterWakes));
            if !self.mind.asleep && self.cx.visible_sprite(self.entity).is_some() {
                let name = self.cx.name(self.entity);
                self.cx.narrator.say_of(EngineMessage::Wakes, &name);
            }
        } else if self.mind.hidden {
            if self.gap() == 1 && self.happens(EngineFormula::MonsterSprings) {
                unmask(&mut self.mind, self.def, self.square, self.cx);
            } else if self.brawl() {
                self.mind.hidden = false;
            }
        } else {
            return true;
        }
        false
    }

    /// Attacks, or returns the square that the monster moves to.
    fn choose(&mut self) -> Option<IVec2> {
        let (hero, square) = (self.cx.hero(), self.square);
        if self.def.on.has(Hook::Turn) {
            self.cx.agenda.then(Task::Run(
                ScriptId::Monster(self.def.id, Hook::Turn.into()),
                RuleContext::foe(self.uid, square),
            ));
        }
        if self.mind.fleeing > 0 && self.happens(EngineFormula::MonsterCalms) {
            self.mind.fleeing = 0;
        }
        let finds_hero =
            self.mind.hostile && self.in_line() && self.happens(EngineFormula::MonsterFindsYou);
        let tracks = match self.mind {
            Mind { tame: true, .. } => self.happens(EngineFormula::PetFollows),
            Mind { hostile, .. } => {
                finds_hero || hostile && self.happens(EngineFormula::MonsterHunts)
            }
        };
        let lead = self.mind.quarry.filter(|_| !self.mind.tame);
        self.mind.quarry = tracks.then_some(hero).or(lead).filter(|&at| at != square);

        let (board, abilities) = (self.board, &self.def.abilities);
        let free = Direction::around(square).filter(|&at| board.is_free(at, abilities));
        if self.brawl() {
            None
        } else if self.mind.fleeing > 0 {
            let further =
                free.filter(|at| at.distance_squared(hero) > square.distance_squared(hero));
            further.max_by_key(|at| at.distance_squared(hero))
        } else if finds_hero && self.attack_hero() || self.fight_the_other_side() {
            None
        } else if let Some(quarry) = self.mind.quarry {
            first_step(board, square, quarry, abilities, self.breaks_ties)
                .filter(|&at| board.is_free(at, abilities))
        } else if self.happens(EngineFormula::MonsterWanders) {
            self.roller.dice.one_of(&Vec::from_iter(free))
        } else {
            None
        }
    }

    /// May attack a random neighbour, friend or enemy, as under conflict. Returns whether it did.
    fn brawl(&mut self) -> bool {
        if !self.happens(EngineFormula::MonsterBrawls) {
            return false;
        }
        let hero = (self.gap() == 1).then_some(None);
        let victims: Vec<_> = self.beside().map(|(uid, _)| Some(uid)).chain(hero).collect();
        if victims.is_empty() {
            return false;
        }
        match self.roller.dice.one_of(&victims).flatten() {
            Some(victim) => self.cx.agenda.then(Task::Brawl(self.uid, victim)),
            None => self.strike_hero(),
        }
        true
    }

    fn strike_hero(&mut self) {
        self.def
            .blows()
            .for_each(|(nth, _)| self.cx.agenda.then(Task::MonsterAttacks(self.uid, nth)));
    }

    fn attack_hero(&mut self) -> bool {
        let offset = (self.cx.hero() - self.square).abs();
        let lined_up = offset.min_element() == 0 || offset.x == offset.y;
        let given = [(FormulaInput::Distance, self.gap().into())];
        for (nth, attack) in self.def.attacks.iter().enumerate() {
            let reaches =
                attack.reach == AttackRange::Sight || attack.reach == AttackRange::Line && lined_up;
            if reaches && self.roller.roll(&attack.when, self.facts, &given) != 0 {
                let context = RuleContext {
                    is_the_foes_attack: true,
                    ..RuleContext::foe(self.uid, self.square)
                };
                self.cx.agenda.then(Task::Run(ScriptId::Attack(self.def.id, nth), context));
                return true;
            }
        }
        if self.gap() == 1 {
            self.strike_hero();
        }
        self.gap() == 1
    }

    /// Pets and hostile monsters fight when they meet.
    fn fight_the_other_side(&mut self) -> bool {
        let own = self.mind;
        let opposed =
            |other: &Mind| own.tame && other.hostile && !other.hidden || own.hostile && other.tame;
        let enemy = self.beside().find(|(_, other)| opposed(other));
        enemy.inspect(|(enemy, _)| self.cx.agenda.then(Task::Brawl(self.uid, *enemy))).is_some()
    }
}
