//! The dials and menus that set the Hall's situation: the hero, the place, and any setting by name.

use num_traits::One;
use strum::VariantArray;

use super::menu::{Menu, MenuRow};
use crate::{
    game::{
        Control, PlayerAction,
        perception::{FeatureBeside, Perception},
    },
    rules::{
        Attribute, Id, Magic, Rules, Setting, Situation, Stat,
        defs::{Ability, Alignment, CounterDef, FountainFlag, Label, ThemeColor},
        text::capitalised,
    },
    view::intent::{Dialog, Intent, OddsSelection},
};

/// Where the dials of large amounts stop. Gold stops on either side of each band in the gold-loss table.
const GOLD_STEPS: &[i64] = &[0, 10, 11, 50, 99, 100, 1000, 5000, 10_000, 50_000];
const HP_STEPS: &[i64] = &[1, 2, 5, 10, 15, 20, 30, 50, 100, 200, 500, 1000];

pub(super) fn tweak(control: Control) -> Intent {
    Intent::ActAndStay(PlayerAction::Control(control))
}

pub(super) fn act(control: Control) -> Intent {
    Intent::Act(PlayerAction::Control(control))
}

fn dial(label: &str, reading: impl Into<String>, settings: [Setting; 2]) -> MenuRow {
    MenuRow::new(label).dial(reading, settings.map(Control::Set).map(tweak))
}

pub(super) fn switch(
    rules: &Rules,
    label: &str,
    on: bool,
    control: impl Fn(bool) -> Control,
) -> MenuRow {
    let reading = rules.label(if on { Label::Yes } else { Label::No });
    MenuRow::new(label).dial(reading, [!on; 2].map(control).map(tweak))
}

/// The options on either side of `now`, going round.
fn neighbours<T: Copy + PartialEq>(options: &[T], now: Option<T>) -> Option<[T; 2]> {
    let at = options.iter().position(|it| Some(*it) == now).unwrap_or(0);
    let turned = |by| options.iter().cycle().nth(at + by).copied();
    Some([turned(options.len().saturating_sub(1))?, turned(1)?])
}

/// A dial that moves by one, or between `steps` if there are any.
fn number(rules: &Rules, label: Label, stat: Stat, value: i64, steps: &[i64]) -> MenuRow {
    let (least, most) = rules.range_of(stat);
    let less = steps.iter().rfind(|&&step| step < value).copied();
    let more = steps.iter().find(|&&step| step > value).copied();
    let by = i64::from(steps.is_empty());
    let ends = [less.unwrap_or(value - by), more.unwrap_or(value + by)];
    dial(
        rules.label(label),
        value.to_string(),
        ends.map(|it| Setting::Stat(stat, it.clamp(least, most))),
    )
}

fn open(rules: &Rules, key: char, label: Label, dialog: Dialog) -> MenuRow {
    MenuRow::new(rules.label(label)).key(key).does(Intent::Open(dialog))
}

pub(super) fn hero(rules: &Rules, shown: &Perception) -> Vec<MenuRow> {
    let stat = |label, stat, steps| number(rules, label, stat, shown.stat(stat), steps);
    let mut rows = vec![
        stat(Label::HitPoints, Stat::Hp, HP_STEPS),
        stat(Label::Level, Stat::Xl, &[]),
        number(rules, Label::Luck, Stat::Luck, shown.stat(Stat::OwnLuck), &[]),
    ];
    rows.extend(Attribute::VARIANTS.iter().map(|&attribute| {
        let (def, value) = (rules.attribute(attribute), shown.hero.attributes.get(attribute));
        dial(
            &def.name,
            def.written(value),
            [value - 1, value + 1].map(|it| Setting::Attribute(attribute, it)),
        )
    }));
    let side = shown.hero.alignment;
    let sides = neighbours(Alignment::VARIANTS, Some(side));
    rows.extend(
        sides.map(|it| {
            dial(rules.label(Label::Alignment), rules.label(side), it.map(Setting::Align))
        }),
    );
    let role = shown.facts.hero.role;
    let name = role.map_or(rules.label(Label::NoRole), |id| &rules.roles[id].name);
    let roles = neighbours(&Vec::from_iter(rules.roles.values().map(|def| def.id)), role);
    rows.extend(roles.map(|it| dial(rules.label(Label::Role), name, it.map(Setting::Role))));
    let mut hungers: Vec<_> = rules.hunger.values().map(|def| def.from.max(0)).collect();
    hungers.sort_unstable();
    rows.extend([
        stat(Label::Gold, Stat::Gold, GOLD_STEPS),
        stat(Label::Food, Stat::Nutrition, &hungers),
        open(rules, 'c', Label::OpenConditions, Dialog::Conditions),
        open(rules, 's', Label::OpenShapes, Dialog::Shapes),
    ]);
    rows
}

pub(super) fn place(rules: &Rules, shown: &Perception) -> Vec<MenuRow> {
    let stat = |label, stat| number(rules, label, stat, shown.stat(stat), &[]);
    let flag = |label, on, setting: fn(bool) -> Setting| {
        switch(rules, rules.label(label), on, |on| Control::Set(setting(on)))
    };
    let mut rows = Vec::new();
    let fountain = shown.beside.iter().find(|it| rules.features[it.facts.kind].fountain);
    if let Some(FeatureBeside { facts: fountain, magic, .. }) = fountain {
        let (magic, reading) = match magic.as_ref().filter(|it| it.is_integer()) {
            Some(chance) if chance.is_one() => (Magic::Magic, Label::RefillMagic),
            Some(_) => (Magic::Plain, Label::RefillPlain),
            None => (Magic::Unknown, Label::Untried),
        };
        let others = neighbours(Magic::VARIANTS, Some(magic));
        rows.extend(others.map(|it| {
            dial(rules.label(Label::ThisFountain), rules.label(reading), it.map(Setting::Fountain))
        }));
        rows.push(flag(Label::Looted, fountain.flag(FountainFlag::Looted), Setting::Looted));
        rows.push(flag(Label::Warned, fountain.flag(FountainFlag::Warned), Setting::Warned));
    }
    rows.extend([
        flag(Label::Town, shown.stat(Stat::Town) != 0, Setting::Town),
        stat(Label::Depth, Stat::Depth),
        stat(Label::Deepest, Stat::Deepest),
        stat(Label::Height, Stat::Height),
    ]);
    let branch = shown.facts.hero.branch;
    let branches = neighbours(&Vec::from_iter(rules.branches.names().map(Id::new)), branch);
    let name = capitalised(branch.map_or("", Id::as_str));
    rows.extend(branches.map(|it| dial(rules.label(Label::Branch), name, it.map(Setting::Branch))));
    rows.push(open(rules, 'p', Label::OpenCounters, Dialog::Counters));
    rows
}

/// The charges of the item in the odds panel, if it holds any.
pub(super) fn charges(rules: &Rules, selection: OddsSelection) -> Option<MenuRow> {
    let item = selection.gamble.item.filter(|it| rules.items[it.kind].charges.is_some())?;
    let with = |charges: i64| {
        tweak(Control::Try(
            None,
            Situation(vec![Setting::Item(item), Setting::Charges(charges.max(0))]),
        ))
    };
    let row = MenuRow::new(rules.label(Label::Charges));
    Some(row.dial(item.charges.to_string(), [item.charges - 1, item.charges + 1].map(with)))
}

pub(super) fn counters(rules: &Rules, shown: &Perception) -> Menu {
    let row = |def: &CounterDef| {
        let value = shown.facts.hero.counter(def);
        let step = if i64::from(def.range.1) - i64::from(def.range.0) > 1000 { 100 } else { 1 };
        let settings = [value - step, value + step].map(|next| Setting::Counter(def.id, next));
        Some(dial(def.name.as_ref()?, def.written(value), settings))
    };
    Menu::new(
        rules.label(Label::CountersTitle),
        rules.counters.values().filter(|def| !def.of.is_a_thing()).filter_map(row),
    )
}

/// The intrinsics that the Intrinsics page leaves out, but for those that would leave the hero unable to act.
pub(super) fn conditions(rules: &Rules, shown: &Perception) -> Menu {
    let listed = rules.intrinsics.values();
    let listed =
        listed.filter(|def| def.about.is_none() && !def.abilities.contains(&Ability::Helpless));
    let rows = listed.map(|def| {
        let control =
            |on| if on { Control::Set(Setting::Has(def.id)) } else { Control::Revoke(def.id) };
        switch(rules, &def.name, shown.hero.has(def.id), control)
    });
    Menu::new(rules.label(Label::ConditionsTitle), rows)
}

pub(super) fn shapes(rules: &Rules) -> Menu {
    let own = MenuRow::new(rules.label(Label::OwnShape))
        .color(ThemeColor::Gold)
        .does(act(Control::Revert));
    let rows = rules.monsters.values().map(|def| {
        MenuRow::new(capitalised(&def.name))
            .icon(def.sprite)
            .does(act(Control::Set(Setting::Form(def.id))))
    });
    Menu::new(rules.label(Label::ShapesTitle), [own].into_iter().chain(rows))
}

/// Takes one `key=value`, as the command line does, for an exact figure that no dial stops at.
pub(super) fn typed_setting(rules: &Rules, typed: &str) -> Menu {
    let has_no_effect = |it: &&Setting| {
        matches!(
            it,
            Setting::Floor(_)
                | Setting::Seek(_)
                | Setting::Aim(_)
                | Setting::Choose(_)
                | Setting::Charges(_)
        )
    };
    let parsed = Situation::parse(rules, [typed]).and_then(|situation| {
        let unused = situation.0.iter().find(has_no_effect).map(Setting::unused_error);
        unused.map_or(Ok(situation), Err)
    });
    let problem = parsed.as_ref().err().filter(|_| typed.contains('=')).map(ToString::to_string);
    let row = parsed.map(|it| {
        MenuRow::new(typed).detail(rules.label(Label::EnterToSet)).does(act(Control::Try(None, it)))
    });
    Menu {
        footer: problem.into_iter().collect(),
        ..Menu::new(rules.label(Label::SettingTitle), row).note(rules.label(Label::SettingNote))
    }
}
