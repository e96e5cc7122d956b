//! The markers of the nodes that `frame.rs` spawns, one for each panel to fill.

use bevy::prelude::*;

use crate::view::{
    intent::{Intent, PackCommand},
    widgets::Hoverable,
};

#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct LabelLayer;

#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(crate) struct CaptionLayer;

#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct TipLayer;

#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct TooltipLayer;

#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct FaultPanel;

#[derive(Component)]
pub(super) struct LogPanel;

#[derive(Component)]
pub(super) struct HintBar;

#[derive(Component)]
pub(super) struct StatusPanel;

#[derive(Component)]
pub(super) struct Footnote;

#[derive(Component)]
pub(crate) struct OddsPanel;

#[derive(Component)]
#[require(Hoverable, Intent = Intent::Packs(PackCommand::Browse))]
pub(crate) struct RulesOriginLine;

/// The part of the window that shows the world.
#[derive(Component)]
pub(crate) struct WorldViewport;

#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(crate) struct DialogLayer;

/// The node that holds all the others, and so hears of every click.
#[derive(Component)]
pub(crate) struct InterfaceRoot;
