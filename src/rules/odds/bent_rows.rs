//! What a table of odds says of bends: which rows they change, what causes each, and what the chances were.

use num_traits::Zero;

use super::{
    cause::Cause,
    chance::Chance,
    table::{Odds, OddsRow},
};
use crate::rules::{
    defs::{Bending, Label},
    eval::BentRow,
    rule_set::Rules,
    script_id::ScriptId,
};

impl OddsRow {
    /// What bends the row, and what its chance was, in words. A row also changes when others in its table are bent.
    pub(crate) fn bent_by(
        &self,
        rules: &Rules,
        written: impl Fn(&Chance) -> String,
    ) -> Option<String> {
        let causes = Some(Cause::names(&self.causes).join(", ")).filter(|it| !it.is_empty());
        match (causes, self.unbent.as_ref().map(written)) {
            (Some(causes), Some(was)) => Some(rules.label_with(Label::BentBy, &[&causes, &was])),
            (None, Some(was)) => Some(rules.label_with(Label::BentWithout, &[&was])),
            (causes, None) => causes,
        }
    }
}

impl Odds {
    /// A note that names whatever bends any row.
    pub(crate) fn bent_by(&self, rules: &Rules) -> Option<String> {
        let causes = Some(Cause::names(&self.causes).join(", ")).filter(|it| !it.is_empty())?;
        Some(rules.label_with(Label::OddsAreBent, &[&causes]))
    }

    /// Notes a bend on its row, and lists the outcomes of its own steps under that. Other steps make a row of their own.
    pub(super) fn list_bend(&mut self, rules: &Rules, BentRow { influence, nth, row }: BentRow) {
        let bend = &influence.bends(rules)[nth];
        let cause = Cause::of(rules, influence, nth);
        let (known, place) = (self.rows.len(), self.rows.iter().position(|it| it.id == row));
        self.list(rules, ScriptId::Bend(influence, nth));
        cause.add_to(&mut self.causes);
        let Some(place) = place else { return };
        let added = self.rows.len() - known;
        self.rows[known..].iter_mut().for_each(|row| row.nested = true);
        let bent = &mut self.rows[place];
        cause.add_to(&mut bent.causes);
        if !matches!(bend.does, Bending::Instead(_)) {
            bent.tone = bend.tone.unwrap_or(bent.tone);
            bent.label = bend.label.clone().or(bent.label.take());
            return self.rows[place + 1..].rotate_right(added);
        }
        let changed = || rules.label_with(Label::RowChanged, &[&bent.name(rules)]);
        let new = OddsRow {
            id: influence.in_place_of(row),
            label: Some(bend.label.clone().unwrap_or_else(changed)),
            tone: bend.tone.unwrap_or(bent.tone),
            chance: Some(Chance::zero()),
            replaces: Some(row),
            ..bent.clone()
        };
        if self.row(new.id).is_none() {
            self.rows.insert(known, new);
            self.rows[place..].rotate_right(added + 1);
        }
    }

    /// Gives each row its chance in `plain`, the odds with no row bent, where that differs.
    pub(crate) fn compare_with_unbent(&mut self, plain: &Self) {
        for row in &mut self.rows {
            let was = plain.chance(row.id.as_str());
            row.unbent = was.filter(|was| row.chance.as_ref().is_some_and(|now| now != was));
        }
    }
}
