//! Sets a trial up, and calculates the odds of one try or plays it.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use indexmap::IndexMap;

use super::counts::{TrialCounts, TryResult};
use crate::{
    game::{
        actions::Action,
        agenda::{CallSystem, ChangeExtent, GameDice, RuleContext},
        events::{Ending, GameEvent, Watcher},
        inventory::{Inventory, NeverStacks},
        new_game::NewGame,
        scripts::gather_facts,
        senses::update_senses,
        setup::{action_in_situation, build_level},
        state::UndoPoint,
        turn::{query_for_action, query_for_script, resolve, roll_action, work_through_agenda},
        world::{Rulebook, Trace, UidIndex},
    },
    rules::{
        BadInput, Fault, Id, Magic, Reply, Rules, Setting, Situation, Verb,
        defs::{FountainFlag, ItemDef, ItemsTaken, MessageDef, Outcome, Trigger},
        eval::{FeatureFacts, TraceLine},
        odds::{Chance, ItemsAndFeature, MarkovChain, Odds, OddsQuery, Until, unweighable_actions},
        script_id::ScriptId,
    },
};

/// How many times a set-up that rolls dice is repeated, to see whether the engine's own,
/// such as those for a form's hit points, change its facts.
const SET_UPS_COMPARED: usize = 12;

/// One action in one situation, in a world of its own, for calculating its odds or simulating it.
pub struct Trial {
    pub(crate) world: World,
    pub(super) trigger: Trigger,
    pub(super) situation: Situation,
    /// The state in which every try begins. Kept only if setting it up rolls no dice, so that it can be reused.
    start: Option<(UndoPoint, Arc<PreparedTry>)>,
    /// A cache for `run_until`: the states that repeating the action goes through, if they can be calculated.
    pub(crate) chain: Option<(Until, Option<MarkovChain>)>,
}

/// One try of a trial, set up and ready to play.
pub(crate) struct PreparedTry {
    pub(crate) action: Action<Trigger>,
    /// Whether any rule rolled dice during the set-up.
    rules_rolled: bool,
    /// The script that the action runs, with its facts and context, or the message that refuses the action.
    pub(crate) query: Result<(OddsQuery, RuleContext), Id<MessageDef>>,
}

impl Trial {
    /// Sets the trial up, unless the action lacks the item that it needs.
    pub fn new(
        rules: Arc<Rules>,
        trigger: impl Into<Trigger>,
        situation: Situation,
        seed: u64,
    ) -> Result<Self, BadInput> {
        let trigger = trigger.into();
        let takes = rules.takes(trigger);
        let is_answered_beside = rules.answer_to(trigger, [None, None], situation.spot()).is_some();
        if takes.items == ItemsTaken::Two && situation.tool().is_none() {
            return Err(BadInput("this action needs two items, as `item=` and `with=`".to_owned()));
        }
        if takes.needs_an_item() && situation.item().is_none() && !is_answered_beside {
            let example = example_item(&rules, trigger).unwrap_or("NAME");
            return Err(BadInput(format!("this action needs an item, as in \"item={example}\"")));
        }
        if takes.items == ItemsTaken::Gear
            && let Some(item) = situation.item().filter(|it| rules.items[it.kind].slot.is_none())
        {
            return Err(BadInput(format!("{} cannot be worn or wielded", item.indefinite(&rules))));
        }
        let situation = situation.adapted_to(trigger, &rules);
        let setup = NewGame { trial: true, ..NewGame::empty_room(seed).with(situation) };
        let situation = setup.whole_situation(&rules);
        Ok(Self { world: setup.empty_world(rules), trigger, situation, start: None, chain: None })
    }

    pub(crate) fn rules(&self) -> Rulebook {
        self.world.resource::<Rulebook>().clone()
    }

    /// The answers to the first question that the situation leaves open.
    pub(crate) fn open_replies(&mut self) -> Vec<(Reply, String)> {
        let (rules, query) = (self.rules(), self.with_dice_restored(Self::query));
        let query = query.ok().and_then(Result::ok).filter(|_| rules.usage().asks);
        query
            .and_then(|it| Some(it.weighing(&rules).ok()?.worded_replies(&rules)))
            .unwrap_or_default()
    }

    /// The answers, besides the situation's own, under which `outcome` can come up.
    pub(crate) fn replies_to_reach(&mut self, outcome: Id<Outcome>) -> Vec<Reply> {
        let Ok(Ok(query)) = self.with_dice_restored(Self::query) else { return Vec::new() };
        query
            .answered_to_reach(&self.rules(), outcome, None)
            .facts
            .replies
            .split_off(query.facts.replies.len())
    }

    /// Plays the action once, and returns each step of its rules, and then each message.
    pub(crate) fn trace(&mut self) -> Result<(Vec<TraceLine>, Vec<String>), Fault> {
        let prepared = self.prepare();
        let (query, context) = match &prepared.query {
            Ok(found) => found,
            Err(why) => return Ok((Vec::new(), vec![self.rules().messages[*why].text.sentence()])),
        };
        self.expect_a_hero()?;
        // With someone watching, the hero looks round, so that the messages name what she sees.
        self.world.resource_mut::<Watcher>().is_present = true;
        resolve(&mut self.world);
        self.world.init_resource::<Trace>();
        roll_action(&mut self.world, query, *context);
        work_through_agenda(&mut self.world);
        let (lines, mut said) =
            (self.world.remove_resource::<Trace>().unwrap_or_default(), Vec::new());
        for event in self.world.resource_mut::<Messages<GameEvent>>().drain() {
            match event {
                GameEvent::Said(text, _) => said.push(text),
                GameEvent::Faulted(fault) => said.push(fault.to_string()),
                _ => {}
            }
        }
        Ok((lines.to_vec(), said))
    }

    /// Runs `work` and then restores the dice, so that asking for the odds changes no later simulation.
    pub(crate) fn with_dice_restored<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let dice = self.world.resource::<GameDice>().0.clone();
        let result = work(self);
        self.world.insert_resource(GameDice(dice));
        result
    }

    /// Resets the world to the state in which every try begins.
    pub(crate) fn prepare(&mut self) -> Arc<PreparedTry> {
        if let Some((undo_point, prepared)) = &mut self.start
            && undo_point.go_back(&mut self.world)
        {
            return prepared.clone();
        }
        let dice = self.world.resource::<GameDice>().0.clone();
        let prepared = Arc::new(set_up(&mut self.world, self.trigger, &self.situation));
        let is_certain = self.world.resource::<GameDice>().0 == dice;
        self.start = is_certain.then(|| (UndoPoint::of(&mut self.world), prepared.clone()));
        prepared
    }

    fn expect_a_hero(&self) -> Result<(), Fault> {
        let why = "this cannot be weighed or played: the game ends as the situation is set up";
        self.world.get_resource::<Ending>().map_or(Ok(()), |_| Err(Fault::about_odds(why)))
    }

    /// The odds query for the action, before the set-up's own dice are rolled, or the message that refuses it.
    pub(crate) fn query(&mut self) -> Result<Result<OddsQuery, Id<MessageDef>>, Fault> {
        let is_generated = self.situation.magic() == Some(Magic::Unknown);
        let first = self.prepare();
        self.expect_a_hero()?;
        let facts = |prepared: &PreparedTry| {
            let (query, _) = prepared.query.as_ref().ok()?;
            Some(query.facts.clone().beside(query.facts.feature.filter(|_| !is_generated)))
        };
        let others = if self.start.is_some() { 0 } else { SET_UPS_COMPARED };
        if first.rules_rolled || (0..others).any(|_| facts(&self.prepare()) != facts(&first)) {
            return Err(Fault::about_odds(
                "these odds cannot be weighed: the situation itself is left to chance",
            ));
        }
        Ok(match &first.query {
            Ok((query, _)) if is_generated && query.facts.feature.is_some() => {
                Ok(self.at_a_new_fountain(query))
            }
            prepared => prepared.clone().map(|(query, _)| query),
        })
    }

    /// `query`, in each state that the fountain's `Generate` steps can leave it in.
    fn at_a_new_fountain(&mut self, query: &OddsQuery) -> OddsQuery {
        let mut plain = self.situation.clone();
        plain.0.retain(|setting| !setting.is_about_the_fountain());
        self.start = None;
        let blank = set_up(&mut self.world, self.trigger, &plain).query.ok().map(|(it, _)| it);
        let states = blank.and_then(|it| it.new_feature(&self.rules(), it.facts.feature?.kind));
        let Some(states) = states else { return query.clone().with_magic(None) };
        let mut cases = IndexMap::<_, Chance>::new();
        for (state, chance) in states {
            *cases.entry(state.map(|it| self.with_situation_flags(it))).or_default() += chance;
        }
        OddsQuery { cases: cases.into_iter().collect(), cases_are_guessed: false, ..query.clone() }
    }

    /// A newly generated fountain, with the situation's `looted` and `warned` settings applied.
    fn with_situation_flags(&self, mut fountain: FeatureFacts) -> FeatureFacts {
        for setting in &self.situation.0 {
            match *setting {
                Setting::Looted(on) => fountain.flags[FountainFlag::Looted as usize] = on,
                Setting::Warned(on) => fountain.flags[FountainFlag::Warned as usize] = on,
                _ => {}
            }
        }
        fountain
    }

    pub(crate) fn refusal(&self, why: Id<MessageDef>) -> Odds {
        Odds::refused(self.rules().messages[why].text.sentence())
    }

    /// The odds of `script`, which the hero does not choose, in this trial's situation.
    pub(crate) fn odds_of(&mut self, script: ScriptId) -> Result<Odds, Fault> {
        self.prepare();
        query_for_script(&mut self.world, script, default()).weigh(&self.rules())
    }

    /// The exact odds of one try.
    pub fn odds(&mut self) -> Result<Odds, Fault> {
        match self.with_dice_restored(Self::query)? {
            Ok(query) => query.weigh(&self.rules()),
            Err(why) => Ok(self.refusal(why)),
        }
    }

    /// The exact odds of one try, and what each outcome does.
    pub(crate) fn explained_odds(
        &mut self,
    ) -> Result<(Odds, BTreeMap<Id<Outcome>, String>), Fault> {
        let rules = self.rules();
        match self.with_dice_restored(Self::query)? {
            Ok(query) => {
                query.weighing(&rules).map(|it| (it.odds(&rules), it.consequences(&rules)))
            }
            Err(why) => Ok((self.refusal(why), BTreeMap::new())),
        }
    }

    /// A warning for each action in `rules` whose odds cannot be calculated in the default situation.
    pub fn unweighable_actions(rules: &Arc<Rules>) -> Vec<Fault> {
        let Ok(mut trial) = Self::new(rules.clone(), Verb::Quaff, default(), 0) else {
            return Vec::new();
        };
        trial.prepare();
        unweighable_actions(rules, &gather_facts(&mut trial.world, default()))
    }

    /// Plays the action once from a fresh start, and adds what happened to `counts`.
    pub fn run(&mut self, counts: &mut TrialCounts) -> Result<(), Fault> {
        let (prepared, mut outcomes) = (self.prepare(), Vec::new());
        if let Ok((query, context)) = &prepared.query {
            let record = self.play(query, *context)?;
            counts.add_amounts(record.amounts);
            outcomes = record.outcomes;
        }
        counts.add_trial(&outcomes);
        Ok(())
    }

    pub(crate) fn play(
        &mut self,
        query: &OddsQuery,
        context: RuleContext,
    ) -> Result<TryResult, Fault> {
        self.expect_a_hero()?;
        let went_ahead = roll_action(&mut self.world, query, context);
        work_through_agenda(&mut self.world);
        let record =
            TryResult::of(went_ahead, self.world.resource_mut::<Messages<GameEvent>>().drain());
        self.world.clear_trackers();
        record
    }
}

fn set_up(world: &mut World, trigger: Trigger, situation: &Situation) -> PreparedTry {
    let rules_rolled = build_level(world, situation).rules_rolled;
    // Sight is slow, and only a monster can make it matter.
    if situation.spot().monster.is_some() {
        update_senses(world, ChangeExtent::Anything);
    }
    let action = action_in_situation(world, trigger, situation);
    world.resource_mut::<Messages<GameEvent>>().clear();
    let query = query_for_action(world, action);
    let held = query.iter().flat_map(|(_, context)| [context.item, context.with]).flatten();
    for item in held {
        let entity = world.resource::<UidIndex>().entity(item);
        if let Some(entity) = entity {
            world.entity_mut(entity).insert(NeverStacks);
        }
    }
    let rules = world.resource::<Rulebook>().clone();
    for at in
        query.iter().flat_map(|(query, _)| ItemsAndFeature::charm_places(&rules, &query.facts))
    {
        let charm = world.call(carried_entities, ())[at];
        world.entity_mut(charm).insert(NeverStacks);
    }
    PreparedTry { action, rules_rolled, query }
}

/// The name of an item that `trigger` can be done to with no second item, for an error message.
fn example_item(rules: &Rules, trigger: Trigger) -> Option<&str> {
    let has_own_steps = rules.items.values().any(|def| def.on.has(trigger));
    let suits = |def: &&ItemDef| match has_own_steps {
        true => def.on.has(trigger) && !def.is_a_tool_for(trigger),
        false => def.slot.is_some(),
    };
    rules.items.values().find(suits).map(|def| def.name.as_str())
}

/// The inventory, in the order in which the facts list it.
pub(super) fn carried_entities(inventory: Inventory) -> Vec<Entity> {
    inventory.contents().iter().map(|held| held.entity).collect()
}
