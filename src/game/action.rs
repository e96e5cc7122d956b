//! Everything a player can do, and the systems that each action sets going.

use bevy::{ecs::message::MessageCursor, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    dungeon,
    ending::Ending,
    event::GameEvent,
    flow::{self, Agenda, Aim, Attempt, Call, Task},
    hero, sandbox, save,
    setup::NewGame,
    world::Uid,
};
use crate::rules::{
    Id, Item, Magic, Setting, Verb,
    defs::{Choice, DemoDef, EngineRule, IntrinsicDef, MonsterDef, Outcome},
};

/// The only way to change the game. Keys, clicks, tests and trials all send these.
#[derive(Message, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PlayerAction {
    /// Step, or attack whatever is in the way.
    Move(Direction),
    /// Let a turn pass, searching the squares around.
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
    /// Use an item that asks a question first, with the answer.
    UseChoosing(Verb, Uid, Id<Choice>),
    /// Zap a wand in a direction. To zap oneself, `Use` it.
    Zap(Uid, Direction),
    /// Sit on the feature beside the hero.
    Sit,
    /// Pray.
    Pray,
    /// Give gold to the priest beside the hero.
    Donate(i64),
    /// Use the power that an intrinsic gives, such as jumping.
    Power(Id<IntrinsicDef>),
    /// Go up or down the stairs underfoot.
    TakeStairs,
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
    /// Become this.
    Form(Id<MonsterDef>),
    /// Go here.
    Square(IVec2),
}

/// A control of the Hall. None takes a turn, except that a forced action takes its own.
/// A Descent heeds none but the naming of the fruit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Control {
    /// Change the situation.
    Set(Setting),
    /// Put the Amulet in the pack, or take it away.
    Amulet(bool),
    /// Call a monster to a free square near the hero.
    Summon(Id<MonsterDef>),
    /// Take away an intrinsic that is the hero's own, for good or for a time.
    Revoke(Id<IntrinsicDef>),
    /// Restore hit points, food and attributes.
    Heal,
    /// Put every fountain back, and drain the floods.
    Refill(Magic),
    /// Quaff, dip or use, with the dice steered to an outcome.
    Force(Box<PlayerAction>, Id<Outcome>),
    /// Do the verb to whatever the situation set out, steered to an outcome and little else.
    Stage(Verb, Id<Outcome>),
    /// Do what the hero does at this place in a demo.
    Perform(Id<DemoDef>, usize),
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

    /// The nearest to `offset`, unless that is zero.
    pub(crate) fn towards(offset: IVec2) -> Option<Self> {
        Self::of(IVec2::select(
            (offset.abs() * 2).cmpgt(offset.abs().yx()),
            offset.signum(),
            IVec2::ZERO,
        ))
    }

    pub(crate) fn name(self) -> &'static str {
        ["north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"]
            [self as usize]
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
            Self::Use(verb, _)
            | Self::UseChoosing(verb, ..)
            | Self::UseOn(verb, ..)
            | Self::Gaze(verb, ..)
                if !verb.is_chosen() =>
            {
                return None;
            }
            Self::Sit => Attempt::Feature(Verb::Sit, None),
            Self::Pray => Attempt::Hook(EngineRule::HeroPrays, None),
            Self::Donate(gold) => Attempt::Monster(Verb::Donate, gold),
            Self::Power(intrinsic) => Attempt::Intrinsic(intrinsic, Verb::Invoke),
            Self::Zap(wand, direction) => Attempt::Item(Verb::Zap, wand, Aim::Direction(direction)),
            Self::UseChoosing(verb, item, choice) => Attempt::Item(verb, item, Aim::Choice(choice)),
            Self::Use(verb, item) => Attempt::Item(verb, item, Aim::Nothing),
            Self::Gaze(verb, ball, symbol) => Attempt::Item(verb, ball, Aim::Symbol(symbol)),
            Self::UseOn(verb, tool, target) => Attempt::Item(verb, tool, Aim::Item(target)),
            _ => return None,
        })
    }
}

pub(super) fn take_actions(world: &mut World, mut cursor: Local<MessageCursor<PlayerAction>>) {
    let actions: Vec<_> = cursor.read(world.resource()).cloned().collect();
    actions.into_iter().for_each(|action| take(world, action));
}

pub(super) fn take(world: &mut World, action: PlayerAction) {
    let recorded = save::is_recording(world).then(|| action.clone());
    // These do no more than put tasks on the agenda.
    let is_plain = matches!(action, PlayerAction::Move(_) | PlayerAction::Wait);
    begin(world, action);
    if is_plain {
        flow::carry_on(world)
    } else {
        flow::resolve(world)
    }
    recorded.into_iter().for_each(|action| save::record(world, action));
    world.write_message(GameEvent::Waiting);
}

pub(super) fn begin(world: &mut World, action: PlayerAction) {
    let halted = world.contains_resource::<Ending>() || world.resource::<Agenda>().prompt.is_some();
    match action {
        PlayerAction::Control(control)
            if world.resource::<NewGame>().is_descent()
                && !matches!(control, Control::Set(Setting::Fruit(_))) => {}
        PlayerAction::Control(Control::Restart) => sandbox::operate(world, Control::Restart),
        PlayerAction::Answer(answer) => flow::answer(world, answer),
        _ if halted => {}
        PlayerAction::Control(control) => sandbox::operate(world, control),
        PlayerAction::Move(direction) => hero::step(world, direction),
        PlayerAction::Wait => {
            let mut agenda = world.resource_mut::<Agenda>();
            agenda.then(Task::hook(EngineRule::HeroWaits, default()));
            agenda.then(Task::SpendTurn);
        }
        PlayerAction::TakeStairs => dungeon::take_stairs(world),
        PlayerAction::PickUp => hero::pick_up(world),
        PlayerAction::Drop(item) => world.call(hero::drop_item, item),
        PlayerAction::Equip(item) => world.call(hero::toggle_equipped, item),
        other => other.attempt().into_iter().for_each(|attempt| flow::act(world, attempt, None)),
    }
}
