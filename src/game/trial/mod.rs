//! One action in one situation, weighed exactly or played many times through the real systems.

mod aim;
mod counts;
mod repeat;

use std::sync::Arc;

pub(crate) use aim::attempt_of;
use bevy::prelude::*;
pub use counts::Counts;
use counts::Record;
use indexmap::IndexMap;

use super::{
    Rulebook,
    bookmark::Bookmark,
    ending::Ending,
    event::GameEvent,
    flow::{self, Attempt, Context, GameDice},
    hero::KeptApart,
    setup::{NewGame, furnish},
    world::Uids,
};
use crate::rules::{
    BadInput, Fault, Magic, Rules, Setting, Situation, Verb,
    defs::{EngineMessage, FountainFlag},
    eval::{Facts, FeatureFacts},
    odds::{Chance, GameMode, MarkovChain, Odds, OddsQuery, unweighable_actions},
    script::Script,
};

/// How many times a set-up that rolls dice is repeated, to see whether the engine's own,
/// such as those for a form's hit points, change its facts.
const SET_UPS_COMPARED: usize = 12;

/// An action and a situation to try it in.
pub struct Trial {
    world: World,
    verb: Verb,
    situation: Situation,
    /// How every try begins, if setting it up takes no dice.
    start: Option<(Bookmark, Arc<Stake>)>,
    /// Once the action has been repeated: the states that it goes through, if they can be weighed.
    chain: Option<Option<MarkovChain>>,
}

struct Stake {
    attempt: Attempt,
    /// Whether rules rolled dice as it was set up.
    rules_rolled: bool,
    /// What is at stake, or why nothing is.
    query: Result<(OddsQuery, Context), EngineMessage>,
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
            let example = aim::example_item(&rules, verb).unwrap_or("NAME");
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
        Ok(Self { world: setup.empty_world(rules), verb, situation, start: None, chain: None })
    }

    fn rules(&self) -> Rulebook {
        self.world.resource::<Rulebook>().clone()
    }

    /// Refuses any setting that would have no effect.
    pub fn check(&mut self) -> Result<(), BadInput> {
        self.world.resource::<NewGame>().check(&self.rules().0)?;
        let is_unheld = self
            .keeping_the_dice(|trial| matches!(trial.prepare().attempt, Attempt::Feature(_, None)));
        let item = self.situation.item().filter(|_| is_unheld);
        item.map_or(Ok(()), |_| Err(BadInput("there is no room in the pack for `item`".to_owned())))
    }

    /// So that asking for the odds changes no counts.
    fn keeping_the_dice<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let dice = self.world.resource::<GameDice>().0.clone();
        let result = work(self);
        self.world.insert_resource(GameDice(dice));
        result
    }

    /// Puts the world as every try begins.
    fn prepare(&mut self) -> Arc<Stake> {
        if let Some((bookmark, stake)) = &self.start
            && bookmark.go_back(&mut self.world)
        {
            return stake.clone();
        }
        let dice = self.world.resource::<GameDice>().0.clone();
        let stake = Arc::new(set_up(&mut self.world, self.verb, &self.situation));
        let is_certain = self.world.resource::<GameDice>().0 == dice;
        self.start = is_certain.then(|| (Bookmark::of(&mut self.world), stake.clone()));
        stake
    }

    fn expect_a_hero(&self) -> Result<(), Fault> {
        let why = "this cannot be weighed or played: the game ends as the situation is set up";
        self.world.get_resource::<Ending>().map_or(Ok(()), |_| Err(Fault::about_odds(why)))
    }

    /// What is at stake before the set-up's own dice are rolled, or why nothing is.
    fn query(&mut self) -> Result<Result<OddsQuery, EngineMessage>, Fault> {
        let is_generated = self.situation.magic() == Some(Magic::Unknown);
        let first = self.prepare();
        self.expect_a_hero()?;
        let facts = |stake: &Stake| {
            let (query, _) = stake.query.as_ref().ok()?;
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
            stake => stake.clone().map(|(query, _)| query),
        })
    }

    /// `query`, in each state that the fountain's `Generate` steps can leave it in.
    fn at_a_new_fountain(&mut self, query: &OddsQuery) -> OddsQuery {
        let mut plain = self.situation.clone();
        plain.0.retain(|setting| !setting.is_about_the_fountain());
        self.start = None;
        let blank = set_up(&mut self.world, self.verb, &plain).query.ok().map(|(it, _)| it.facts);
        let states = blank.and_then(|Facts { hero, feature, .. }| {
            let making = Script::Feature(feature?.kind, Verb::Generate);
            OddsQuery::certain(making, Facts::of_hero(hero).beside(feature), GameMode::Trial)
                .features_afterwards(&self.rules())
        });
        let Some(states) = states else { return query.clone().with_magic(None) };
        let mut cases = IndexMap::<_, Chance>::new();
        for (state, chance) in states {
            *cases.entry(state.map(|it| self.as_set(it))).or_default() += chance;
        }
        OddsQuery { cases: cases.into_iter().collect(), cases_are_guessed: false, ..query.clone() }
    }

    /// A new fountain, once the situation's own marks are put on it.
    fn as_set(&self, mut fountain: FeatureFacts) -> FeatureFacts {
        for setting in &self.situation.0 {
            match *setting {
                Setting::Looted(on) => fountain.flags[FountainFlag::Looted as usize] = on,
                Setting::Warned(on) => fountain.flags[FountainFlag::Warned as usize] = on,
                _ => {}
            }
        }
        fountain
    }

    fn refusal(&self, why: EngineMessage) -> Odds {
        Odds::refused(self.rules().line(why).sentence())
    }

    /// The odds of `script`, which the hero does not choose, in this trial's situation.
    pub(super) fn odds_of(&mut self, script: Script) -> Result<Odds, Fault> {
        self.prepare();
        flow::stake(&mut self.world, script, default()).weigh(&self.rules())
    }

    /// The exact odds of one try.
    pub fn odds(&mut self) -> Result<Odds, Fault> {
        match self.keeping_the_dice(Self::query)? {
            Ok(query) => query.weigh(&self.rules()),
            Err(why) => Ok(self.refusal(why)),
        }
    }

    /// A warning for each action in `rules` whose odds cannot be weighed in the baseline situation.
    pub fn unweighable_actions(rules: &Arc<Rules>) -> Vec<Fault> {
        let Ok(mut trial) = Self::new(rules.clone(), Verb::Quaff, default(), 0) else {
            return Vec::new();
        };
        trial.prepare();
        unweighable_actions(rules, &flow::facts(&mut trial.world, default()))
    }

    /// Plays the action once from a fresh start, and adds what happened to `counts`.
    pub fn run(&mut self, counts: &mut Counts) -> Result<(), Fault> {
        let (stake, mut outcomes) = (self.prepare(), Vec::new());
        if let Ok((query, context)) = &stake.query {
            let record = self.play(query, *context)?;
            counts.add_amounts(record.amounts);
            outcomes = record.outcomes;
        }
        counts.add_trial(&outcomes);
        Ok(())
    }

    fn play(&mut self, query: &OddsQuery, context: Context) -> Result<Record, Fault> {
        self.expect_a_hero()?;
        let went_ahead = flow::play(&mut self.world, query, context, None);
        flow::carry_on(&mut self.world);
        let record =
            Record::of(went_ahead, self.world.resource_mut::<Messages<GameEvent>>().drain());
        self.world.clear_trackers();
        record
    }
}

fn set_up(world: &mut World, verb: Verb, situation: &Situation) -> Stake {
    let rules_rolled = furnish(world, situation).rules_rolled;
    world.resource_mut::<Messages<GameEvent>>().clear();
    let attempt = attempt_of(world, verb, situation);
    let query = flow::query(world, attempt);
    let held = query.iter().flat_map(|(_, context)| [context.item, context.with]).flatten();
    for item in held {
        let entity = world.resource::<Uids>().entity(item);
        if let Some(entity) = entity {
            world.entity_mut(entity).insert(KeptApart);
        }
    }
    Stake { attempt, rules_rolled, query }
}
