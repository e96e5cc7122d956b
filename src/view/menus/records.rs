//! The tabs that lead to the history and to each page of the almanac.

use super::{
    almanac, history,
    menu::{Menu, MenuTab},
};
use crate::{
    game::{perception::Perception, storage::PastRun},
    rules::{Rules, defs::Label},
    view::intent::{Dialog, RecordsTab},
};

pub(super) fn page(
    rules: &Rules,
    shown: &Perception,
    runs: &[PastRun],
    open: RecordsTab,
    cursor: usize,
) -> Menu {
    let tabs = [
        (RecordsTab::History, Label::TabHistory),
        (RecordsTab::Outcomes, Label::TabOutcomes),
        (RecordsTab::Charms, Label::CharmsTitle),
        (RecordsTab::Intrinsics, Label::IntrinsicsTitle),
    ];
    let tabs = tabs.map(|(tab, label)| MenuTab {
        label: rules.label(label).to_owned(),
        dialog: Dialog::Records(tab),
        is_current: tab == open,
    });
    let stories = Vec::from_iter(runs.iter().map(|run| &run.record.story));
    let menu = match open {
        RecordsTab::History => history::runs(rules, runs, cursor),
        RecordsTab::Outcomes => almanac::page(rules, almanac::outcomes(rules, &stories), cursor),
        RecordsTab::Charms => almanac::page(rules, almanac::charms(rules, shown, &stories), cursor),
        RecordsTab::Intrinsics => {
            almanac::page(rules, almanac::intrinsics(rules, &stories), cursor)
        }
    };
    Menu { tabs: tabs.into(), ..menu.wide() }
}
