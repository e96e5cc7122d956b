//! Everything a player can do, and the systems that each action sets going.

use bevy::{ecs::message::MessageCursor, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    GameEvent, Uid,
    flow::{self, Agenda, Aim, Attempt, Call, Task},
    hero::{self, Dead},
    sandbox,
};
use crate::rules::{Id, Item, Magic, MonsterDef, Outcome, Setting, Verb};

/// The only way to change the game. Keys, clicks, tests and trials all send these.
#[derive(Message, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PlayerAction {
    /// Step, or attack whatever is in the way.
    Move(Direction),
    /// Let a turn pass.
    Wait,
    /// Drink from the feature beside the hero.
    Quaff,
    /// Dip an item in the feature beside the hero.
    Dip(Uid),
    /// Quaff, eat, read or apply an item.
    Use(Verb, Uid),
    /// Use the first item on the second.
    UseOn(Verb, Uid, Uid),
    /// Apply or invoke a crystal ball, looking for a NetHack symbol.
    Gaze(Verb, Uid, char),
    /// Take what lies underfoot.
    PickUp,
    /// Put an item down.
    Drop(Uid),
    /// Wear or wield an item, or stop doing so.
    Equip(Uid),
    /// Reply to a [`Prompt`](super::Prompt).
    Answer(Answer),
    /// Work one of the Hall's controls.
    Control(Control),
}

/// A reply to a [`Prompt`](super::Prompt).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// Go ahead.
    Yes,
    /// Back out, or decline a wish.
    No,
    /// Wish for this.
    Wish(Item),
}

/// A control of the Hall. None takes a turn, except that a forced action takes its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Control {
    /// Change the situation.
    Set(Setting),
    /// Put the Amulet in the pack, or take it away.
    Amulet(bool),
    /// Call a monster to a free square near the hero.
    Summon(Id<MonsterDef>),
    /// Restore hit points, food and attributes.
    Heal,
    /// Put every fountain back, and drain the floods.
    Refill(Magic),
    /// Quaff, dip or use, with the dice steered to an outcome.
    Force(Box<PlayerAction>, Id<Outcome>),
    /// Do the verb to whatever the situation set out, steered to an outcome and little else.
    Stage(Verb, Id<Outcome>),
    /// Begin again.
    Restart,
}

/// One of the eight ways to step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the compass needs no explaining")]
pub enum Direction {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Direction {
    /// Straight ones first.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest]
    };

    /// The change in position. Rows count downwards, as in a map file.
    pub fn offset(self) -> IVec2 {
        let offsets = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        offsets[self as usize].into()
    }

    pub(crate) fn of(offset: IVec2) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    pub(crate) fn around(square: IVec2) -> impl Iterator<Item = IVec2> {
        Self::ALL.into_iter().map(move |direction| square + direction.offset())
    }
}

impl PlayerAction {
    /// The action as a verb and its objects, if the rules decide what it does.
    pub(super) fn attempt(&self) -> Option<Attempt> {
        Some(match *self {
            Self::Quaff => Attempt::Feature(Verb::Quaff, None),
            Self::Dip(item) => Attempt::Feature(Verb::Dip, Some(item)),
            Self::Use(verb, _) | Self::UseOn(verb, ..) | Self::Gaze(verb, ..)
                if !verb.is_chosen() =>
            {
                return None;
            }
            Self::Use(verb, item) => Attempt::Item(verb, item, Aim::Nothing),
            Self::Gaze(verb, ball, symbol) => Attempt::Item(verb, ball, Aim::Symbol(symbol)),
            Self::UseOn(verb, tool, target) => Attempt::Item(verb, tool, Aim::Item(target)),
            _ => return None,
        })
    }
}

pub(super) fn take_actions(world: &mut World, mut cursor: Local<MessageCursor<PlayerAction>>) {
    let actions: Vec<_> = cursor.read(world.resource()).cloned().collect();
    for action in actions {
        begin(world, action);
        flow::resolve(world);
        world.write_message(GameEvent::Waiting);
    }
}

fn begin(world: &mut World, action: PlayerAction) {
    let halted = world.contains_resource::<Dead>() || world.resource::<Agenda>().prompt.is_some();
    match action {
        PlayerAction::Control(Control::Restart) => sandbox::operate(world, Control::Restart),
        PlayerAction::Answer(answer) => hero::answer(world, answer),
        _ if halted => {}
        PlayerAction::Control(control) => sandbox::operate(world, control),
        PlayerAction::Move(direction) => world.call(hero::step, direction),
        PlayerAction::Wait => world.resource_mut::<Agenda>().then(Task::SpendTurn),
        PlayerAction::PickUp => world.call(hero::pick_up, ()),
        PlayerAction::Drop(item) => world.call(hero::drop_item, item),
        PlayerAction::Equip(item) => world.call(hero::toggle_equipped, item),
        other => other.attempt().into_iter().for_each(|attempt| flow::act(world, attempt, None)),
    }
}
