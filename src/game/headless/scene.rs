//! The scenes of the Gallery, the mode that plays each listed outcome and a demo of each intrinsic.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::trial::Trial;
use crate::{
    game::{
        actions::{Answer, Control, PlayerAction},
        agenda::WorkDone,
        events::GameEvent,
        new_game::NewGame,
        state::headless_world,
        take_action::take_action,
        world::Rulebook,
    },
    rules::{
        BadInput, Fault, Id, Rules, Setting, Situation, Tone,
        defs::{
            AnimationDef, DemoDef, DemoStep, EngineAnimation, EngineLevel, ExhibitDef, Label,
            LevelDef, Outcome,
        },
        id::Kind,
        odds::{OddsRow, fraction_and_percent},
        situation::Gamble,
        text::capitalised,
    },
};

const MAX_SCENES_OF_AN_EXHIBIT: usize = 200;
/// How many seeds are tried in looking for one with which a demo plays the animation in its `shows`.
const MAX_REHEARSALS: u64 = 200;
/// How many seeds may succeed but for the words in `says`, before those are taken to have been changed.
const MAX_REHEARSALS_FOR_WORDS: usize = 20;

/// What setting a game up counts for, against the rules' allowance of work.
const WORK_PER_GAME: usize = 20_000;

/// One scripted scene of the Gallery: a starting situation, and what the hero does in it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// Such as `quaff/snakes` or `intrinsic/speed`.
    pub id: String,
    /// What the scene shows, in a word or two.
    pub title: String,
    /// What the outcome does, or what to watch for in a demo.
    pub caption: String,
    /// An outcome's odds and conditions, or what a demo's intrinsic does.
    pub detail: String,
    /// The outcome that the scene forces, with its odds in this situation. `None` for a demo.
    pub row: Option<OddsRow>,
    /// What the hero does, in order.
    pub actions: Vec<PlayerAction>,
    /// The reply to any question that comes up.
    pub answer: PlayerAction,
    pub(crate) tone: Tone,
    /// The title of the chapter that it is in.
    pub(crate) chapter: String,
    /// What the odds panel shows meanwhile.
    pub(crate) gamble: Option<Gamble>,
    demo: Option<Id<DemoDef>>,
    level: Id<LevelDef>,
    situation: Situation,
}

impl Scene {
    /// Every scene, in the order of the rules. A row that its `example` does not reach has none.
    pub fn all(rules: &Arc<Rules>) -> Vec<Self> {
        let outcomes = rules.exhibits.values().flat_map(|exhibit| Self::of_exhibit(rules, exhibit));
        outcomes
            .flatten()
            .chain(rules.demos.values().map(|demo| Self::of_demo(rules, demo)))
            .collect()
    }

    /// A warning for each outcome that has no scene, each demo that fails to show what it should, and each gap in a reel.
    pub fn missing(rules: &Arc<Rules>) -> Vec<Fault> {
        let outcomes = rules.exhibits.values().flat_map(|exhibit| Self::of_exhibit(rules, exhibit));
        let flops = rules
            .demos
            .values()
            .filter(|demo| Self::of_demo(rules, demo).rehearse(rules, 1).is_none());
        let flops = flops.map(|demo| {
            let says = if demo.says.is_empty() {
                String::new()
            } else {
                format!(", with a message that holds \"{}\"", demo.says)
            };
            warning(
                rules,
                demo.id,
                format!("the demo `{}` does not come to `{}`{says}", demo.id, demo.shows),
            )
        });
        let (scenes, faults): (Vec<_>, Vec<_>) = outcomes.partition(Result::is_ok);
        let ids = scenes.into_iter().flatten().map(|scene| scene.id);
        let ids: Vec<_> =
            ids.chain(rules.demos.names().map(|id| format!("intrinsic/{id}"))).collect();
        // A pack is free to take away a scene of the base's reel.
        let reels = rules.reels.values().skip(usize::from(rules.origins.len() > 1));
        let named = reels.flat_map(|reel| &reel.scenes).filter(|id| !ids.contains(id));
        let unknown = named.map(|id| Fault::unknown("scene", id, &ids).into_warning());
        let all: Vec<_> =
            faults.into_iter().filter_map(Result::err).chain(flops).chain(unknown).collect();
        // With no work left to spend, everything after that point has failed for that reason alone.
        if rules.has_work_left() {
            all
        } else {
            vec![Fault::warning(
                "the Gallery's scenes take too long to try, so they were not checked",
            )]
        }
    }

    fn of_exhibit(rules: &Arc<Rules>, exhibit: &ExhibitDef) -> Vec<Result<Self, Fault>> {
        let plain = match weigh(rules, exhibit, None) {
            Ok(plain) => plain,
            Err(fault) => return vec![Err(fault)],
        };
        let scene = |listed: &OddsRow| {
            let is_plain =
                listed.example.is_empty() && (listed.is_possible() || !rules.usage().asks);
            let own = (!is_plain).then(|| weigh(rules, exhibit, Some(listed))).transpose()?;
            let Weighed { situation, rows, consequences } = own.as_ref().unwrap_or(&plain);
            let id = format!("{}/{}", exhibit.id, listed.id);
            let Some(row) =
                rows.iter().find(|row| row.id == listed.id && row.is_possible()).cloned()
            else {
                let help = "give its row an `example` situation in which it can".to_owned();
                return Err(warning(
                    rules,
                    exhibit.id,
                    format!("`{id}` cannot happen in the Gallery"),
                )
                .help(help));
            };
            let wish = exhibit.wish.as_ref().and_then(|wish| rules.parse_item(wish).ok());
            let condition = row.needs.as_ref().map(|it| rules.label_with(Label::Given, &[it]));
            Ok(Self {
                id,
                title: format!(
                    "{}{}",
                    if row.nested { "…" } else { "" },
                    exhibit.scene_title.as_deref().or(row.label.as_deref()).unwrap_or_default()
                ),
                caption: consequences.get(&row.id).cloned().unwrap_or_default(),
                detail: rules.label_with(
                    Label::SceneChance,
                    &[&fraction_and_percent(row.chance.as_ref()), &condition.unwrap_or_default()],
                ),
                actions: vec![PlayerAction::Control(Control::ForceInSituation(
                    exhibit.verb,
                    row.id,
                ))],
                answer: PlayerAction::Answer(wish.map_or(Answer::No, Answer::Wish)),
                tone: row.tone,
                row: Some(row),
                chapter: exhibit.title.clone().unwrap_or_else(|| capitalised(exhibit.id.as_str())),
                gamble: Some(Gamble::new(exhibit.verb).amended(situation)),
                demo: None,
                level: exhibit.level.unwrap_or(EngineLevel::Gallery.id()),
                situation: situation.clone(),
            })
        };
        let shown = |row: &&OddsRow| {
            row.is_listed && (exhibit.only.is_empty() || exhibit.only.contains(&row.id))
        };
        let mut rows = plain.rows.iter().filter(shown);
        let mut scenes: Vec<_> = rows.by_ref().take(MAX_SCENES_OF_AN_EXHIBIT).map(scene).collect();
        scenes.extend(rows.next().map(|first_left| {
            let limit = format!("an exhibit has at most {MAX_SCENES_OF_AN_EXHIBIT} scenes");
            Err(Fault::warning(format!(
                "`{}/{}` and the rows after it have no scenes",
                exhibit.id, first_left.id
            ))
            .help(limit))
        }));
        scenes
    }

    fn of_demo(rules: &Rules, demo: &DemoDef) -> Self {
        let intrinsic = &rules.intrinsics[Id::new(demo.id.as_str())];
        let answer =
            demo.form.map(Answer::Form).or(demo.square.map(|at| Answer::Square(at.into())));
        Self {
            id: format!("intrinsic/{}", demo.id),
            title: intrinsic.name.clone(),
            caption: demo.caption.clone(),
            detail: intrinsic.about.clone().unwrap_or_default(),
            row: None,
            actions: (0..demo.acts.len())
                .map(|nth| PlayerAction::Control(Control::PlayDemoStep(demo.id, nth)))
                .collect(),
            answer: PlayerAction::Answer(answer.unwrap_or(Answer::No)),
            tone: intrinsic.tone,
            chapter: rules.label(Label::IntrinsicsTitle).to_owned(),
            gamble: demo.acts.iter().find_map(|act| match act {
                DemoStep::Use(verb, item) => Some(Gamble::on(*verb, rules.parse_item(item).ok()?)),
                _ => None,
            }),
            demo: Some(demo.id),
            level: demo.level,
            situation: Situation::parse(rules, &demo.situation).unwrap_or_default(),
        }
    }

    /// The game in which the scene plays. A demo gets the first seed, from `seed` on, with which it succeeds.
    pub fn game(&self, rules: &Arc<Rules>, seed: u64) -> NewGame {
        self.seeded(
            self.demo.and_then(|_| self.rehearse(rules, seed)).map_or(seed, |(seed, _)| seed),
        )
    }

    fn seeded(&self, seed: u64) -> NewGame {
        NewGame::on(self.level, seed).with(self.situation.clone())
    }

    /// The id of the animation that represents the scene. For an outcome, that is the first with a `peak` to be shown
    /// once the outcome has come up.
    pub fn main_animation(&self, rules: &Arc<Rules>) -> Option<&'static str> {
        self.rehearse(rules, 1).map(|(_, animation)| animation.as_str())
    }

    /// All that happens in the scene, and its main animation, if it has one.
    pub(crate) fn events(&self, rules: &Arc<Rules>) -> (Vec<GameEvent>, Option<Id<AnimationDef>>) {
        let events = self.play(&mut headless_world(rules.clone()), self.game(rules, 1));
        let main = self.main_animation_in(rules, &events);
        (events, main)
    }

    fn play(&self, world: &mut World, game: NewGame) -> Vec<GameEvent> {
        game.apply(world);
        let rules = world.resource::<Rulebook>().clone();
        for action in self
            .actions
            .iter()
            .flat_map(|action| [action, &self.answer])
            .take_while(|_| rules.has_work_left())
        {
            take_action(world, action.clone());
            // The agenda charges only for a long action, so that play stays quick. Such a one counts twice.
            rules.spend(world.resource::<WorkDone>().0);
        }
        world.resource_mut::<Messages<GameEvent>>().drain().collect()
    }

    /// Plays the scene with no window until a seed produces its main animation. Returns that seed and animation.
    fn rehearse(&self, rules: &Arc<Rules>, first_seed: u64) -> Option<(u64, Id<AnimationDef>)> {
        let mut world = headless_world(rules.clone());
        let tries = if self.demo.is_some() { MAX_REHEARSALS } else { 1 };
        let demo = self.demo.map(|id| &rules.demos[id]);
        let says = |event: &GameEvent| matches!(event, GameEvent::Said(text, _) if demo.is_none_or(|it| text.contains(&it.says)));
        let mut all_but_the_words = Vec::new();
        for seed in
            (0..tries).map(|nth| first_seed.wrapping_add(nth)).take_while(|_| rules.has_work_left())
        {
            rules.spend(WORK_PER_GAME);
            let events = self.play(&mut world, self.seeded(seed));
            let found = self.main_animation_in(rules, &events).map(|animation| (seed, animation));
            if found.is_some() && (demo.is_none() || events.iter().any(says)) {
                return found;
            }
            all_but_the_words.extend(found.filter(|_| demo.is_some_and(|it| it.may_be_reworded)));
            if all_but_the_words.len() == MAX_REHEARSALS_FOR_WORDS
                || events.iter().any(|event| matches!(event, GameEvent::Faulted(_)))
            {
                break;
            }
        }
        all_but_the_words.first().copied()
    }

    fn main_animation_in(&self, rules: &Rules, events: &[GameEvent]) -> Option<Id<AnimationDef>> {
        let animation = |event: &GameEvent| {
            if let GameEvent::Animated(it) = event { Some(it.id) } else { None }
        };
        let Some(demo) = self.demo.map(|id| &rules.demos[id]) else {
            let outcome = GameEvent::Outcome(self.row.as_ref()?.id);
            let after = events.iter().skip_while(|event| **event != outcome);
            return after
                .filter_map(animation)
                .find(|&animation| rules.animations[animation].peak.is_some());
        };
        let is_held = |event: &GameEvent| matches!(event, GameEvent::Perceived(known) if known.hero.has(demo.id.as_str()));
        let gain = rules.intrinsics[Id::new(demo.id.as_str())].gain_effect;
        let gain = gain.unwrap_or(EngineAnimation::IntrinsicGained.id());
        let gained =
            events.iter().position(|event| is_held(event) || animation(event) == Some(gain))?;
        let died = events.iter().any(|event| matches!(event, GameEvent::Died(_)));
        let first_shown = events.iter().position(|event| animation(event) == Some(demo.shows))?;
        (first_shown >= gained && events.iter().any(is_held) && !died).then_some(demo.shows)
    }
}

/// An exhibit's odds in one situation, and what each outcome does there.
struct Weighed {
    situation: Situation,
    rows: Vec<OddsRow>,
    consequences: BTreeMap<Id<Outcome>, String>,
}

/// For a `row`, the situation takes in its example, and any answers that it needs.
fn weigh(
    rules: &Arc<Rules>,
    exhibit: &ExhibitDef,
    row: Option<&OddsRow>,
) -> Result<Weighed, Fault> {
    let unfit = |cause: &str| {
        warning(rules, exhibit.id, format!("the exhibit `{}` cannot be shown: {cause}", exhibit.id))
    };
    rules.spend(WORK_PER_GAME);
    if !rules.has_work_left() {
        return Err(unfit("the rules take too long to weigh"));
    }
    let example = row.into_iter().flat_map(|row| &row.example);
    let refused = |error: BadInput| unfit(&error.to_string());
    let mut own =
        Situation::parse(rules, exhibit.situation.iter().chain(example)).map_err(refused)?;
    let mut whole = Situation::parse(
        rules,
        &rules.levels[exhibit.level.unwrap_or(EngineLevel::Gallery.id())].situation,
    )
    .map_err(refused)?;
    whole.0.extend(own.0.iter().cloned());
    let trial = |whole: &Situation| {
        Trial::new(rules.clone(), exhibit.verb, whole.clone(), 0).map_err(refused)
    };
    if let Some(row) = row.filter(|_| rules.usage().asks) {
        let replies =
            Vec::from_iter(trial(&whole)?.replies_to_reach(row.id).into_iter().map(Setting::from));
        own.0.extend(replies.clone());
        whole.0.extend(replies);
    }
    let odds = trial(&whole)?.explained_odds();
    let (odds, consequences) = odds.map_err(|fault| unfit(fault.message()))?;
    Ok(Weighed { situation: own, rows: odds.rows, consequences })
}

fn warning<T: Kind>(rules: &Rules, about: Id<T>, message: String) -> Fault {
    rules.placed(Fault::warning(message), (T::KIND, about.as_str()))
}
