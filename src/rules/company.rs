//! Whether a monster's move can depend on the hero's company: the other monsters, as `sees`, `watched_by` and `danger`
//! read them. Finding those means going through every monster, which is too slow to do for each move of a crowd.

use super::{
    defs::{Expr, Hook, Predicate, Stat, Step, Term, Var, Visit},
    rule_set::Rules,
    script_id::ScriptId,
};

/// Looks at every monster's `Turn` steps, and at each expression that those, or the choice of a move, could come to.
pub(super) fn moves_may_read_company(rules: &Rules) -> bool {
    let formulas = rules.formulas.values_with_retired().map(|def| &def.value);
    let attacks = rules.monsters.values_with_retired().flat_map(|def| &def.attacks);
    let turns = rules
        .monsters
        .values_with_retired()
        .map(|def| ScriptId::Monster(def.id, Hook::Turn.into()));
    let weapons = rules.items.values_with_retired().flat_map(|def| [&def.damage, &def.accuracy]);
    formulas.chain(weapons).chain(attacks.flat_map(|it| [&it.when, &it.damage])).any(names_company)
        || turns.flat_map(|script| script.visits(rules)).any(|visit| match visit {
            // A bend could bring any steps into a table.
            Visit::Row(_) | Visit::Step(Step::Ask(_)) => true,
            Visit::Step(step) => {
                step.exprs().into_iter().any(names_company)
                    || step.bare_variables().any(|var| var == Var::Stat(Stat::Danger))
            }
        })
}

fn names_company(expr: &Expr) -> bool {
    expr.leaves().into_iter().any(|term| {
        matches!(
            term,
            Term::Test(Predicate::Sees(_) | Predicate::WatchedBy(_))
                | Term::Var(Var::Stat(Stat::Danger))
        )
    })
}
