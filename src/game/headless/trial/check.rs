//! Refuses a trial whose settings would change nothing, or would not do what they say.

use bevy::prelude::*;

use super::single::Trial;
use crate::{
    game::{
        agenda::CallSystem,
        new_game::NewGame,
        world::{Hero, Position},
    },
    rules::{
        BadInput, Setting,
        defs::{Hook, Trigger},
    },
};

impl Trial {
    /// Refuses any setting that would change nothing.
    pub fn check(&mut self) -> Result<(), BadInput> {
        self.world.resource::<NewGame>().check(&self.rules().0)?;
        let is_unheld = self.with_dice_restored(|trial| trial.prepare().action.item.is_none());
        let item = self.situation.item().filter(|_| is_unheld);
        if item.is_some() {
            return Err(BadInput("there is no room in the inventory for `item`".to_owned()));
        }
        self.unreached_target().or_else(|| self.unasked_reply()).map_or(Ok(()), Err)
    }

    /// The error for a hook that nothing answers, or for a verb that stops short of what it is aimed at.
    fn unreached_target(&mut self) -> Option<BadInput> {
        let prepared = self.with_dice_restored(Self::prepare);
        let hero = self.world.call(|hero: Single<&Position, With<Hero>>| hero.square, ());
        let aim = self.situation.aim().filter(|_| self.situation.spot() != default());
        let why = match (&prepared.query, self.trigger) {
            // Whatever is made is generated, so having no steps for that is an answer.
            (Err(_), Trigger::Hook(hook)) if hook != Hook::Generate => format!(
                "nothing here has steps for `{hook:?}`; name something that has, with `feature=`, `monster=`, `terrain=` or `item=`"
            ),
            (Ok((_, context)), _) if context.square != Some(hero + aim?) => {
                "this would not stop at `aim`: something is in the way, as the fountain is to the east, or nothing there stops it".to_owned()
            }
            _ => return None,
        };
        Some(BadInput(why))
    }

    /// The error for a `choose` setting that answers neither the item's question nor any that the rule asks.
    fn unasked_reply(&mut self) -> Option<BadInput> {
        let (rules, item) = (self.rules(), self.situation.tool().or(self.situation.item()));
        let of_the_item = item.and_then(|it| rules.items[it.kind].asks.as_ref());
        let is_the_items = |it: &Setting| matches!(it, Setting::Choose(id) if of_the_item.is_some_and(|it| it.options.contains(id)));
        let mut own: Vec<_> = self
            .situation
            .0
            .iter()
            .filter(|it| it.reply().is_some() && !is_the_items(it))
            .cloned()
            .collect();
        own.first()?;
        let query = self.with_dice_restored(Self::query).ok()?.ok()?;
        let weighing = query.weighing(&rules).ok()?;
        own.retain(|it| !weighing.takes_reply(it.reply()));
        let unasked = own.pop()?;
        let Some(question) = weighing.open_questions().next() else {
            return Some(unasked.unused_error());
        };
        let (given, text) = (unasked.reply()?.written(&rules), &question.text);
        Some(BadInput(format!(
            "`{given}` is no answer to \"{text}\", which takes {}",
            question.answers_in_words(&rules)
        )))
    }
}
