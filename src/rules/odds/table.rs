//! The odds of an action, as a table of its outcomes.

use std::{collections::BTreeSet, sync::LazyLock};

use num_traits::Zero;

use super::{
    cause::Cause,
    chance::{Chance, percent_or_question_mark},
};
use crate::rules::{
    defs::{IntrinsicDuration, Label, Outcome, Step, Tone, Visit, Walk},
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
};

/// The exact odds of one action: a table with a row for each outcome.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// Every outcome that the rule lists, in its order, even those that cannot happen now.
    pub rows: Vec<OddsRow>,
    /// The chance that the action is refused, and one reason for it, if it can be.
    pub refusal: Option<(Chance, String)>,
    /// Why some rows have no chance given, if any have none.
    pub doubt: Option<&'static str>,
    /// Whether the action can go more than one way, even if no row tells them apart.
    pub forks: bool,
    /// How long the action goes on, if it is repeated.
    pub repetition: Option<Repetition>,
    /// What happens when no row of the main table comes up, with its chance. These make the table add up to 1.
    pub(crate) rest: Vec<(Rest, Chance)>,
    /// Whether two rows of the main table can come up at once, so that it adds up to more.
    pub(crate) overlaps: bool,
    /// Whatever bends any row, in the order in which they do.
    pub(crate) causes: Vec<Cause>,
    /// A question that the query left open, and the answer that was taken.
    pub(crate) assumed: Option<(String, String)>,
}

/// Why no row of an action's main table came up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rest {
    /// This outcome, which is listed apart, ended the action first.
    EndedBy(Id<Outcome>),
    Refused,
    /// The dice took a path that has no label.
    Nothing,
}

/// One outcome and its chance.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct OddsRow {
    /// The outcome.
    pub id: Id<Outcome>,
    /// The name shown to the player. The gain of an intrinsic has none, and is named after that.
    pub label: Option<String>,
    /// Its chance, unless that cannot be weighed. Nothing is counted after the hero's death.
    pub chance: Option<Chance>,
    /// Whatever bends this row.
    pub(crate) causes: Vec<Cause>,
    /// The outcome in whose place this comes up, if a bend has given that other steps.
    pub(crate) replaces: Option<Id<Outcome>>,
    /// Its chance with no row bent, if that differs.
    pub unbent: Option<Chance>,
    /// Whether the outcome is good or bad news.
    pub tone: Tone,
    /// Whether the hero, as they are now, can die of an action in which it comes up.
    pub deadly: bool,
    /// Whether the outcome happens only as part of a row above it.
    pub nested: bool,
    /// Whether the row is listed apart from the main table, as a fountain's drying up is.
    pub aside: bool,
    /// What it takes to reach this outcome, in words.
    pub needs: Option<String>,
    /// The settings of an example situation in which this outcome can happen.
    pub(crate) example: Vec<String>,
    /// Whether the rule has a row for this outcome. Deaths and gains of intrinsics are recorded without one.
    pub(crate) is_listed: bool,
    /// Whether it is a gain that only repeats the labelled row that it comes from.
    pub(crate) restates: bool,
}

impl OddsRow {
    /// The outcome that is recorded when the hero dies of an action.
    pub(crate) fn death() -> Id<Outcome> {
        static DEATH: LazyLock<Id<Outcome>> = LazyLock::new(|| Id::new("death"));
        *DEATH
    }

    /// Whether the outcome can happen. One whose chance cannot be weighed counts as possible.
    pub fn is_possible(&self) -> bool {
        !self.chance.as_ref().is_some_and(Chance::is_zero)
    }

    /// The row's label, or for a gain the intrinsic's name and how long it lasts.
    pub(crate) fn name(&self, rules: &Rules) -> String {
        let Some((id, lasting)) = IntrinsicDuration::of(self.id) else {
            return self.label.clone().unwrap_or_default();
        };
        let name = &rules.intrinsics[id].name;
        match lasting {
            IntrinsicDuration::Permanent => name.clone(),
            IntrinsicDuration::Temporary => rules.label_with(Label::ForAWhile, &[name]),
            IntrinsicDuration::Controlled => rules.label_with(Label::WhileInUse, &[name]),
        }
    }

    /// The row's tone, or for a gain the intrinsic's.
    pub(crate) fn shown_tone(&self, rules: &Rules) -> Tone {
        IntrinsicDuration::of(self.id).map_or(self.tone, |(id, _)| rules.intrinsics[id].tone)
    }

    pub(crate) fn unlisted(id: Id<Outcome>) -> Self {
        let is_death = id == Self::death();
        Self {
            id,
            label: is_death.then(|| "Death".to_owned()),
            chance: Some(Chance::zero()),
            tone: if is_death { Tone::Bad } else { Tone::Neutral },
            causes: Vec::new(),
            replaces: None,
            unbent: None,
            deadly: false,
            nested: false,
            aside: true,
            needs: None,
            example: Vec::new(),
            is_listed: false,
            restates: false,
        }
    }
}

impl Odds {
    /// The chance of the outcome called `id`, unless that cannot be weighed.
    pub fn chance(&self, id: &str) -> Option<Chance> {
        let row = self.rows.iter().find(|row| row.id.as_str() == id);
        row.map_or(Some(Chance::zero()), |row| row.chance.clone())
    }

    /// The rows that can happen.
    pub fn possible(&self) -> impl Iterator<Item = &OddsRow> {
        self.rows.iter().filter(|row| row.is_possible())
    }

    pub(crate) fn row(&self, id: Id<Outcome>) -> Option<&OddsRow> {
        self.rows.iter().find(|row| row.id == id)
    }

    /// A test of whether a row is in the main table, and not apart from it.
    /// If no row of that can come up, as for a corpse that only gives an intrinsic, the others take its place.
    pub(crate) fn is_in_the_main_table(&self) -> impl Fn(&OddsRow) -> bool + use<> {
        let has_a_table = self.possible().any(|row| !row.aside);
        move |row| !row.aside || !has_a_table && !row.restates && row.id != OddsRow::death()
    }

    pub(crate) fn name_of_rest(&self, rules: &Rules, rest: Rest) -> String {
        match rest {
            Rest::EndedBy(id) => {
                let name = self.row(id).map(|row| row.name(rules)).unwrap_or_default();
                rules.label_with(Label::RestEndedBy, &[&name])
            }
            Rest::Refused => rules.label(Label::RestRefused).to_owned(),
            Rest::Nothing => rules.label(Label::RestNothing).to_owned(),
        }
    }

    /// The odds of an action that cannot even be tried.
    pub(crate) fn refused(why: String) -> Self {
        Self { refusal: Some((Chance::from_integer(1.into()), why)), ..Self::default() }
    }

    /// Whether every try is refused.
    pub(crate) fn is_refused(&self) -> bool {
        self.refusal.as_ref().is_some_and(|(chance, _)| chance.is_integer())
    }

    /// Notes to show with the table, such as why the action is refused. `shows_rows` is whether any row is shown.
    pub(crate) fn notes(&self, rules: &Rules, shows_rows: bool) -> Vec<String> {
        let refusal = self.refusal.iter().map(|(chance, why)| match self.is_refused() {
            true => why.clone(),
            false => rules
                .label_with(Label::MayBeRefused, &[&percent_or_question_mark(Some(chance)), why]),
        });
        let doubt = self.doubt.map(|why| rules.label_with(Label::RowsInDoubt, &[&why]));
        let overlap = self.overlaps.then(|| rules.label(Label::RowsOverlap).to_owned());
        let mut notes: Vec<_> = refusal.chain(doubt).chain(overlap).collect();
        let shows_only_death = self.possible().all(|row| row.id == OddsRow::death());
        if notes.is_empty() && (!shows_rows || self.forks && shows_only_death) {
            let note = if self.forks { Label::NoRowIsLabelled } else { Label::NothingToChance };
            notes.push(rules.label(note).to_owned());
        }
        notes.extend(
            self.assumed.iter().map(|(question, answer)| {
                rules.label_with(Label::AnswerAssumed, &[question, answer])
            }),
        );
        notes
    }

    pub(super) fn row_mut(&mut self, id: Id<Outcome>) -> &mut OddsRow {
        let index = self.rows.iter().position(|row| row.id == id).unwrap_or_else(|| {
            self.rows.push(OddsRow::unlisted(id));
            self.rows.len() - 1
        });
        &mut self.rows[index]
    }

    /// Adds the outcomes that `script` lists, each at zero.
    pub(super) fn list(&mut self, rules: &Rules, script: ScriptId) {
        let (mut walk, mut followed) = (Walk::new(script.steps(rules)), BTreeSet::new());
        while let Some(visit) = walk.next() {
            match visit {
                Visit::Step(Step::Run(id)) if followed.insert(*id) => {
                    walk.enter(&rules.rules[*id].then)
                }
                Visit::Row(row) if row.label.is_some() && !self.row_mut(row.id).is_listed => {
                    let listed = self.row_mut(row.id);
                    (listed.label, listed.needs) = (row.label.clone(), row.needs.clone());
                    (listed.tone, listed.aside, listed.is_listed) = (row.tone, row.aside, true);
                    let rows = walk.within().iter().chain([&row]);
                    listed.example = rows.flat_map(|it| it.example.clone()).collect();
                    listed.nested = walk.within().iter().any(|outer| outer.label.is_some());
                }
                _ => {}
            }
        }
    }
}

/// How long a repeated action goes on.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Repetition {
    /// The expected number of tries, unless it may go on for ever.
    pub tries: Option<Chance>,
    /// The chance that it goes on for ever.
    pub endless: Chance,
    /// The chance that it ends because the feature or an item is gone.
    pub used_up: Chance,
    /// The outcome that ends it, if it goes on from one fountain to the next until that comes.
    pub goal: Option<Id<Outcome>>,
    /// With a goal, the expected number of fountains tried, unless it may go on for ever.
    pub fountains: Option<Chance>,
    /// What those are called, if they are features of another kind.
    pub(crate) feature_name: String,
}
