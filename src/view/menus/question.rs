//! The menu of a question that a rule asks. The odds panel follows its cursor.

use super::{
    items::item_row,
    menu::{Menu, MenuRow},
};
use crate::{
    game::{Answer, PlayerAction, perception::Perception},
    rules::{Question, Reply, Rules, defs::Label, eval::Offer},
    view::intent::{Intent, OddsSelection},
};

pub(super) fn question(
    rules: &Rules,
    shown: &Perception,
    now: OddsSelection,
    question: &Question,
    typed: &str,
) -> Menu {
    let row = |reply: Reply| {
        let carried = shown.inventory.iter().find(|entry| reply == Reply::Item(entry.item));
        let row = carried.map_or_else(
            || MenuRow::new(question.words_for(rules, reply)),
            |it| item_row(rules, it),
        );
        row.does(Intent::Act(PlayerAction::Answer(Answer::Reply(reply))))
            .previews(Some(now.replying(reply)))
    };
    let replies = match typed.trim() {
        "" => question.replies(),
        typed => {
            Vec::from_iter(typed.parse().ok().map(Reply::Number).filter(|&it| question.allows(it)))
        }
    };
    let mut menu = Menu::new(&question.text, replies.into_iter().map(row));
    match question.offer {
        Offer::Number(least, most) if question.is_typed() => {
            return menu.note(rules.label_with(Label::TypeANumber, &[&least, &most]));
        }
        Offer::Number(..) => menu.rows.iter_mut().for_each(|row| row.key = row.label.parse().ok()),
        Offer::Options(_) => {
            menu.rows.iter_mut().zip('1'..='9').for_each(|(row, key)| row.key = Some(key))
        }
        Offer::Items(_) | Offer::Square(_) => {}
    }
    menu
}
