//! How effects that are still to be applied are stored.

use bevy::math::IVec2;

use super::{macros::schema, stored::Stored};
use crate::rules::{
    Attribute, Id, Stat, Tone,
    defs::{
        AnimationDef, CounterDef, DetectionKind, Expr, FeatureDef, Flood, FountainFlag,
        FrightenTarget, Holder, IntrinsicDef, ItemDef, ItemField, ItemRole, MonsterDef, Outcome,
        PlaceAt, Placed, Report, RuleDef, TagDef, Template, TerrainDef,
    },
    eval::{Beam, Effect, Placing, Summons},
};

schema! {
    enum Effect {
        "Outcome" => Outcome(id: Id<Outcome>),
        "Say" => Say(text: String, tone: Tone),
        "Show" => Show(id: Id<AnimationDef>),
        "Tally" => Tally(name: String, amount: i64),
        "ChangeStat" => ChangeStat(stat: Stat, by: i64),
        "Damage" => Damage { "amount" => amount: i64, "cause" => cause: String },
        "Soften" => Soften(amount: i64),
        "Die" => Die { "cause" => cause: String },
        "Win" => Win { "cause" => cause: String },
        "Lose" => Lose { "attribute" => attribute: Attribute, "amount" => amount: i64, "cause" => cause: String },
        "Raise" => Raise(count: i64),
        "Improve" => Improve(attribute: Attribute),
        "Restore" => Restore,
        "Train" => Train(attribute: Attribute, by: i64),
        "Grant" => Grant(id: Id<IntrinsicDef>, turns: Option<i64>),
        "Hush" => SilenceNextGain(id: Id<IntrinsicDef>),
        "SetCounter" => SetCounter(id: Id<CounterDef>, value: i64),
        "SetCounterOf" => SetCounterOf(holder: Holder, id: Id<CounterDef>, value: i64),
        "Add" => Add { "by" => by: i64, "expected" => expected: Box<Effect> },
        "PickItem" => PickItem(role: ItemRole, place: Option<usize>),
        "AimAt" => AimAt(offset: IVec2),
        "Place" => Place(placing: Placing),
        "Toss" => Toss,
        "Provoke" => Provoke,
        "ChangeFoeHp" => ChangeFoeHp(by: i64),
        "Polymorph" => Polymorph { "into" => into: Option<Id<MonsterDef>>, "choose" => choose: bool, "report" => report: Report },
        "Revert" => Revert,
        "Teleport" => Teleport { "choose" => choose: bool, "report" => report: Report },
        "Jump" => Jump(when: Expr, report: Report),
        "Search" => Search(when: Expr, report: Report),
        "Survey" => Survey(reach: (u8, u8), report: Report),
        "Beam" => Beam(beam: Beam),
        "Equip" => Equip,
        "Take" => Take,
        "OneCarried" => OneCarried(when: Expr, rule: Id<RuleDef>, report: Report),
        "Touch" => Touch,
        "Lull" => Lull,
        "FoeBecomes" => FoeBecomes(kind: Id<MonsterDef>),
        "Cure" => Cure(id: Id<IntrinsicDef>),
        "Revoke" => Revoke(id: Id<IntrinsicDef>),
        "Enlighten" => Enlighten,
        "Wish" => Wish,
        "ClimbOut" => ClimbOut { "cause" => cause: String },
        "SetItem" => SetItem(role: ItemRole, field: ItemField, value: i64),
        "Give" => Give(kind: Id<ItemDef>),
        "Transform" => Transform(kind: Id<ItemDef>),
        "Find" => Find(tag: Id<TagDef>, report: Report),
        "EachCarried" => EachCarried(rule: Id<RuleDef>),
        "SetFountain" => SetFountain(flag: FountainFlag, on: bool),
        "Become" => Become(kind: Id<FeatureDef>),
        "Vanish" => Vanish,
        "Flood" => Flood(flood: Flood),
        "Summon" => Summon(summons: Summons),
        "Dismiss" => Dismiss(report: Report),
        "Detect" => Detect { "what" => what: DetectionKind, "turns" => turns: i64, "report" => report: Report },
        "Scry" => Scry { "turns" => turns: i64, "report" => report: Report },
        "Divine" => Divine(kind: Id<FeatureDef>, report: Report),
        "Frighten" => Frighten { "who" => who: FrightenTarget, "turns" => turns: i64, "report" => report: Report },
        "Anger" => Anger(tag: Id<TagDef>, report: Report),
        "Hurt" => Hurt(amount: i64),
        "Steal" => Steal(report: Report),
        "FoeLeaves" => FoeLeaves(report: Report),
        "TeleportFoe" => TeleportFoe(report: Report),
    }
    struct Report {
        "say" => say: Option<Template>,
        "show" => show: Option<Id<AnimationDef>>,
        "tally" => tally: Option<String>,
        "otherwise" => otherwise: Option<Id<RuleDef>>;
        unsaved unseen
    }
    struct Flood {
        "terrain" => terrain: Id<TerrainDef>,
        "reach" => reach: Vec<u8>,
        "when" => when: Expr,
        "wets" => wets: Id<RuleDef>,
        "report" => report: Report,
    }
    struct Summons {
        "monster" => monster: Id<MonsterDef>,
        "count" => count: i64,
        "visiting" => visiting: bool,
        "tame" => tame: bool,
        "report" => report: Report,
    }
    struct Beam {
        "damage" => damage: i64,
        "you" => you: Id<RuleDef>,
        "foe" => foe: Id<RuleDef>,
        "show" => show: Id<AnimationDef>,
    }
    struct Placing { "what" => what: Placed, "at" => at: PlaceAt, "offset" => offset: IVec2, "report" => report: Report }
    enum Placed {
        "Feature" => Feature(id: Id<FeatureDef>),
        "Item" => Item(id: Id<ItemDef>),
        "Terrain" => Terrain(id: Id<TerrainDef>),
    }
    enum Holder {
        "Hero" => Hero, "Game" => Game, "Floor" => Floor, "Feature" => Feature, "Foe" => Foe,
        "Item" => Item(role: ItemRole),
    }
    enum ItemRole { "Item" => Item, "With" => With, "Own" => Own }
    enum FountainFlag { "Magic" => Magic, "Looted" => Looted, "Warned" => Warned }
    enum ItemField {
        "Count" => Count, "Blessed" => Blessed, "Cursed" => Cursed, "Plus" => Plus,
        "Rust" => Rust, "Rustproof" => Rustproof, "Greased" => Greased, "Diluted" => Diluted,
        "Lit" => Lit, "Wetness" => Wetness, "Invoked" => Invoked, "RestsUntil" => RestsUntil,
        "Price" => Price, "Charges" => Charges, "Carried" => Carried, "Equipped" => Equipped,
        "Nutrition" => Nutrition, "Unique" => Unique, "Damage" => Damage, "Accuracy" => Accuracy,
    }
    enum Stat {
        "Hp" => Hp, "MaxHp" => MaxHp, "Xl" => Xl, "Experience" => Experience, "Luck" => Luck,
        "Gold" => Gold, "Nutrition" => Nutrition, "Depth" => Depth, "OwnLuck" => OwnLuck,
        "Deepest" => Deepest, "Height" => Height, "Town" => Town, "Turn" => Turn,
        "Armour" => Armour, "Helpless" => Helpless, "Airborne" => Airborne,
        "Polymorphed" => Polymorphed, "Danger" => Danger, "Lawful" => Lawful,
        "Neutral" => Neutral, "Chaotic" => Chaotic, "RoleHp" => RoleHp, "RoleHpDie" => RoleHpDie,
        "FormAc" => FormAc, "FormSpeed" => FormSpeed,
    }
}
