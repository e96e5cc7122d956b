//! How a recording is stored: the way in which the game began, and each action since.

use bevy::prelude::*;

use super::{macros::schema, stored::Stored};
use crate::{
    game::{
        actions::{Action, Aim, Answer, Control, PlayerAction},
        events::Ending,
        grid::Direction,
        new_game::NewGame,
        recording::{Recording, RecordingEnd},
        world::Uid,
    },
    rules::{
        Attribute, Id, Item, Magic, Reply, Setting, Situation, Stat, Verb,
        defs::{
            Alignment, BranchDef, Choice, CounterDef, DemoDef, FeatureDef, FloorDef, IntrinsicDef,
            LevelDef, MonsterDef, Outcome, RoleDef, TerrainDef, Trigger,
        },
    },
};

schema! {
    struct NewGame {
        "level" => level: Option<Id<LevelDef>>,
        "seed" => seed: u64,
        "situation" => situation: Situation;
        unsaved trial
    }
    struct Situation(Vec<Setting>)
    enum Setting {
        "Feature" => Feature(kind: Id<FeatureDef>),
        "Fountain" => Fountain(magic: Magic),
        "Looted" => Looted(on: bool),
        "Warned" => Warned(on: bool),
        "Town" => Town(on: bool),
        "Role" => Role(id: Id<RoleDef>),
        "Align" => Align(alignment: Alignment),
        "Attribute" => Attribute(attribute: Attribute, value: i64),
        "Stat" => Stat(stat: Stat, value: i64),
        "Has" => Has(id: Id<IntrinsicDef>),
        "Item" => Item(item: Item),
        "With" => With(item: Item),
        "Seek" => Seek(symbol: char),
        "Aim" => Aim(offset: IVec2),
        "Branch" => Branch(id: Id<BranchDef>),
        "Floor" => Floor(id: Id<FloorDef>),
        "Charges" => Charges(charges: i64),
        "Carry" => Carry(item: Item),
        "Wear" => Wear(item: Item),
        "Underfoot" => Underfoot(item: Item),
        "Choose" => Choose(id: Id<Choice>),
        "Reply" => Reply(reply: Reply),
        "Terrain" => Terrain(id: Id<TerrainDef>),
        "FoeHp" => FoeHp(hp: i64),
        "Form" => Form(kind: Id<MonsterDef>),
        "Monster" => Monster(kind: Id<MonsterDef>),
        "Counter" => Counter(id: Id<CounterDef>, value: i64),
        "Fruit" => Fruit(name: String),
    }
    enum Magic { "Plain" => Plain, "Magic" => Magic, "Unknown" => Unknown }

    struct Recording {
        "version" => version: String,
        "packs" => packs: Vec<String>,
        "rules" => rules: u32,
        "actions" => actions: Vec<PlayerAction>,
        "checkpoints" => checkpoints: Vec<u32>,
        "end" => end: Option<RecordingEnd>,
    }
    struct RecordingEnd {
        "turn" => turn: i64,
        "ending" => ending: Option<Ending>,
        "digest" => digest: u32,
    }

    enum PlayerAction {
        "Move" => Move(direction: Direction),
        "Wait" => Wait,
        "Do" => Do(action: Action),
        "TakeStairs" => TakeStairs,
        "Drop" => Drop(item: Uid),
        "Answer" => Answer(answer: Answer),
        "Control" => Control(control: Control),
    }
    struct Action { "verb" => verb: Verb, "item" => item: Option<Uid>, "aim" => aim: Option<Aim> }
    enum Aim {
        "Item" => Item(item: Uid),
        "Symbol" => Symbol(symbol: char),
        "Direction" => Direction(direction: Direction),
        "Choice" => Choice(id: Id<Choice>),
        "Square" => Square(square: IVec2),
        "Gold" => Gold(amount: i64),
        "Intrinsic" => Intrinsic(id: Id<IntrinsicDef>),
    }
    enum Direction {
        "North" => North, "East" => East, "South" => South, "West" => West,
        "NorthEast" => NorthEast, "SouthEast" => SouthEast, "SouthWest" => SouthWest,
        "NorthWest" => NorthWest,
    }
    enum Answer {
        "Yes" => Yes,
        "Reply" => Reply(reply: Reply),
        "No" => No,
        "Wish" => Wish(item: Item),
        "Form" => Form(kind: Id<MonsterDef>),
        "Symbol" => Symbol(symbol: char),
        "Square" => Square(square: IVec2),
    }
    enum Control {
        "Set" => Set(setting: Setting),
        "Amulet" => Amulet(carried: bool),
        "Summon" => Summon(kind: Id<MonsterDef>),
        "Revoke" => Revoke(id: Id<IntrinsicDef>),
        "Revert" => Revert,
        "Heal" => Heal,
        "Refill" => Refill(magic: Magic),
        "RefillAt" => RefillAt(square: IVec2),
        "Tidy" => Tidy,
        "Stage" => Stage(verb: Verb, situation: Situation, outcome: Id<Outcome>, is_real: bool),
        "Try" => Try(verb: Option<Verb>, situation: Situation),
        "EndShow" => EndShow(is_real: bool),
        "Force" => Force(action: Action, outcome: Id<Outcome>),
        "ForceInSituation" => ForceInSituation(trigger: Trigger, outcome: Id<Outcome>),
        "PlayDemoStep" => PlayDemoStep(demo: Id<DemoDef>, nth: usize),
        "Restart" => Restart,
    }
}
