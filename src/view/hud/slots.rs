//! The markers of the nodes that `frame.rs` spawns, one for each panel to fill.

use bevy::prelude::*;

use crate::view::{
    intent::{Intent, PackCommand},
    widgets::Hoverable,
};

/// The layer over the world that holds floating numbers and other labels.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct LabelLayer;

/// The layer that holds the caption of the Gallery or of a replay.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(crate) struct CaptionLayer;

/// The layer that holds a tip.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct TipLayer;

/// The layer that holds the name of whatever is pointed at.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct TooltipLayer;

/// The topmost layer, which holds the banner of faults.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct FaultPanel;

/// The panel of recent messages, under the world.
#[derive(Component)]
pub(super) struct LogPanel;

/// The row of key hints, each a button, at the foot of the window.
#[derive(Component)]
pub(super) struct HintBar;

/// The panel of the hero's health, food, attributes and intrinsics.
#[derive(Component)]
pub(super) struct StatusPanel;

/// The line that gives the depth, the turn, the seed and the gold.
#[derive(Component)]
pub(super) struct Footnote;

/// The panel that shows the odds, or else the inventory.
#[derive(Component)]
pub(crate) struct OddsPanel;

/// The line that says which rules and packs are in force. Clicking it opens the Mods menu.
#[derive(Component)]
#[require(Hoverable, Intent = Intent::Packs(PackCommand::Browse))]
pub(crate) struct RulesOriginLine;

/// The part of the window that shows the world.
#[derive(Component)]
pub(crate) struct WorldViewport;

/// The layer that holds the open menu.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(crate) struct DialogLayer;

/// The node that holds all the others, and so hears of every click.
#[derive(Component)]
pub(crate) struct InterfaceRoot;
