//! Rules that nothing runs, and steps, rows and bends that can do nothing where they stand.

use bevy::platform::collections::{HashMap, HashSet};

use super::{
    Linter,
    reach::{FEATURE, FOE, FOUNTAIN, ITEM, OWN, Reach, Subjects, WITH, brought_by, given_to},
};
use crate::rules::{
    defs::{
        Bending, Holder, Influence, ItemRole, Placeholder, Predicate, Row, RuleDef, RuleEvent,
        Step, TemplatePiece, Term, Tone, Var, Visit, Walk,
    },
    id::Id,
    script_id::ScriptId,
    text::suggest,
};

/// The most steps that are followed into other rules, for all scripts together.
const MAX_FOLLOWED: usize = 200_000;

fn of_role(role: ItemRole) -> Subjects {
    1 << role as u8
}

fn needed_by_variable(var: Var) -> Subjects {
    match var {
        Var::Item(role, _) | Var::Counter(Holder::Item(role), _) => of_role(role),
        Var::Fountain(_) => FOUNTAIN,
        Var::Counter(Holder::Feature, _) => FEATURE,
        Var::Foe(_) | Var::Counter(Holder::Foe, _) => FOE,
        _ => 0,
    }
}

fn needed_by_term(term: &Term) -> Subjects {
    use Predicate::*;
    match *term {
        Term::Var(var) => needed_by_variable(var),
        Term::Test(ItemIs(role, _) | ItemHas(role, _) | ItemIn(role, _)) => of_role(role),
        Term::Test(FoeIs(_) | FoeHas(_) | FoeResists(_)) => FOE,
        Term::Test(FeatureIs(_)) => FEATURE,
        _ => 0,
    }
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
        _ => 0,
    };
    let reported =
        step.report().into_iter().flat_map(|it| it.say.iter().chain(it.unseen.as_deref()));
    let texts = step.texts().into_iter().chain(reported).filter_map(|text| {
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
        (FEATURE, "a feature", "there is one in a feature's own steps; to act on one, give it steps for a verb"),
        (FOUNTAIN, "a fountain", "give the feature `fountain: true`; or keep a counter on it, with `of: Feature`"),
    ]
    .into_iter()
    .find(|(subject, ..)| missing & subject != 0)
    .map_or(("a foe", "there is one in a monster's own steps, and for a verb that is aimed at one"), |(_, what, help)| (what, help))
}

impl Linter<'_> {
    pub(super) fn steps(&mut self, reach: &Reach) {
        let (rules, mut allowance) = (self.rules, MAX_FOLLOWED);
        let steps = reach.keys().flat_map(|it| Walk::steps(it.steps(rules)));
        let steps: Vec<_> = steps.collect();
        let visitor = |step: &&Step| {
            if let Step::Summon { monster, visiting: true, .. } = step {
                Some(*monster)
            } else {
                None
            }
        };
        let visitors: HashSet<_> = steps.iter().filter_map(visitor).collect();
        // A rule that is also run in the usual way may set variables for those callers.
        let run_inline: HashSet<_> = steps
            .iter()
            .filter_map(|it| if let Step::Run(id) = it { Some(*id) } else { None })
            .collect();
        for script in ScriptId::all(rules) {
            let Some(&subjects) = reach.get(&script) else {
                if let ScriptId::Rule(id) = script {
                    let help = format!(
                        "run it with `Run(\"{id}\")`; to change a rule of the game's own, write `Patch(...)`"
                    );
                    self.warn(id, id.as_str(), format!("nothing runs the rule `{id}`"), help);
                }
                continue;
            };
            self.ends_early(script, script.steps(rules));
            for step in Walk::steps(script.steps(rules)) {
                self.lacks_a_subject(script, step, subjects);
                self.idle_parts(script, step);
                if let (Step::Dismiss(_), ScriptId::Monster(id, _)) = (step, script)
                    && !visitors.contains(&id)
                {
                    let message = format!(
                        "`Dismiss` sends only visitors away, and nothing summons `{id}` as one"
                    );
                    self.warn(id, "Dismiss", message, "write `FoeLeaves`");
                }
                let later = step
                    .runs_on_items()
                    .into_iter()
                    .chain(step.report().and_then(|it| it.otherwise));
                later
                    .filter(|it| !run_inline.contains(it))
                    .for_each(|rule| self.refuses_too_late(rule, &mut allowance));
                if step.runs_on_items().is_some_and(|it| !run_inline.contains(&it)) {
                    self.lost_variables(step, &mut allowance);
                }
            }
            if let Some(given) = given_to(rules, script) {
                self.borrowed_rules(script, given, &mut allowance);
            }
        }
    }

    fn lacks_a_subject(&mut self, script: ScriptId, step: &Step, subjects: Subjects) {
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
    fn borrowed_rules(&mut self, script: ScriptId, mut given: Subjects, allowance: &mut usize) {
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

    /// A `$` variable that a rule run on other items sets for its caller, who never sees it.
    fn lost_variables(&mut self, step: &Step, allowance: &mut usize) {
        let Some(rule) = step.runs_on_items() else { return };
        let (mut set, mut read) = (Vec::new(), Vec::new());
        for visit in ScriptId::Rule(rule).visits(self.rules) {
            let Some(left) = allowance.checked_sub(1) else { return };
            *allowance = left;
            let Visit::Step(step) = visit else { continue };
            set.extend(step.assigns().filter(|var| matches!(var, Var::Local(_))));
            read.extend(step.text_pieces().filter_map(TemplatePiece::variable));
            for expr in step.exprs() {
                let formulas = expr.formulas().into_iter().map(|id| &self.rules.formulas[id].value);
                read.extend(formulas.chain([expr]).flat_map(|it| it.variables()));
            }
        }
        if let Some(lost) = set.into_iter().find(|var| !read.contains(var)) {
            let name: &str = step.into();
            let message = format!(
                "`{lost}` is lost: `{name}` runs the rule `{rule}` later, with variables of its own"
            );
            let help =
                "do all the work in that rule; or `Ask` for the item, and go on in the same rule";
            self.warn(rule, &lost.to_string(), message, help);
        }
    }

    /// A `Refuse` in a rule that the game runs once the action has gone ahead.
    fn refuses_too_late(&mut self, rule: Id<RuleDef>, allowance: &mut usize) {
        let steps = Walk::steps(&self.rules.rules[rule].then).take(*allowance);
        let mut steps = steps.inspect(|_| *allowance -= 1);
        if let Some(Step::Refuse(why)) = steps.find(|it| matches!(it, Step::Refuse(_))) {
            let message = format!(
                "this `Refuse` cancels only the rule `{rule}`, which runs once the action has gone ahead"
            );
            self.warn(
                rule,
                &String::from(why.clone()),
                message,
                "test for it first, with an `If`; or write `Say`",
            );
        }
    }

    fn ends_early(&mut self, script: ScriptId, steps: &[Step]) {
        let ends = |step: &Step| matches!(step, Step::Stop | Step::Refuse(_));
        if let Some(step) =
            steps.split_last().and_then(|(_, others)| others.iter().find(|it| ends(it)))
        {
            let name: &str = step.into();
            let near = step.texts().first().map_or(name.to_owned(), |&it| it.clone().into());
            self.warn_in(
                script.owner(),
                &near,
                format!("the steps after this `{name}` never run"),
                "put it in an `If`, or last",
            );
        }
    }

    fn idle_parts(&mut self, script: ScriptId, step: &Step) {
        let owner = script.owner();
        match step {
            Step::If { then, otherwise, .. } => {
                [then, otherwise].into_iter().for_each(|it| self.ends_early(script, it))
            }
            Step::Ask(ask) if ask.at_most.is_some() && ask.options().is_empty() => {
                self.warn_in(
                    owner,
                    &String::from(ask.text.clone()),
                    "`at_most` does nothing here",
                    "it is for `Options`",
                );
            }
            Step::Ask(ask) => ask.branches().for_each(|it| self.ends_early(script, it)),
            Step::First(rows) => {
                if let Some(row) = rows.iter().skip_while(|row| row.when.is_some()).nth(1) {
                    let message =
                        format!("the row `{}` is never taken: one before it has no `when`", row.id);
                    self.warn_in(
                        owner,
                        row.id.as_str(),
                        message,
                        "a `First` takes the first row that holds; add this one `before` that",
                    );
                }
                for row in rows.iter().filter(|row| row.weight.constant() != Some(1)) {
                    let message = format!("the `weight` of `{}` does nothing in a `First`", row.id);
                    self.warn_in(
                        owner,
                        row.id.as_str(),
                        message,
                        "a `Roll` picks by weight; here, write `when: \"chance(a, b)\"`",
                    );
                }
            }
            _ => {}
        }
        for row @ Row { id, label, tone, aside, .. } in step.rows() {
            self.ends_early(script, &row.then);
            if label.is_none() && (*tone != Tone::Neutral || *aside) {
                let message = format!(
                    "the row `{id}` has no `label`, so its `tone` and `aside` are never shown"
                );
                self.warn_in(
                    owner,
                    id.as_str(),
                    message,
                    "give it a `label`, to make it an outcome",
                );
            }
        }
        let is_for_a_report = |it: &TemplatePiece| {
            matches!(it, TemplatePiece::Blank(Placeholder::Count | Placeholder::Thing))
        };
        for text in step.texts().into_iter().filter(|text| text.0.iter().any(is_for_a_report)) {
            let help = "they are known only in a step's `report`";
            self.warn_in(
                owner,
                &String::from(text.clone()),
                "`{count}` and `{thing}` would be printed as they stand",
                help,
            );
        }
    }

    /// Bends and reactions whose row is in no table that they could act on.
    pub(super) fn influences(&mut self) {
        let rules = self.rules;
        let (mut is_rolled, mut labelled) = (HashMap::<_, bool>::new(), HashSet::new());
        for step in ScriptId::all(rules).flat_map(|it| Walk::steps(it.steps(rules))) {
            for row in step.rows() {
                *is_rolled.entry(row.id).or_default() |= matches!(step, Step::Roll(_));
                labelled.extend(row.label.as_ref().map(|_| row.id));
            }
        }
        for script in ScriptId::all(rules) {
            let ScriptId::Bend(influence, nth) = script else { continue };
            let bend = &influence.rules(rules).0[nth];
            labelled.extend(
                bend.row
                    .filter(|_| matches!(bend.does, Bending::Instead(_)))
                    .map(|row| influence.in_place_of(row)),
            );
        }
        let mut known: Vec<_> = is_rolled.keys().map(|it| it.as_str()).collect();
        known.sort_unstable();
        let near = |row: &str| {
            suggest(row, known.iter().filter(|it| **it != row))
                .unwrap_or_else(|| "`scrywell odds` lists the ids".to_owned())
        };
        for script in ScriptId::all(rules) {
            let (row, message, help) = match script {
                _ if self.is_full() => return,
                ScriptId::Bend(Influence::Form(id), _)
                | ScriptId::Reaction(Influence::Form(id), _)
                    if !rules.monsters[id].form =>
                {
                    let help = "they hold while the hero has its form, and it has `form: false`; give them to its floor";
                    self.warn(
                        id,
                        id.as_str(),
                        format!("the `bends` and `reactions` of the monster `{id}` never hold"),
                        help,
                    );
                    continue;
                }
                ScriptId::Bend(influence, nth) => {
                    let bend = &influence.rules(rules).0[nth];
                    let Some(row) = bend.row else {
                        if bend.every.is_none() {
                            let help = "give it a `row`, or a tone as in `every: Bad`";
                            self.warn_in(
                                script.owner(),
                                "does",
                                "this bend picks no row, so it does nothing",
                                help,
                            );
                        }
                        continue;
                    };
                    match is_rolled.get(&row) {
                        None => (row, "no table has a row", near(row.as_str())),
                        Some(false) if bend.needs_weights() => {
                            let help = "it is in a `First`, which has no weights; a `Strike` can have a `when` with `chance`";
                            (row, "no `Roll` has a row", help.to_owned())
                        }
                        Some(_) => continue,
                    }
                }
                ScriptId::Reaction(influence, nth) => match influence.rules(rules).1[nth].to {
                    RuleEvent::Outcome(row) if !labelled.contains(&row) => {
                        (row, "no table has a labelled row", near(row.as_str()))
                    }
                    _ => continue,
                },
                _ => continue,
            };
            self.warn_in(
                script.owner(),
                row.as_str(),
                format!("{message} `{row}`, so this does nothing"),
                help,
            );
        }
        for def in rules.exhibits.values() {
            if let Some(row) = def.only.iter().find(|it| !labelled.contains(*it) && !self.is_full())
            {
                self.warn(
                    def.id,
                    row.as_str(),
                    format!("no table has a labelled row `{row}`, so it gets no scene"),
                    near(row.as_str()),
                );
            }
        }
    }
}
