//! Lists every way to gain an intrinsic. The ways are read from the rules, and a `Trial` gives their odds.

use std::sync::Arc;

use super::trial::Trial;
use crate::rules::{
    Id, Item, Rules, Setting, Situation, Verb,
    defs::{
        EngineRule, Hook, IntrinsicDef, IntrinsicDuration, Label, Outcome, Row, SpriteDef, Step,
        Trigger, Visit, Walk,
    },
    odds::Chance,
    script_id::ScriptId,
    text::{capitalised, with_article},
};

/// The most steps searched in one script. It bounds the work when rules run each other many times over.
const MAX_STEPS: usize = 10_000;

/// One way to gain an intrinsic.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct IntrinsicWay {
    /// Such as "Eat a yeti corpse".
    pub how: String,
    /// Any further condition, in words.
    pub needs: Option<String>,
    pub lasts: IntrinsicDuration,
    /// The chance at each try, or `None` if that cannot be calculated.
    pub chance: Option<Chance>,
    pub(crate) icon: Option<Id<SpriteDef>>,
}

impl IntrinsicWay {
    /// Every way to gain `intrinsic`.
    pub(crate) fn all(rules: &Arc<Rules>, intrinsic: Id<IntrinsicDef>) -> Vec<Self> {
        let mut ways: Vec<_> =
            ScriptId::all(rules).flat_map(|script| rolled(rules, script, intrinsic)).collect();
        ways.dedup();
        for def in rules.items.values() {
            let on = if def.is_weapon() { Label::WayWield } else { Label::WayWear };
            let lists = [
                (on, &def.worn),
                (Label::WayCarry, &def.carried),
                (Label::WayInvoke, &def.invoked),
            ]
            .into_iter();
            ways.extend(lists.filter(|(_, list)| list.contains(&intrinsic)).map(|(label, _)| {
                Self::certain(
                    rules.label_with(label, &[&def.indefinite()]),
                    IntrinsicDuration::Controlled,
                    def.sprite,
                )
            }));
        }
        for role in rules.roles.values() {
            ways.extend(role.intrinsics.get(&intrinsic).map(|&level| {
                let name = with_article(&role.name);
                let how = if level > 1 {
                    rules.label_with(Label::WayReach, &[&level, &name])
                } else {
                    rules.label_with(Label::WayBegin, &[&name])
                };
                Self::certain(how, IntrinsicDuration::Permanent, role.sprite)
            }));
        }
        ways
    }

    fn certain(how: String, lasts: IntrinsicDuration, icon: Id<SpriteDef>) -> Self {
        Self {
            how,
            needs: None,
            lasts,
            chance: Some(Chance::from_integer(1.into())),
            icon: Some(icon),
        }
    }
}

/// The ways in which `script` grants `intrinsic`, each with its odds in the `example` situation of its rows.
fn rolled(rules: &Arc<Rules>, script: ScriptId, intrinsic: Id<IntrinsicDef>) -> Vec<IntrinsicWay> {
    let Some(grant_source) = GrantSource::of(rules, script) else { return Vec::new() };
    let weigh = |(lasts, conditions): (IntrinsicDuration, RowConditions)| {
        let mut situation = Situation(grant_source.setting.iter().cloned().collect());
        for setting in Situation::parse(rules, &conditions.example).ok()?.0 {
            // An example names a state, such as "blessed", on whatever item its row was written for.
            situation.0.push(match (setting, &grant_source.setting) {
                (Setting::Item(item), Some(Setting::Item(own))) => {
                    Setting::Item(item.with(|it| it.kind = own.kind))
                }
                (setting, _) => setting,
            });
        }
        let mut trial =
            Trial::new(rules.clone(), grant_source.verb.unwrap_or(Verb::Quaff), situation, 0)
                .ok()?;
        let odds =
            if grant_source.verb.is_some() { trial.odds() } else { trial.odds_of(script) }.ok();
        let chance = conditions
            .outcome
            .into_iter()
            .chain([lasts.outcome(intrinsic)])
            .map(|id| odds.as_ref()?.chance(id.as_str()))
            .min()?;
        let way = IntrinsicWay {
            how: grant_source.how.clone(),
            needs: conditions.needs,
            lasts,
            chance,
            icon: grant_source.icon,
        };
        (way.chance != Some(Chance::default())).then_some(way)
    };
    find_grants(rules, script, intrinsic).into_iter().filter_map(weigh).collect()
}

/// The action or event that starts a script, such as "Sit on a throne".
struct GrantSource {
    how: String,
    icon: Option<Id<SpriteDef>>,
    /// `None` for something that is done to the hero, such as a monster's attack.
    verb: Option<Verb>,
    setting: Option<Setting>,
}

impl GrantSource {
    fn of(rules: &Rules, script: ScriptId) -> Option<Self> {
        let grant_source = |how, icon, trigger: Trigger, setting| Self {
            how,
            icon: Some(icon),
            verb: trigger.verb(),
            setting,
        };
        Some(match script {
            ScriptId::Item(id, verb) => {
                let def = &rules.items[id];
                let how = rules.label_with(
                    Label::WayUse,
                    &[
                        &capitalised(verb.verb().map_or(verb.name(), |it| rules.label(it))),
                        &def.indefinite(),
                    ],
                );
                grant_source(how, def.sprite, verb, Some(Setting::Item(Item::plain(def))))
            }
            ScriptId::Feature(id, verb) => {
                let def = &rules.features[id];
                let how = match verb.verb() {
                    Some(Verb::Quaff) => Label::WayQuaff,
                    Some(Verb::Sit) => Label::WaySit,
                    Some(Verb::Dip) => Label::WayDip,
                    _ => Label::WayStep,
                };
                grant_source(
                    rules.label_with(how, &[&with_article(&def.name)]),
                    def.sprite,
                    verb,
                    Some(Setting::Feature(id)),
                )
            }
            ScriptId::Monster(id, donate @ Trigger::Verb(Verb::Donate)) => {
                let def = &rules.monsters[id];
                grant_source(
                    rules.label_with(Label::WayDonate, &[&def.indefinite()]),
                    def.sprite,
                    donate,
                    None,
                )
            }
            ScriptId::Monster(id, _) | ScriptId::Attack(id, _) => {
                let def = &rules.monsters[id];
                let how = if let ScriptId::Attack(..) = script {
                    Label::WayBeHit
                } else {
                    Label::WayStrike
                };
                grant_source(
                    rules.label_with(how, &[&def.indefinite()]),
                    def.sprite,
                    Hook::Struck.into(),
                    None,
                )
            }
            ScriptId::Rule(id) if id == EngineRule::HeroPrays.id() => Self {
                how: rules.label(Label::Pray).to_owned(),
                icon: None,
                verb: Some(Verb::Pray),
                setting: None,
            },
            ScriptId::Rule(_) | ScriptId::Intrinsic(..) => return None,
        })
    }
}

/// The conditions for reaching a step, gathered from the table rows that enclose it.
#[derive(Debug, Clone, Default, PartialEq)]
struct RowConditions {
    needs: Option<String>,
    example: Vec<String>,
    /// The innermost labelled outcome. Another row that grants the same intrinsic counts as another way.
    outcome: Option<Id<Outcome>>,
}

impl RowConditions {
    /// `rows` lead to the step, the outermost first.
    fn through(rows: &[&Row]) -> Self {
        Self {
            needs: rows.iter().rev().find_map(|row| row.needs.clone()),
            example: rows.iter().flat_map(|row| row.example.clone()).collect(),
            outcome: rows.iter().rfind(|row| row.label.is_some()).map(|row| row.id),
        }
    }
}

/// Each step of `script` that grants `intrinsic`: for how long, and what it takes to reach it.
fn find_grants(
    rules: &Rules,
    script: ScriptId,
    intrinsic: Id<IntrinsicDef>,
) -> Vec<(IntrinsicDuration, RowConditions)> {
    let absorbs =
        matches!(script, ScriptId::Item(id, _) if rules.items[id].worn.contains(&intrinsic));
    let (mut walk, mut found) = (Walk::new(script.steps(rules)), Vec::new());
    for _ in 0..MAX_STEPS {
        let lasts = match walk.next() {
            None => break,
            Some(Visit::Step(Step::Grant(id) | Step::Bestow(id, _))) if *id == intrinsic => {
                IntrinsicDuration::Permanent
            }
            Some(Visit::Step(Step::Absorb(_))) if absorbs => IntrinsicDuration::Permanent,
            Some(Visit::Step(Step::GrantFor(id, _))) if *id == intrinsic => {
                IntrinsicDuration::Temporary
            }
            Some(Visit::Step(Step::Run(id))) => {
                walk.enter(&rules.rules[*id].then);
                continue;
            }
            Some(_) => continue,
        };
        let grant = (lasts, RowConditions::through(walk.within()));
        if !found.contains(&grant) {
            found.push(grant);
        }
    }
    found
}
