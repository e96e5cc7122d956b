//! Lists every way to gain an intrinsic. The ways are read from the rules, and a `Trial` gives their odds.

use std::{cmp::Reverse, sync::Arc};

use super::{
    intrinsic_grants::{GrantSource, RowConditions, find_grants},
    trial::Trial,
};
use crate::rules::{
    Id, Item, Rules, Setting, Situation, Stat, Tone, Verb,
    defs::{IntrinsicDef, IntrinsicDuration, Label, Outcome, SpriteDef},
    odds::{Chance, Odds, approximate, percent_text},
    script_id::ScriptId,
    text::with_article,
};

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
    pub icon: Option<Id<SpriteDef>>,
    /// What may go wrong on the same try, the likeliest first.
    pub risks: Vec<WayRisk>,
    /// The verb that tries it, if any, and what that takes.
    pub attempt: (Option<Verb>, Situation),
}

/// A bad outcome that can come with a way to gain an intrinsic.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct WayRisk {
    pub id: Id<Outcome>,
    pub name: String,
    /// `None` if it cannot be weighed, as for the blows of a fight.
    pub chance: Option<Chance>,
}

impl IntrinsicWay {
    /// Every way to gain `intrinsic`, the best first: the likeliest, then the longest lasting, then the safest.
    pub(crate) fn all(rules: &Arc<Rules>, intrinsic: Id<IntrinsicDef>) -> Vec<Self> {
        let mut ways: Vec<_> =
            ScriptId::all(rules).flat_map(|script| rolled(rules, script, intrinsic)).collect();
        // Two features may differ only in what they have left to give.
        ways.dedup_by_key(|it| (it.written(rules), it.lasts, it.chance.clone()));
        for def in rules.items.values() {
            let on = if def.is_weapon() { Label::WayWield } else { Label::WayWear };
            let lists = [
                (on, &def.worn, Some(Verb::Equip)),
                (Label::WayCarry, &def.carried, None),
                (Label::WayInvoke, &def.invoked, Some(Verb::Invoke)),
            ]
            .into_iter();
            ways.extend(lists.filter(|(_, list, _)| list.contains(&intrinsic)).map(
                |(label, _, verb)| {
                    Self::certain(
                        rules.label_with(label, &[&def.indefinite()]),
                        IntrinsicDuration::Controlled,
                        def.sprite,
                        (verb, Situation(vec![Setting::Item(Item::plain(def))])),
                    )
                },
            ));
        }
        for role in rules.roles.values() {
            ways.extend(role.intrinsics.get(&intrinsic).map(|&level| {
                let name = with_article(&role.name);
                let how = if level > 1 {
                    rules.label_with(Label::WayReach, &[&level, &name])
                } else {
                    rules.label_with(Label::WayBegin, &[&name])
                };
                let reached = (level > 1).then_some(Setting::Stat(Stat::Xl, level));
                let settings = [Setting::Role(role.id)].into_iter().chain(reached).collect();
                Self::certain(
                    how,
                    IntrinsicDuration::Permanent,
                    role.sprite,
                    (None, Situation(settings)),
                )
            }));
        }
        ways.sort_by_cached_key(Self::rank);
        ways
    }

    /// Lower is better. A role cannot be chosen in play, so it comes after all else that is as sure.
    fn rank(&self) -> impl Ord + use<> {
        use IntrinsicDuration::*;
        let is_a_role = self.attempt.1.role().is_some() && self.attempt.0.is_none();
        let lasts = [Permanent, Controlled, Temporary].iter().position(|it| *it == self.lasts);
        let worst = self.risks.first().map(|it| it.chance.clone());
        (Reverse(self.chance.clone()), is_a_role, lasts, worst, self.needs.is_some())
    }

    /// The way in words, with its condition.
    pub(crate) fn written(&self, rules: &Rules) -> String {
        let needs = self.needs.as_ref().map(|needs| rules.label_with(Label::Given, &[&needs]));
        format!("{}{}", self.how, needs.unwrap_or_default())
    }

    /// The likeliest risks in words, or nothing if there are none.
    pub(crate) fn written_risks(&self, rules: &Rules) -> String {
        const MOST: usize = 3;
        let named = self.risks.iter().take(MOST).map(|risk| match &risk.chance {
            Some(chance) => format!("{} {}", risk.name, percent_text(approximate(chance))),
            None => risk.name.clone(),
        });
        let left = self.risks.len().saturating_sub(MOST);
        let more = (left > 0).then(|| rules.label_with(Label::MoreRisks, &[&left]));
        named.chain(more).collect::<Vec<_>>().join(" · ")
    }

    fn certain(
        how: String,
        lasts: IntrinsicDuration,
        icon: Id<SpriteDef>,
        attempt: (Option<Verb>, Situation),
    ) -> Self {
        Self {
            risks: Vec::new(),
            attempt,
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
        let mut trial = Trial::new(
            rules.clone(),
            grant_source.verb.unwrap_or(Verb::Quaff),
            situation.clone(),
            0,
        )
        .ok()?;
        let odds =
            if grant_source.verb.is_some() { trial.odds() } else { trial.odds_of(script) }.ok();
        let (gain, chance_of) =
            (lasts.outcome(intrinsic), |id: Id<Outcome>| odds.as_ref()?.chance(id.as_str()));
        let of_its_rows = conditions.outcomes.iter().map(|id| chance_of(id.unwrap_or(gain))).sum();
        let chance = chance_of(gain).min(of_its_rows);
        let sought = [conditions.outcomes, vec![Some(gain)]].concat();
        let mut risks: Vec<_> =
            odds.iter().flat_map(|odds| risks_in(rules, odds, &sought)).collect();
        if let ScriptId::Monster(kind, _) | ScriptId::Attack(kind, _) = script {
            situation.0.push(Setting::Monster(kind));
            let name = rules.label(Label::RiskAFight).to_owned();
            let fight = WayRisk { id: Id::new("fight"), name, chance: None };
            risks.extend(grant_source.verb.is_none().then_some(fight));
        }
        let way = IntrinsicWay {
            risks,
            attempt: (grant_source.verb, situation),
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

/// The bad outcomes in `odds`, but for those `sought`.
fn risks_in(rules: &Rules, odds: &Odds, sought: &[Option<Id<Outcome>>]) -> Vec<WayRisk> {
    let bad = odds.possible().filter(|row| row.shown_tone(rules) == Tone::Bad && !row.restates);
    let mut risks: Vec<_> = bad
        .filter(|row| !sought.contains(&Some(row.id)))
        .map(|row| WayRisk { id: row.id, name: row.name(rules), chance: row.chance.clone() })
        .collect();
    risks.sort_by_key(|risk| Reverse(risk.chance.clone()));
    risks
}
