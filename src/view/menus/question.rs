//! The menu of a question that a rule asks. The odds panel follows its cursor.

use super::{
    items::item_row,
    menu::{Menu, MenuRow},
};
use crate::{
    game::{Answer, PlayerAction, perception::Perception},
    rules::{Item, Question, Reply, Rules, defs::Label, eval::Offer},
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
            || {
                let words = question.words_for(rules, reply);
                let (label, about) = words.split_once('\n').unwrap_or((&words, ""));
                MenuRow::new(label).about(&[about.to_owned()])
            },
            |it| item_row(rules, it),
        );
        let offered =
            if let Reply::Choice(choice) = reply { rules.item_offered_as(choice) } else { None };
        let row = offered.into_iter().fold(row, |row, def| row.icon(def.sprite));
        let item = carried.map(|it| it.item).or(offered.map(Item::plain));
        let charm = item.filter(|it| rules.slot_tag_of(&rules.items[it.kind]).is_some());
        let row =
            charm.into_iter().fold(row, |row, it| row.about(&shown.about_item(rules, it, true)));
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
