//! The markers of the nodes that `frame.rs` spawns, one for each panel to fill.

use bevy::prelude::*;

use crate::{
    rules::defs::SkinSprite,
    view::{
        intent::{Intent, PackCommand},
        widgets::{BlocksClicks, Hoverable, Skin},
    },
};

/// The layer over the world that holds floating numbers and other labels.
#[derive(Component)]
pub(super) struct LabelLayer;

/// The place for the caption of the Gallery or of a replay.
#[derive(Component)]
pub(crate) struct CaptionSlot;

/// The place for a hint of the Hall's tour.
#[derive(Component)]
pub(super) struct TourSlot;

/// The place for a tip.
#[derive(Component)]
pub(super) struct TipSlot;

/// The place for the buttons of a passing mode, such as looking around.
#[derive(Component)]
pub(super) struct ModeSlot;

/// The layer that holds the name of whatever is pointed at.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct TooltipLayer;

/// The layer that holds the card of a row of the odds.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct CardLayer;

/// The layer that holds the frames round what the cursor is on and what the tour points at.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct HighlightLayer;

/// The topmost layer, which holds the banner of faults.
#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct FaultPanel;

/// The recent messages.
#[derive(Component)]
pub(super) struct LogPanel;

/// The bar of buttons at the foot of the window.
#[derive(Component)]
#[require(BlocksClicks, Skin = Skin(SkinSprite::Panel))]
pub(super) struct ButtonBar;

/// The panel of the hero's portrait, health, food, attributes and intrinsics.
#[derive(Component)]
#[require(BlocksClicks, Skin = Skin(SkinSprite::Panel))]
pub(super) struct StatusPanel;

/// The place for the row of slots that holds the hero's charms.
#[derive(Component)]
pub(super) struct CharmPanel;

/// The lines that give the place, the turn and the seed.
#[derive(Component)]
pub(super) struct Footnote;

/// All the height that the odds panel may take.
#[derive(Component)]
pub(super) struct OddsSlot;

/// The panel that shows the odds.
#[derive(Component)]
#[require(BlocksClicks, Skin = Skin(SkinSprite::Panel))]
pub(crate) struct OddsPanel;

/// The line that says which rules and packs are in force. Clicking it opens the Mods menu.
#[derive(Component)]
#[require(Hoverable, Intent = Intent::Packs(PackCommand::Browse))]
pub(crate) struct RulesOriginLine;

/// The place for the open menu.
#[derive(Component)]
pub(crate) struct DialogSlot;

/// The node that holds all the others, and so hears of every click. A click that no panel takes is on the world.
#[derive(Component)]
pub(crate) struct InterfaceRoot;
