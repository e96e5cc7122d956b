//! How the careful bot answers a wish, or a rule's question.

use super::{careful::CarefulBot, habits::BotStyle};
use crate::{
    game::actions::{Answer, Prompt},
    rules::{Item, Question, Reply, defs::EngineFormula},
};

impl CarefulBot<'_> {
    pub(super) fn answer(&self, prompt: &Prompt) -> Answer {
        match prompt {
            Prompt::Confirm(_) if self.notes.wading => Answer::Yes,
            Prompt::Question(question) => {
                self.best_reply(question).map_or(Answer::No, Answer::Reply)
            }
            Prompt::Wish => {
                let plus = self.rules.constant(EngineFormula::WishMaxPlus);
                let all =
                    self.rules.items.values().map(|def| Item::plain(def).with(|it| it.plus = plus));
                let granted =
                    all.filter_map(|item| self.rules.wished(item, &self.known.facts.hero.made));
                let granted = granted.filter(|it| !self.rules.items[it.kind].unique);
                best(granted, |&item| self.appraiser().gain_from(item))
                    .map_or(Answer::No, Answer::Wish)
            }
            _ => Answer::No,
        }
    }

    fn best_reply(&self, question: &Question) -> Option<Reply> {
        let (rules, appraiser) = (self.rules, self.appraiser());
        let offered = |reply: &Reply| {
            if let Reply::Choice(id) = reply { rules.item_offered_as(*id) } else { None }
        };
        let mut replies = question.replies();
        replies
            .retain(|reply| offered(reply).is_none_or(|def| !self.habits.shuns_item(rules, def)));
        if self.habits.style == BotStyle::Reckless {
            return replies.first().copied();
        }
        best(replies.into_iter(), |reply| match (reply, offered(reply)) {
            // It may cost the slot of the least that the hero holds.
            (_, Some(def)) => {
                let tag = rules.slot_tag_of(def);
                let held = self.known.inventory.iter().map(|it| &rules.items[it.item.kind]);
                let held: Vec<_> =
                    held.filter(|it| tag.is_some() && rules.slot_tag_of(it) == tag).collect();
                let is_full =
                    rules.slotted_tags().any(|(it, slots)| Some(it) == tag && held.len() >= slots);
                let least = held
                    .iter()
                    .filter(|_| is_full)
                    .map(|it| appraiser.worth_of_influence(it))
                    .reduce(f64::min);
                self.worth_of_reply(*reply) + appraiser.worth_of_influence(def)
                    - least.unwrap_or(0.0)
            }
            (Reply::Item(item), _) if rules.items[item.kind].is_influential() => {
                -appraiser.worth_of_influence(&rules.items[item.kind])
            }
            _ => self.worth_of_reply(*reply),
        })
    }

    /// What the rest of the rule is worth after this reply. An item that it gives counts only as gear.
    fn worth_of_reply(&self, reply: Reply) -> f64 {
        let asking = self.known.asking.as_ref();
        asking.map_or(0.0, |it| self.appraiser().worth_of(&it.replying(Some(reply))))
    }
}

/// The first of those that are worth the most.
fn best<T>(options: impl Iterator<Item = T>, worth: impl Fn(&T) -> f64) -> Option<T> {
    let scored = options.map(|it| (worth(&it), it));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, it)| it)
}
