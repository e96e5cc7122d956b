//! The `Ask` step. It takes its reply from the facts. With none there, it halts for the player, or takes the first on offer.

use super::{
    chooser::Dice,
    effect::Effect,
    expressions::{ExprEvaluator, Halt, OrHalt},
    question::{Offer, Question, Reply},
    steps::{Asked, StepEvaluator},
};
use crate::rules::{
    defs::{
        Ask, AskOption, Choice, EngineMessage, Expr, FormulaInput, ItemDraw, ItemRole, Step,
        Template, TemplatePiece, Var, Wanted,
    },
    id::Id,
    text::capitalised,
};

impl StepEvaluator<'_> {
    #[inline(never)]
    pub(super) fn ask(&mut self, ask: &Ask) -> OrHalt<()> {
        let (question, fitting) = self.question(ask)?;
        let reply = self.reply_to(question)?;
        let rules = self.scope.rules;
        self.trace(|| format!("Ask \"{}\" → {}", ask.text.phrase(), reply.written(rules)));
        match (reply, ask.item_role()) {
            (Reply::Choice(choice), _) => {
                self.scope.facts.to_mut().choice = Some(choice);
                return self.take_option(ask, choice);
            }
            (Reply::Number(number), _) => {
                self.scope.unrolled.retain(|(var, _)| *var != Var::Local(FormulaInput::Value.id()));
                self.scope.facts.to_mut().set_local(FormulaInput::Value.id(), number);
            }
            (Reply::Square(offset), _) => {
                let given = [FormulaInput::X, FormulaInput::Y, FormulaInput::Distance]
                    .map(|it| Var::Local(it.id()));
                self.scope.unrolled.retain(|(var, _)| !given.contains(var));
                self.scope.facts.to_mut().point_at(offset);
                self.emit(Effect::AimAt(offset));
            }
            (Reply::Item(item), Some(role)) => {
                let carried = self.scope.facts.hero.carried.clone();
                let nth = fitting.into_iter().min_by_key(|&nth| {
                    (!carried[nth].item.is_like(&item), carried[nth].item != item)
                });
                self.scope
                    .unrolled
                    .retain(|(var, _)| !matches!(var, Var::Item(of, _) if *of == role));
                self.scope.facts.to_mut().hold(role, nth.map(|nth| carried[nth]));
                self.emit(Effect::PickItem(role, nth));
            }
            _ => {
                let gives_up = || Halt::Refused(rules.line(EngineMessage::NeverMind).sentence());
                return self.steps(ask.otherwise.as_ref().ok_or_else(gives_up)?);
            }
        }
        Ok(())
    }

    fn take_option(&mut self, ask: &Ask, choice: Id<Choice>) -> OrHalt<()> {
        let options = ask.options().iter();
        if let Some(plain) = options.clone().find(|it| it.id == choice && it.items.is_none()) {
            return self.steps(&plain.then);
        }
        let Some(def) = self.scope.rules.item_offered_as(choice) else { return Ok(()) };
        let offers_it =
            |it: &&AskOption| it.items.as_ref().is_some_and(|it| def.tags.contains(&it.any));
        let mut offering = options.filter(offers_it).peekable();
        while let Some(option) = offering.next() {
            // The last must be the one that was offered, so the dice of its `when` are not rolled again.
            if offering.peek().is_none() || self.scope.holds(&option.when)? {
                self.steps(&option.then)?;
                break;
            }
        }
        self.steps(&[Step::Give(def.id)])
    }

    /// The options that an `ItemDraw` stands for. Each has the id and the name of its item.
    fn drawn_items(&mut self, draw: &ItemDraw) -> OrHalt<Vec<(Id<Choice>, String)>> {
        let (rules, mut dice) =
            (self.scope.rules, Dice::new(self.scope.decide(&draw.draw)? as u64));
        let tagged = rules.items.values().filter(|def| def.tags.contains(&draw.any));
        let mut left: Vec<_> = tagged.map(|def| (def, u64::from(def.frequency))).collect();
        let mut drawn = Vec::new();
        while drawn.len() < draw.count.into()
            && let Some(def) = dice.weighted(&left)
        {
            self.scope.note_work(left.len());
            left.retain(|(other, _)| other.id != def.id);
            let hero = &self.scope.facts.hero;
            if !hero.carries(def.id) && !hero.made.contains(&def.id) {
                drawn.push((Id::new(def.id.as_str()), capitalised(&def.name)));
            }
        }
        Ok(drawn)
    }

    fn reply_to(&mut self, question: Question) -> OrHalt<Reply> {
        let Some(&first) = question.replies().first() else { return Ok(Reply::Declined) };
        let replies = &mut self.scope.facts.to_mut().replies;
        let given = replies.iter().position(|&it| question.allows(it)).map(|at| replies.remove(at));
        if given.is_none() && self.scope.asks_the_player {
            self.evaluation.question = Some(question);
            return Err(Halt::Stop.into());
        }
        let mut reply = given.unwrap_or(first);
        if let (Offer::Square(when), Reply::Square(offset)) = (&question.offer, reply) {
            let mut facts = self.scope.facts.clone().into_owned();
            facts.point_at(offset);
            if ExprEvaluator::peek(self.scope.rules, facts, when) == 0 {
                reply = Reply::Declined;
            }
        }
        self.evaluation.asked.push(Asked { question, given, after: self.evaluation.effects.len() });
        Ok(reply)
    }

    /// The question, and the places in the inventory of the items that would answer it.
    fn question(&mut self, ask: &Ask) -> OrHalt<(Question, Vec<usize>)> {
        let mut fitting = Vec::new();
        let offer = match &ask.wanted {
            Wanted::Options(options) => {
                let mut open = Vec::new();
                for option in options {
                    if !self.scope.holds(&option.when)? {
                        continue;
                    }
                    if let Some(draw) = &option.items {
                        open.extend(self.drawn_items(draw)?);
                    } else {
                        let words =
                            option.text.as_ref().map(|text| self.exact_text(text)).transpose()?;
                        open.push((
                            option.id,
                            words.unwrap_or_else(|| {
                                capitalised(&option.id.as_str().replace('_', " "))
                            }),
                        ));
                    }
                }
                if let Some(most) =
                    ask.at_most.map(u64::from).filter(|&most| most < open.len() as u64)
                {
                    // Asking of each in turn gives one branch for each set.
                    let (mut wanted, mut left) = (most, open.len() as u64);
                    open.retain(|_| {
                        let is_kept = wanted == left
                            || wanted > 0 && self.scope.chooser.pick(&[wanted, left - wanted]) == 0;
                        (wanted, left) = (wanted - u64::from(is_kept), left - 1);
                        is_kept
                    });
                }
                Offer::Options(open)
            }
            Wanted::Number(least, most) => {
                Offer::Number(self.scope.decide(least)?, self.scope.decide(most)?)
            }
            Wanted::Item(when) | Wanted::With(when) => {
                fitting = self.fitting_items(ask.item_role().unwrap_or(ItemRole::Item), when)?;
                Offer::Items(
                    fitting.iter().map(|&nth| self.scope.facts.hero.carried[nth].item).collect(),
                )
            }
            Wanted::Square(when) => Offer::Square(when.clone()),
        };
        Ok((Question { text: self.exact_text(&ask.text)?, offer }, fitting))
    }

    /// The carried items for which `when` holds in `role`, leaving out those that the rule is already about.
    fn fitting_items(&mut self, role: ItemRole, when: &Expr) -> OrHalt<Vec<usize>> {
        let (own, carried) =
            (self.scope.facts.named_item(role).copied(), self.scope.facts.hero.carried.clone());
        let mut fitting = Vec::new();
        for (nth, &held) in carried.iter().enumerate() {
            if held.item.count > 0 && !self.places.contains(&Some(nth)) {
                self.scope.facts.to_mut().hold(role, Some(held));
                fitting.extend(self.scope.holds(when)?.then_some(nth));
            }
        }
        self.scope.facts.to_mut().hold(role, own);
        Ok(fitting)
    }

    /// The player reads the numbers in a question, so the odds must roll them too.
    fn exact_text(&self, text: &Template) -> OrHalt<String> {
        let mut named = text.0.iter().filter_map(TemplatePiece::variable);
        match named.find_map(|var| self.scope.unrolled_behind(var)) {
            Some(unrolled) => Err(Halt::NeedsExactAmount(unrolled.source.clone()).into()),
            None => Ok(self.scope.fill(text).sentence()),
        }
    }
}
