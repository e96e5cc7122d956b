//! Every way that a rule's own dice can fall, without what follows from it. It is quick enough for a bot to ask often.

use super::{chance::approximate, explorer::BranchExplorer, query::OddsQuery};
use crate::rules::{
    eval::{Evaluation, ExprEvaluator, Halt, evaluate},
    rule_set::Rules,
};

/// `futures` gives up on a rule that can go more ways than this.
const MAX_FUTURES: usize = 4000;

impl OddsQuery {
    /// Each branch's chance and effects. Amounts are left as ranges, and no hook or reaction is followed.
    pub(crate) fn futures(&self, rules: &Rules) -> Option<Vec<(f64, Evaluation)>> {
        let mut futures = Vec::new();
        for (feature, prior) in &self.cases {
            let (facts, prior) = (self.facts.clone().beside(*feature), approximate(prior));
            let (mut explorer, start) = (BranchExplorer::default(), futures.len());
            loop {
                let scope = ExprEvaluator::new(rules, facts.clone(), &mut explorer);
                let (result, work) = evaluate(scope, self.script_at(*feature));
                explorer.work += work;
                match result {
                    _ if explorer.is_spent() || futures.len() == MAX_FUTURES => return None,
                    Ok(evaluation) => {
                        futures.push((prior * explorer.approximate_chance(), evaluation))
                    }
                    Err(Halt::NeedsExactAmount(amount)) => {
                        explorer.restart_tracking(vec![amount]);
                        futures.truncate(start);
                        continue;
                    }
                    Err(_) => return None,
                }
                if !explorer.advance() {
                    break;
                }
            }
        }
        if let Some(so_far) = &self.so_far {
            futures.retain(|(_, it)| so_far.fits(it));
            let total: f64 = futures.iter().map(|(chance, _)| chance).sum();
            futures.iter_mut().for_each(|(chance, _)| *chance /= total);
        }
        Some(futures)
    }
}
