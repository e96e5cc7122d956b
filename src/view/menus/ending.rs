//! The end of a Descent: how it went, and how its luck compares with the odds.

use std::cmp::Reverse;

use super::menu::{Menu, MenuRow};
use crate::{
    game::{
        Ending,
        events::{FountainRecord, OutcomeTally},
        perception::Perception,
    },
    rules::{
        Rules, Stat, Tone,
        defs::{EndingSprite, Label, ThemeColor},
        text::capitalised,
    },
    view::{
        intent::{GoTo, Intent},
        widgets::{color_of, mark_of},
    },
};

pub(super) fn ending(
    rules: &Rules,
    shown: &Perception,
    ending: &Ending,
    luck: &FountainRecord,
) -> Menu {
    let role = shown.facts.hero.role;
    let ways_out = [
        MenuRow::new(rules.label(Label::DescendAgain))
            .key('d')
            .color(ThemeColor::Gold)
            .does(Intent::Go(GoTo::Descend(role))),
        MenuRow::new(rules.label(Label::GoToTheTitle))
            .key('t')
            .color(ThemeColor::Gold)
            .does(Intent::Go(GoTo::Title)),
    ];
    let mut draws: Vec<_> =
        luck.draws.iter().filter(|it| it.came > 0 || it.tone == Tone::Great).collect();
    draws.sort_by_key(|it| Reverse((it.tone == Tone::Great, it.came)));
    let row = |draw: &&OutcomeTally| {
        let tally =
            rules.label_with(Label::OutcomeTally, &[&draw.came, &format!("{:.2}", draw.promised)]);
        MenuRow::new(format!("{} {}", mark_of(draw.tone).0, capitalised(&draw.label)))
            .color(color_of(draw.tone))
            .detail(tally)
    };
    let floor = shown.floor.and_then(|id| rules.floors.get(id)).map_or("", |def| &def.name);
    let story = rules.label_with(
        Label::EndingStory,
        &[
            &(if ending.won { "" } else { rules.label(Label::TheCause) }),
            &(if ending.won { capitalised(&ending.cause) } else { ending.cause.clone() }),
            &floor,
            &shown.stat(Stat::Xl),
            &shown.stat(Stat::Turn),
            &shown.hero.seed,
        ],
    );
    let (title, picture) = if ending.won {
        (Label::YouHaveWon, EndingSprite::Victory)
    } else {
        (Label::YouHaveDied, EndingSprite::Death)
    };
    let menu = Menu::new(rules.label(title), ways_out.into_iter().chain(draws.iter().map(row)));
    Menu {
        picture: Some(picture.id()),
        footer: vec![luck_summary(rules, luck)],
        ..menu.note(story).wide()
    }
}

fn luck_summary(rules: &Rules, luck: &FountainRecord) -> String {
    let sum = |tones: &[Tone]| {
        let draws = luck.draws.iter().filter(|it| tones.contains(&it.tone));
        draws.fold((0, 0.0), |(came, promised), it| (came + it.came, promised + it.promised))
    };
    let ((good, good_promised), (bad, bad_promised)) =
        (sum(&[Tone::Good, Tone::Great]), sum(&[Tone::Bad]));
    match luck.tries {
        0 => rules.label(Label::NeverTried).to_owned(),
        tries => rules.label_with(
            Label::LuckSummary,
            &[
                &tries,
                &good,
                &format!("{:.1}", good_promised),
                &bad,
                &format!("{:.1}", bad_promised),
            ],
        ),
    }
}
