//! One action in one situation, weighed exactly or played many times through the real systems.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{
    GameEvent, NewGame, Purse, Rulebook, Uid, backstage,
    bookmark::Bookmark,
    flow::{self, Aim, Attempt, Call, Context, GameDice},
    hero::Backpack,
    sandbox::Subject,
    setup::furnish,
};
use crate::rules::{
    BadInput, Fault, Item, ItemDef, Odds, Rules, Situation, Verb,
    defs::Script,
    engine::{Hook, Line},
    lang::Dice,
    odds::Wager,
};

/// An action and a situation to try it in.
pub struct Trial {
    world: World,
    verb: Verb,
    situation: Situation,
    /// How every try begins, if setting it up takes no dice.
    start: Option<(Bookmark, Stake)>,
}

type Stake = Arc<Result<(Wager, Context), Line>>;

/// What came of many trials.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// How many were run.
    pub trials: u64,
    /// The number of trials in which each outcome came up.
    pub outcomes: BTreeMap<String, u64>,
    /// For each amount, the number of trials that gave each value.
    pub amounts: BTreeMap<String, BTreeMap<i64, u64>>,
}

impl Trial {
    /// Sets the trial up, unless the action lacks the item that it needs.
    pub fn new(
        rules: Arc<Rules>,
        verb: Verb,
        situation: Situation,
        seed: u64,
    ) -> Result<Self, BadInput> {
        let needs_item = !matches!(
            verb,
            Verb::Quaff | Verb::Generate | Verb::Sit | Verb::Pray | Verb::Donate | Verb::Start
        );
        if needs_item && situation.item().is_none() {
            let example = example_item(&rules, verb).unwrap_or("NAME");
            return Err(BadInput(format!("this action needs an item, as in \"item={example}\"")));
        }
        if verb == Verb::Equip
            && let Some(item) = situation.item().filter(|it| rules.items[it.kind].slot.is_none())
        {
            return Err(BadInput(format!("{} cannot be worn or wielded", item.indefinite(&rules))));
        }
        let situation = situation.set_out_for(verb, &rules);
        let setup = NewGame { trial: true, ..NewGame::empty_room(seed).with(situation) };
        let situation = setup.whole_situation(&rules);
        let mut world = backstage(rules);
        world.insert_resource(setup);
        world.insert_resource(GameDice(Dice::new(seed)));
        Ok(Self { world, verb, situation, start: None })
    }

    /// Puts the world as every try begins. Gives what is at stake, or why nothing is.
    fn prepare(&mut self) -> Stake {
        if let Some((bookmark, stake)) = &self.start
            && bookmark.go_back(&mut self.world)
        {
            return stake.clone();
        }
        let dice = self.world.resource::<GameDice>().0.clone();
        furnish(&mut self.world, &self.situation);
        self.world.resource_mut::<Messages<GameEvent>>().clear();
        let attempt = attempt_of(&mut self.world, self.verb, &self.situation);
        let stake = Arc::new(flow::wager(&mut self.world, attempt));
        let is_certain = self.world.resource::<GameDice>().0 == dice;
        self.start = is_certain.then(|| (Bookmark::of(&mut self.world), stake.clone()));
        stake
    }

    fn weigh(&mut self, weigh: fn(&Wager, &Rules) -> Result<Odds, Fault>) -> Result<Odds, Fault> {
        let stake = self.prepare();
        let rules = self.world.resource::<Rulebook>();
        match &*stake {
            Ok((wager, _)) => weigh(wager, rules),
            Err(why) => Ok(Odds { rows: Vec::new(), refusal: Some(rules.line(*why).sentence()) }),
        }
    }

    /// The odds of `script`, which the hero does not choose, in this trial's situation.
    pub(super) fn odds_of(&mut self, script: Script) -> Result<Odds, Fault> {
        self.prepare();
        flow::stake(&mut self.world, script, default()).weigh(self.world.resource::<Rulebook>())
    }

    /// The exact odds of one try.
    pub fn odds(&mut self) -> Result<Odds, Fault> {
        self.weigh(Wager::weigh)
    }

    /// The chance of each outcome at least once, repeating the action until the fountain is gone.
    pub fn odds_until_dry(&mut self) -> Result<Odds, Fault> {
        self.weigh(Wager::weigh_until_gone)
    }

    /// Plays the action once from a fresh start, and adds what happened to `counts`.
    pub fn run(&mut self, counts: &mut Counts) -> Result<(), Fault> {
        if let Ok((wager, context)) = &*self.prepare() {
            flow::play(&mut self.world, wager, *context, None);
        }
        flow::carry_on(&mut self.world);
        let mut outcomes = Vec::new();
        let mut amounts: BTreeMap<String, i64> = BTreeMap::new();
        for event in self.world.resource_mut::<Messages<GameEvent>>().drain() {
            match event {
                GameEvent::Outcome(id) if !outcomes.contains(&id) => outcomes.push(id),
                GameEvent::Tally(name, amount) => *amounts.entry(name).or_default() += amount,
                GameEvent::Faulted(fault) => return Err(fault),
                _ => {}
            }
        }
        self.world.clear_trackers();
        counts.trials += 1;
        for id in outcomes {
            match counts.outcomes.get_mut(id.as_str()) {
                Some(count) => *count += 1,
                None => counts.outcomes.extend([(id.to_string(), 1)]),
            }
        }
        for (name, amount) in amounts {
            *counts.amounts.entry(name).or_default().entry(amount).or_default() += 1;
        }
        Ok(())
    }
}

/// The name of an item that `verb` can be done to, with nothing else to hand.
fn example_item(rules: &Rules, verb: Verb) -> Option<&str> {
    let suits = |def: &&ItemDef| match verb {
        Verb::Dip | Verb::Take | Verb::Equip => def.slot.is_some(),
        _ => def.on.contains_key(&verb) && def.targets != Some(verb),
    };
    rules.items.values().find(suits).map(|def| def.name.as_str())
}

/// `verb`, done to the item, tool and symbol that `situation` names, or else to the feature.
pub(super) fn attempt_of(world: &mut World, verb: Verb, situation: &Situation) -> Attempt {
    let aim = situation.choice().map(Aim::Choice).or(situation.sought().map(Aim::Symbol));
    match (verb, world.call(subject, situation.item())) {
        (Verb::Pray, _) => Attempt::Hook(Hook::HeroPrays, None),
        (Verb::Start, _) => Attempt::Hook(Hook::HeroStarts, None),
        (Verb::Equip, item) => Attempt::Hook(Hook::HeroEquips, item),
        (Verb::Take, _) => Attempt::Hook(
            Hook::HeroTakes,
            world.call(|marked: Query<&Uid, With<Subject>>| marked.iter().max().copied(), ()),
        ),
        (Verb::Donate, _) => {
            Attempt::Monster(verb, world.call(|purse: Single<&Purse>| purse.0, ()))
        }
        (Verb::Dip, item) | (_, item @ None) => Attempt::Feature(verb, item),
        (verb, Some(item)) => match world.call(tool, (situation.tool(), item)) {
            Some(tool) => Attempt::Item(verb, tool, Aim::Item(item)),
            None => Attempt::Item(verb, item, aim.unwrap_or(Aim::Nothing)),
        },
    }
}

fn tool(In((named, subject)): In<(Option<Item>, Uid)>, pack: Backpack) -> Option<Uid> {
    let like_it =
        |item: &Item| named.is_some_and(|named| *item == Item { count: item.count, ..named });
    pack.contents()
        .iter()
        .find(|packed| packed.uid != subject && like_it(&packed.item))
        .map(|packed| packed.uid)
}

/// The item that the situation named, or else the stack that it joined.
fn subject(
    In(named): In<Option<Item>>,
    rules: Res<Rulebook>,
    pack: Backpack,
    marked: Query<(), With<Subject>>,
) -> Option<Uid> {
    let (named, contents) = (named?, pack.contents());
    let own = contents.iter().rev().find(|packed| marked.contains(packed.entity));
    own.or_else(|| contents.iter().find(|packed| packed.item.stacks_with(&named, &rules)))
        .map(|packed| packed.uid)
}
