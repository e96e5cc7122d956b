//! How the `Agenda` is stored: the tasks left in a turn that is waiting for the player's answer.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{macros::schema, stored::Stored};
use crate::{
    game::{
        actions::{Action, Answer, Prompt},
        agenda::{Agenda, Death, PausedRule, RuleContext, Task},
        events::Movement,
        grid::Direction,
        world::{MagicEstimate, Uid},
    },
    rules::{
        Id, Question, Tone, Verb,
        defs::{
            Choice, FeatureDef, FloorDef, Influence, IntrinsicDef, ItemDef, MonsterDef, Outcome,
            Report, RoleDef, RuleDef, TerrainDef, Trigger,
        },
        eval::Effect,
        script_id::ScriptId,
    },
};

schema! {
    struct Agenda {
        "queue" => queue: VecDeque<Task>,
        "next" => next: Vec<Task>,
        "prompt" => prompt: Option<Prompt>,
        "answer" => answer: Option<Answer>;
        optional "reactions" => reactions: VecDeque<Task>, "chain" => chain: u8;
        unsaved unsettled, events
    }
    enum Prompt {
        "Wish" => Wish,
        "Confirm" => Confirm(question: String),
        "Form" => Form(options: Vec<Id<MonsterDef>>),
        "Symbol" => Symbol(gaze: Action),
        "Square" => Square(options: Vec<IVec2>),
        "Target" => Target(action: Action, options: Vec<IVec2>),
        "Question" => Question(question: Question),
    }
    enum Task {
        "Run" => Run(script: ScriptId, context: RuleContext),
        "Apply" => Apply(effect: Effect, tone: Tone, context: RuleContext),
        "Ask" => Ask(paused: Box<PausedRule>),
        "React" => React(script: ScriptId, context: RuleContext, chain: u8),
        "EndReaction" => EndReaction,
        "MeetDamage" => MeetDamage(script: ScriptId, context: RuleContext),
        "LandDamage" => LandDamage(amount: i64, cause: String, context: RuleContext),
        "Fall" => Fall(foe: Uid, death: Death),
        "Remove" => Remove(foe: Uid, death: Death),
        "Suspect" => SetMagicEstimate(fountain: Uid, estimate: MagicEstimate),
        "CountLuck" => CountOutcome(outcome: Id<Outcome>),
        "Arrive" => Arrive(square: IVec2),
        "Land" => Land(square: IVec2, how: Movement),
        "MeetGround" => MeetGround(creature: Uid),
        "Stow" => Stow(item: Uid),
        "Present" => Present(item: Uid, report: Report, tone: Tone, context: RuleContext),
        "Strike" => Strike(foe: Uid),
        "Rouse" => Rouse(foe: Uid),
        "Slay" => Slay(foe: Uid),
        "Perish" => Perish(foe: Uid),
        "Drown" => Drown(foe: Uid),
        "SpendTurn" => SpendTurn,
        "Round" => Round(count: u32),
        "EndRound" => EndRound,
        "MonstersAct" => MonstersAct(movers: Vec<Uid>),
        "MonsterAttacks" => MonsterAttacks(foe: Uid, nth: usize),
        "Brawl" => Brawl(attacker: Uid, victim: Uid),
    }
    enum Movement { "Step" => Step, "Jump" => Jump, "Teleport" => Teleport }
    enum Death { "Slain" => Slain, "Perished" => Perished, "Drowned" => Drowned }
    enum Influence {
        "Role" => Role(id: Id<RoleDef>),
        "Form" => Form(id: Id<MonsterDef>),
        "Intrinsic" => Intrinsic(id: Id<IntrinsicDef>),
        "Item" => Item(id: Id<ItemDef>),
        "Floor" => Floor(id: Id<FloorDef>),
    }
    enum ScriptId {
        "Terrain" => Terrain(id: Id<TerrainDef>, trigger: Trigger),
        "Bend" => Bend(source: Influence, nth: usize),
        "Reaction" => Reaction(source: Influence, nth: usize),
        "Rule" => Rule(id: Id<RuleDef>),
        "Feature" => Feature(id: Id<FeatureDef>, trigger: Trigger),
        "Item" => Item(id: Id<ItemDef>, trigger: Trigger),
        "Intrinsic" => Intrinsic(id: Id<IntrinsicDef>, trigger: Trigger),
        "Monster" => Monster(id: Id<MonsterDef>, trigger: Trigger),
        "Attack" => Attack(id: Id<MonsterDef>, nth: usize),
    }
    struct RuleContext {
        "item" => item: Option<Uid>,
        "with" => with: Option<Uid>,
        "feature" => feature: Option<Uid>,
        "foe" => foe: Option<Uid>,
        "sought" => sought: Option<char>,
        "choice" => choice: Option<Id<Choice>>,
        "direction" => direction: Option<Direction>,
        "value" => value: Option<i64>,
        "blameless" => is_not_the_heros_doing: bool,
        "source" => source: Option<IVec2>,
        "wagered" => records_outcomes: bool,
        "quiet" => quiet: bool;
        optional
        "attacked" => is_the_foes_attack: bool,
        "own" => own: Option<Uid>,
        "terrain" => terrain: Option<Id<TerrainDef>>,
        "verb" => verb: Option<Verb>,
        "square" => square: Option<IVec2>
    }
}
