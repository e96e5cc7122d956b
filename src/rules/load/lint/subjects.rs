//! Steps and texts that need an item, a feature or a foe, in a rule that never has one.

use super::{
    Linter,
    reach::{DAMAGE, FEATURE, FOE, FOUNTAIN, ITEM, OWN, Subjects, WITH, brought_by},
};
use crate::rules::{
    defs::{Holder, ItemRole, Placeholder, Step, TemplatePiece, Term, Var, Walk},
    script_id::ScriptId,
};

fn of_role(role: ItemRole) -> Subjects {
    1 << role as u8
}

fn needed_by_term(term: &Term) -> Subjects {
    match term.holder() {
        _ if matches!(term, Term::Var(Var::Fountain(_))) => FOUNTAIN,
        Some(Holder::Item(role)) => of_role(role),
        Some(Holder::Feature) => FEATURE,
        Some(Holder::Foe) => FOE,
        Some(Holder::Hero | Holder::Floor | Holder::Game) | None => 0,
    }
}

fn needed_by_variable(var: Var) -> Subjects {
    needed_by_term(&Term::Var(var))
}

fn needed_by_piece(piece: &TemplatePiece) -> Subjects {
    match piece {
        TemplatePiece::Blank(Placeholder::Item) => ITEM,
        TemplatePiece::Blank(Placeholder::With) => WITH,
        TemplatePiece::Blank(Placeholder::Own) => OWN,
        TemplatePiece::Blank(Placeholder::Feature) => FEATURE,
        TemplatePiece::Blank(Placeholder::Foe) => FOE,
        TemplatePiece::Var(var) => needed_by_variable(*var),
        _ => 0,
    }
}

/// What a step's words and deeds need to be about, each with the text that needs it.
fn needs_to_act(step: &Step) -> Vec<(Subjects, String)> {
    use Step::*;
    let own = match step {
        Become(_) | Vanish => FEATURE,
        Hurt(_) | Touch | Lull | Provoke | FoeBecomes(_) | Steal(_) | TeleportFoe(_)
        | FoeLeaves(_) => FOE,
        Transform(_) | Toss | Equip | Take | Absorb(_) => ITEM,
        Soften(_) => DAMAGE,
        _ => 0,
    };
    let texts = step.all_texts().filter_map(|text| {
        let needs = text.0.iter().fold(0, |all, it| all | needed_by_piece(it));
        (needs != 0).then(|| (needs, text.clone().into()))
    });
    let assigned = step.assigns().map(|var| (needed_by_variable(var), var)).filter(|it| it.0 != 0);
    let own = (own != 0).then(|| (own, <&str>::from(step).to_owned()));
    texts.chain(assigned.map(|(needs, var)| (needs, var.to_string()))).chain(own).collect()
}

fn lack(missing: Subjects) -> (&'static str, &'static str) {
    [
        (ITEM, "an item", "there is one in an item's own steps, for a verb that takes an `Item`, and after an `Ask` for one"),
        (WITH, "a second item", "there is one for a tool that `targets`, and for a verb that takes a `SecondItem`"),
        (OWN, "`self`", "that is the item whose bend or reaction is running; in an item's `on`, write `item`"),
        (DAMAGE, "an amount of incoming damage", "there is one in a reaction `to: IncomingDamage`"),
        (FEATURE, "a feature", "there is one in a feature's own steps; to act on one, give it steps for a verb"),
        (FOUNTAIN, "a fountain", "give the feature `fountain: true`; or keep a counter on it, with `of: Feature`"),
    ]
    .into_iter()
    .find(|(subject, ..)| missing & subject != 0)
    .map_or(("a foe", "there is one in a monster's own steps, and for a verb that is aimed at one"), |(_, what, help)| (what, help))
}

impl Linter<'_> {
    pub(super) fn lacks_a_subject(&mut self, script: ScriptId, step: &Step, subjects: Subjects) {
        // A `OneCarried` asks its condition of each item.
        let in_conditions =
            subjects | if matches!(step, Step::OneCarried { .. }) { ITEM } else { 0 };
        let conditions = step.exprs().into_iter().filter_map(|expr| {
            let missing = expr.leaves().into_iter().fold(0, |all, it| all | needed_by_term(it))
                & !in_conditions;
            (missing != 0).then(|| (missing, expr.text().to_owned()))
        });
        let deeds = needs_to_act(step).into_iter().map(|(needs, near)| (needs & !subjects, near));
        for (missing, near) in deeds.chain(conditions).filter(|(missing, _)| *missing != 0) {
            let (what, help) = lack(missing);
            self.warn_in(
                script.owner(),
                &near,
                format!("`{near}` needs {what}, and {} never has one", script.described()),
                help,
            );
        }
    }

    /// Follows the rules that `script` is sure to run, which may have been written for something else.
    pub(super) fn borrowed_rules(
        &mut self,
        script: ScriptId,
        mut given: Subjects,
        allowance: &mut usize,
    ) {
        let rules = self.rules;
        for first in script.steps(rules) {
            given = Walk::steps(std::slice::from_ref(first))
                .fold(given, |all, it| all | brought_by(rules, it));
            let Step::Run(rule) = first else { continue };
            let mut pending = vec![first];
            while let Some(step) = pending.pop().filter(|_| *allowance > 0) {
                given |= brought_by(rules, step);
                if let Step::Run(inner) = step {
                    let steps = ScriptId::Rule(*inner).steps(rules);
                    *allowance = allowance.saturating_sub(1 + steps.len());
                    pending.extend(steps.iter().rev());
                }
                if let Some((needs, text)) =
                    needs_to_act(step).into_iter().find(|(needs, _)| needs & !given != 0)
                {
                    let (what, help) = lack(needs & !given);
                    let message = format!(
                        "the rule `{rule}` needs {what} for `{text}`, and {} has none",
                        script.described()
                    );
                    self.warn_in(script.owner(), rule.as_str(), message, help);
                }
            }
        }
    }
}
