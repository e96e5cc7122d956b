//! Finds the steps of a script that grant an intrinsic, and says what sets that script off.

use crate::rules::{
    Id, Item, Rules, Setting, Verb,
    defs::{
        Hook, IntrinsicDef, IntrinsicDuration, Label, Outcome, Row, SpriteDef, Step, Trigger,
        Visit, Walk,
    },
    script_id::ScriptId,
    text::{capitalised, with_article},
};

/// The most steps searched in one script. It bounds the work when rules run each other many times over.
const MAX_STEPS: usize = 10_000;

/// The action or event that starts a script, such as "Sit on a throne".
pub(super) struct GrantSource {
    pub how: String,
    pub icon: Option<Id<SpriteDef>>,
    /// `None` for something that is done to the hero, such as a monster's attack.
    pub verb: Option<Verb>,
    pub setting: Option<Setting>,
}

impl GrantSource {
    pub(super) fn of(rules: &Rules, script: ScriptId) -> Option<Self> {
        let grant_source = |how, icon, trigger: Trigger, setting| Self {
            how,
            icon: Some(icon),
            verb: trigger.verb(),
            setting,
        };
        let doing = |verb, thing: &str| {
            rules.label_with(Label::WayDo, &[&capitalised(rules.name_of(verb)), &thing])
        };
        Some(match script {
            ScriptId::Item(id, verb) => {
                let def = &rules.items[id];
                let how = rules.label_with(
                    Label::WayUse,
                    &[
                        &capitalised(verb.verb().map_or(verb.spelling(), |it| rules.name_of(it))),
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
                let thing = with_article(&def.name);
                let own_verb = verb.verb().filter(|_| how == Label::WayStep);
                grant_source(
                    own_verb.map_or_else(
                        || rules.label_with(how, &[&thing]),
                        |verb| doing(verb, &thing),
                    ),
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
            ScriptId::Monster(id, trigger @ Trigger::Verb(verb)) => {
                let def = &rules.monsters[id];
                grant_source(
                    doing(verb, &def.indefinite()),
                    def.sprite,
                    trigger,
                    Some(Setting::Monster(id)),
                )
            }
            ScriptId::Terrain(id, Trigger::Verb(verb)) => Self {
                how: doing(verb, &with_article(&rules.terrains[id].name)),
                icon: None,
                verb: Some(verb),
                setting: Some(Setting::Terrain(id)),
            },
            ScriptId::Monster(id, _) | ScriptId::Attack(id, _) => {
                let def = &rules.monsters[id];
                let how = match script.trigger() {
                    _ if matches!(script, ScriptId::Attack(..)) => Label::WayBeHit,
                    Some(Trigger::Hook(Hook::Arrive | Hook::Turn)) => Label::WayMeet,
                    _ => Label::WayStrike,
                };
                grant_source(
                    rules.label_with(how, &[&def.indefinite()]),
                    def.sprite,
                    Hook::Struck.into(),
                    None,
                )
            }
            ScriptId::Rule(id) if Some(id) == rules.fallback(Verb::Pray.into()) => Self {
                how: capitalised(rules.name_of(Verb::Pray)),
                icon: None,
                verb: Some(Verb::Pray),
                setting: None,
            },
            _ => return None,
        })
    }
}

/// The conditions for reaching a step, gathered from the table rows that enclose it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct RowConditions {
    pub needs: Option<String>,
    pub example: Vec<String>,
    /// The innermost labelled outcome, if any, of each step that is reached under these conditions.
    pub outcomes: Vec<Option<Id<Outcome>>>,
}

impl RowConditions {
    /// `rows` lead to the step, the outermost first.
    fn through(rows: &[&Row]) -> Self {
        Self {
            needs: rows.iter().rev().find_map(|row| row.needs.clone()),
            example: rows.iter().flat_map(|row| row.example.clone()).collect(),
            outcomes: vec![rows.iter().rfind(|row| row.label.is_some()).map(|row| row.id)],
        }
    }
}

/// Each step of `script` that grants `intrinsic`: for how long, and what it takes to reach it.
pub(super) fn find_grants(
    rules: &Rules,
    script: ScriptId,
    intrinsic: Id<IntrinsicDef>,
) -> Vec<(IntrinsicDuration, RowConditions)> {
    let absorbs =
        matches!(script, ScriptId::Item(id, _) if rules.items[id].worn.contains(&intrinsic));
    let (mut walk, mut found) = (Walk::new(script.steps(rules)), Vec::<(_, RowConditions)>::new());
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
        let new = RowConditions::through(walk.within());
        // Steps that need the same are one way to the player.
        match found.iter_mut().find(|(other, old)| *other == lasts && old.needs == new.needs) {
            Some((_, old)) if old.outcomes.contains(&new.outcomes[0]) => {}
            Some((_, old)) => old.outcomes.extend(new.outcomes),
            None => found.push((lasts, new)),
        }
    }
    found
}
