//! Switching packs on and off.

use super::menu::{Menu, MenuRow};
use crate::{
    rules::{
        Rules,
        defs::{Label, ThemeColor},
        load::AvailablePack,
        text::shown,
    },
    view::{
        intent::{Intent, PackCommand},
        state::PackSelection,
    },
};

pub(super) fn mods(rules: &Rules, mods: &PackSelection, cursor: usize) -> Menu {
    let row = |offer: &AvailablePack| {
        let name =
            offer.manifest.as_ref().ok().and_then(|it| it.name.as_ref()).unwrap_or(&offer.key);
        let is_in_force = offer.origin.as_ref().is_some_and(|own| {
            rules.origins.iter().any(|it| (&it.name, &it.folder) == (&own.name, &own.folder))
        });
        let chosen = mods.packs.chosen.iter().position(|key| *key == offer.key);
        let row = MenuRow::new(format!("{} {name}", if offer.place.is_some() { "■" } else { "□" }));
        let row = row.does(Intent::Packs(PackCommand::Switch(offer.key.clone(), chosen.is_none())));
        let shift = |by| Intent::Packs(PackCommand::Shift(offer.key.clone(), by));
        match (chosen, offer.place) {
            (_, Some(_)) if !is_in_force => {
                row.color(ThemeColor::Warm).detail(rules.label(Label::PackNotLoaded))
            }
            (Some(nth), _) => MenuRow { adjust: Some([-1, 1].map(shift)), ..row }
                .color(ThemeColor::Gold)
                .detail(rules.label_with(Label::PackNumber, &[&(nth + 1)])),
            (None, Some(_)) => row.color(ThemeColor::Good).detail(rules.label(Label::PackRequired)),
            (None, None) => row.detail(&offer.key),
        }
    };
    let about = mods.offers.get(cursor).map(|offer| match &offer.manifest {
        Ok(manifest) => manifest.about.clone(),
        Err(fault) => fault.message().to_owned(),
    });
    let origin = mods
        .offers
        .get(cursor)
        .and_then(|offer| Some(rules.label_with(Label::PackOrigin, &[&offer.origin.as_ref()?])));
    let clashes = mods.clashes.iter().take(2).map(|clash| format!("⚠ {}", clash.message()));
    let home =
        mods.packs.mods().map(|folder| rules.label_with(Label::ModsFolder, &[&shown(folder)]));
    let base = rules.origins.first().map(|base| rules.label_with(Label::BaseRules, &[&base]));
    Menu {
        footer: about.into_iter().chain(origin).chain(clashes).collect(),
        ..Menu::new(rules.label(Label::Mods), mods.offers.iter().map(row))
            .note(rules.label_with(
                Label::ModsNote,
                &[&base.unwrap_or_default(), &home.unwrap_or_default()],
            ))
            .wide()
    }
}
