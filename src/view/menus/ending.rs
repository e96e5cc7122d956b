//! The end of a Descent: how it went, and how its luck compares with the odds.

use std::cmp::Reverse;

use super::{
    menu::{Menu, MenuRow},
    story,
};
use crate::{
    game::{
        Ending,
        events::{FountainRecord, OutcomeTally},
        recording::Story,
    },
    rules::{
        Rules, Tone,
        defs::{Label, ThemeColor},
        text::capitalised,
    },
    view::{
        intent::{Dialog, GoTo, Intent},
        widgets::{color_of, mark_of},
    },
};

pub(super) fn ending(
    rules: &Rules,
    story: Option<&Story>,
    ending: &Ending,
    luck: &FountainRecord,
) -> Menu {
    let story = Story { ending: Some(ending.clone()), ..story.cloned().unwrap_or_default() };
    let way_out = |label, key, intent| MenuRow::new(rules.label(label)).key(key).does(intent);
    let ways_out = [
        way_out(Label::DescendAgain, 'd', Intent::Go(GoTo::Descend(story.role, None))),
        story::same_seed_again(rules, &story),
        way_out(Label::OpenRoles, 'r', Intent::Open(Dialog::Roles(None))),
        story::copy_seed(rules, story.seed),
        way_out(Label::GoToTheTitle, 't', Intent::Go(GoTo::Title)),
    ];
    let ways_out = ways_out.map(|row| row.color(ThemeColor::Gold));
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
    let title = if ending.won { Label::YouHaveWon } else { Label::YouHaveDied };
    let menu = Menu::new(rules.label(title), ways_out.into_iter().chain(draws.iter().map(row)));
    Menu {
        picture: story::picture(&story),
        small_print: story::details(rules, &story)
            .into_iter()
            .chain([luck_summary(rules, luck)])
            .collect(),
        ..menu.note(story::outline(rules, &story)).wide()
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
