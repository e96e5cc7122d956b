//! Puts the story of a Descent into words, for its ending and for the history.

use super::menu::MenuRow;
use crate::{
    game::recording::{BoldGamble, Story},
    rules::{
        Rules,
        defs::{EndingSprite, Label, SpriteDef},
        id::Id,
        odds::percent_text,
        text::capitalised,
    },
    view::intent::{GoTo, Intent},
};

pub(super) fn copy_seed(rules: &Rules, seed: u64) -> MenuRow {
    MenuRow::new(rules.label_with(Label::CopySeed, &[&seed]))
        .key('c')
        .does(Intent::Copy(seed.to_string()))
}

pub(super) fn same_seed_again(rules: &Rules, story: &Story) -> MenuRow {
    let role = story.role.filter(|&id| rules.roles.get(id).is_some());
    MenuRow::new(rules.label(Label::SameSeedAgain))
        .key('s')
        .does(Intent::Go(GoTo::Descend(role, Some(story.seed))))
}

pub(super) fn picture(story: &Story) -> Option<Id<SpriteDef>> {
    Some(if story.ending.as_ref()?.won { EndingSprite::Victory } else { EndingSprite::Death }.id())
}

/// How it ended, and where and when. A story that was told from an old replay knows no floor and no score.
pub(super) fn outline(rules: &Rules, story: &Story) -> String {
    let end = match &story.ending {
        Some(ending) if ending.won => capitalised(&ending.cause),
        Some(ending) => format!("{}{}", rules.label(Label::TheCause), ending.cause),
        None => rules.label(Label::Unfinished).to_owned(),
    };
    match story.floor.map(|id| rules.floors.get(id).map_or(id.as_str(), |def| &def.name)) {
        Some(floor) => rules.label_with(
            Label::EndingStory,
            &[&end, &floor, &story.level, &story.turn, &story.seed, &story.score],
        ),
        None => rules.label_with(Label::BareStory, &[&end, &story.turn, &story.seed]),
    }
}

/// The hero's build, and their boldest gamble.
pub(super) fn details(rules: &Rules, story: &Story) -> Vec<String> {
    let charms =
        story.charms.iter().map(|&id| rules.items.get(id).map_or(id.as_str(), |def| &def.name));
    let intrinsics = story
        .intrinsics
        .iter()
        .map(|&id| rules.intrinsics.get(id).map_or(id.as_str(), |def| &def.name));
    let list = |label, names: Vec<&str>| {
        (!names.is_empty()).then(|| rules.label_with(label, &[&names.join(", ")]))
    };
    let boldest = story.boldest.as_ref().map(|it| boldest(rules, it));
    [
        list(Label::StoryCharms, charms.collect()),
        list(Label::StoryIntrinsics, intrinsics.collect()),
        boldest,
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn boldest(rules: &Rules, gamble: &BoldGamble) -> String {
    let stake = (gamble.stake > 0).then(|| rules.label_with(Label::BoldStake, &[&gamble.stake]));
    let death = gamble.chance_of_death;
    let death = (death > 0.0).then(|| rules.label_with(Label::BoldDeath, &[&percent_text(death)]));
    let risks: String = stake.into_iter().chain(death).collect();
    rules.label_with(
        Label::BoldestGamble,
        &[&gamble.turn, &gamble.hp, &gamble.max_hp, &risks, &gamble.came.join(". ")],
    )
}
