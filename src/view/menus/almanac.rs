//! The almanac: the outcomes, charms and intrinsics that past Descents have met.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::menu::{Menu, MenuRow};
use crate::{
    game::{perception::Perception, recording::Story},
    rules::{
        Item, Rules, Tone,
        defs::{Bending, Influence, Label, ThemeColor, Visit},
        script_id::ScriptId,
        text::capitalised,
    },
    view::widgets::{color_of, mark_of},
};

/// A row of the almanac with what is said of it, or `None` for one that has yet to be met.
type AlmanacEntry = Option<(MenuRow, Vec<String>)>;

pub(super) fn page(rules: &Rules, mut entries: Vec<AlmanacEntry>, cursor: usize) -> Menu {
    entries.sort_by_key(Option::is_none);
    let note =
        rules.label_with(Label::AlmanacCount, &[&entries.iter().flatten().count(), &entries.len()]);
    let small_print =
        entries.get(cursor).and_then(|it| Some(it.as_ref()?.1.clone())).unwrap_or_default();
    let unmet = || MenuRow::new(rules.label(Label::NotYetMet)).color(ThemeColor::Faint);
    let rows = entries.into_iter().map(|it| it.map_or_else(unmet, |(row, _)| row));
    Menu { small_print, ..Menu::new(rules.label(Label::RecordsTitle), rows).note(note) }
}

/// The outcomes of fountains and crystal balls, and those that charms put in their place.
pub(super) fn outcomes(rules: &Rules, stories: &[&Story]) -> Vec<AlmanacEntry> {
    let met: BTreeSet<_> = stories.iter().flat_map(|it| &it.outcomes_met).collect();
    let is_a_gamble = |script: &ScriptId| match *script {
        ScriptId::Feature(id, trigger) => rules.features[id].fountain && trigger.verb().is_some(),
        ScriptId::Item(id, trigger) => {
            trigger.verb().is_some_and(|verb| rules.items[id].is_gazed_into_by(verb))
        }
        _ => false,
    };
    let mut all = IndexMap::new();
    for visit in ScriptId::all(rules).filter(is_a_gamble).flat_map(|it| it.visits(rules)) {
        if let Visit::Row(row) = visit
            && let Some(label) = &row.label
        {
            all.entry(row.id).or_insert((label, row.tone));
        }
    }
    for (influence, _, bend) in
        Influence::all_bends(rules).filter(|(.., it)| matches!(it.does, Bending::Instead(_)))
    {
        if let Some((row, label)) = bend.row.zip(bend.label.as_ref()) {
            all.entry(influence.in_place_of(row))
                .or_insert((label, bend.tone.unwrap_or(Tone::Neutral)));
        }
    }
    let entry = |(id, (label, tone)): (_, (&String, _))| {
        let row = MenuRow::new(format!("{} {}", mark_of(tone).0, capitalised(label)))
            .color(color_of(tone));
        met.contains(&id).then_some((row, Vec::new()))
    };
    all.into_iter().map(entry).collect()
}

pub(super) fn charms(rules: &Rules, shown: &Perception, stories: &[&Story]) -> Vec<AlmanacEntry> {
    let charms = rules.items.values().filter(|def| rules.slot_tag_of(def).is_some());
    let entries = charms.map(|def| {
        let row = MenuRow::new(capitalised(&def.name)).icon(def.sprite);
        let is_met = stories.iter().any(|it| it.charms_met.contains(&def.id));
        is_met.then(|| (row, shown.describer(rules).item(Item::plain(def))))
    });
    entries.collect()
}

pub(super) fn intrinsics(rules: &Rules, stories: &[&Story]) -> Vec<AlmanacEntry> {
    let entries = rules.intrinsics.values().filter(|def| def.about.is_some()).map(|def| {
        let row = MenuRow { icon: def.emblem, ..MenuRow::new(&def.name) };
        let is_met = stories.iter().any(|it| it.intrinsics_met.contains(&def.id));
        is_met.then(|| (row, Vec::from_iter(def.about.clone())))
    });
    entries.collect()
}
