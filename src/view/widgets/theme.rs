//! Colours, text and the small pieces that every panel is made of.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    buttons::Hoverable,
    fitted_text::{FittedText, LongLabels},
    fonts::TextStyle,
    layout::row,
    skin::{ART_SCALE, Skin},
};
use crate::{
    game::Rulebook,
    rules::{
        Id, Tone,
        defs::{SkinSprite, SpriteDef, ThemeColor},
    },
    view::{
        intent::Intent,
        world::{SheetLayer, Sheets},
    },
};

/// A system parameter that makes text, plates, icons and buttons in the game's colours and fonts.
#[derive(SystemParam)]
pub(crate) struct Theme<'w> {
    pub rules: Res<'w, Rulebook>,

    long_labels: Res<'w, LongLabels>,
    sheets: Res<'w, Sheets>,
}

impl Theme<'_> {
    pub(crate) fn color(&self, color: ThemeColor) -> Color {
        self.rules.color(color.id()).into()
    }

    /// Text that wraps.
    pub(crate) fn prose(
        &self,
        text: impl Into<String>,
        style: TextStyle,
        color: ThemeColor,
    ) -> (Text, TextStyle, TextColor) {
        (Text(text.into()), style, TextColor(self.color(color)))
    }

    /// Text on one line.
    pub(crate) fn text(
        &self,
        text: impl Into<String>,
        style: TextStyle,
        color: ThemeColor,
    ) -> ((Text, TextStyle, TextColor), TextLayout) {
        (self.prose(text, style, color), TextLayout::no_wrap())
    }

    /// Text on one line, which turns small if its parent proves too narrow. It may then wrap, if `may_wrap`.
    pub(crate) fn fitted(
        &self,
        text: &str,
        style: TextStyle,
        color: ThemeColor,
        may_wrap: bool,
    ) -> impl Bundle + use<> {
        let fitted = FittedText { text: text.to_owned(), style, may_wrap };
        let (style, layout) = fitted.look(&self.long_labels);
        (self.prose(text, style, color), layout, fitted)
    }

    pub(crate) fn fill(&self, color: ThemeColor) -> BackgroundColor {
        BackgroundColor(self.color(color))
    }

    /// Darkens the world behind a line of text, so that it can be read there.
    pub(crate) fn backing(&self) -> TextBackgroundColor {
        TextBackgroundColor(self.color(ThemeColor::Ink).with_alpha(0.96))
    }

    /// Text on one line with a dark line all round it, for use over pictures.
    pub(crate) fn outlined(
        &self,
        text: &str,
        style: TextStyle,
        color: Color,
    ) -> impl Bundle + use<> {
        let copy =
            |color, node| (Text::new(text), style, TextColor(color), TextLayout::no_wrap(), node);
        let ink = self.color(ThemeColor::Ink).with_alpha(color.alpha());
        let edge = |side: Vec2| {
            let (left, top) = (px(side.x * ART_SCALE), px(side.y * ART_SCALE));
            copy(ink, Node { position_type: PositionType::Absolute, left, top, ..default() })
        };
        (
            row(0.0),
            children![
                edge(Vec2::X),
                edge(Vec2::NEG_X),
                edge(Vec2::Y),
                edge(Vec2::NEG_Y),
                copy(color, Node::default())
            ],
        )
    }

    /// A lightly framed box, for a tip or a caption.
    pub(crate) fn plate(&self, node: Node) -> (Skin, Node) {
        (Skin(SkinSprite::Plate), Node { padding: UiRect::axes(px(10), px(8)), ..node })
    }

    /// A box that stands out by its colours.
    pub(crate) fn highlight(
        &self,
        node: Node,
        fill: ThemeColor,
        edge: ThemeColor,
    ) -> impl Bundle + use<> {
        (
            Node { border: UiRect::all(px(ART_SCALE)), ..node },
            self.fill(fill),
            BorderColor::all(self.color(edge)),
        )
    }

    /// A dark track, filled from the left to `share` of its width.
    pub(crate) fn bar(&self, track: Node, share: f32, color: ThemeColor) -> impl Bundle + use<> {
        (track, self.fill(ThemeColor::Ink), children![self.bar_level(share, self.color(color))])
    }

    /// The filled part of a bar.
    pub(crate) fn bar_level(&self, share: f32, color: Color) -> impl Bundle + use<> {
        let level = Node {
            width: percent(100.0 * share.clamp(0.0, 1.0)),
            min_width: px(if share > 0.0 { ART_SCALE } else { 0.0 }),
            height: percent(100),
            border: UiRect::vertical(px(ART_SCALE)),
            ..default()
        };
        let bevel =
            BorderColor { top: color.lighter(0.15), ..BorderColor::all(color.darker(0.12)) };
        (level, BackgroundColor(color), bevel)
    }

    pub(crate) fn keycap(&self, key: &str) -> impl Bundle + use<> {
        let node = Node {
            min_width: px(22),
            height: px(22),
            padding: UiRect::new(px(6), px(4), px(0), px(0)),
            justify_content: JustifyContent::Center,
            ..row(0.0)
        };
        (
            Skin(SkinSprite::Button),
            node,
            children![self.text(key, TextStyle::Small, ThemeColor::Gold)],
        )
    }

    /// A key and what it does, which can also be clicked.
    pub(crate) fn hint(&self, key: &str, label: &str, intent: Intent) -> impl Bundle + use<> {
        let node = Node {
            padding: UiRect::axes(px(4), px(2)),
            ..row(if label.is_empty() { 0.0 } else { 6.0 })
        };
        (
            Hoverable,
            intent,
            node,
            children![self.keycap(key), self.text(label, TextStyle::Small, ThemeColor::Plain)],
        )
    }

    /// One of a row of buttons, of which the current one is lit. They share the row's width.
    pub(crate) fn tab(&self, label: &str, is_current: bool, intent: Intent) -> impl Bundle + use<> {
        let (skin, ink) = match is_current {
            true => (SkinSprite::ButtonLit, ThemeColor::Gold),
            false => (SkinSprite::Button, ThemeColor::Plain),
        };
        let node = Node {
            height: px(26),
            flex_grow: 1.0,
            padding: UiRect::horizontal(px(6)),
            justify_content: JustifyContent::Center,
            ..row(0.0)
        };
        (intent, Skin(skin), node, children![self.text(label, TextStyle::Small, ink)])
    }

    pub(crate) fn divider(&self) -> impl Bundle + use<> {
        let node = Node {
            height: px(ART_SCALE),
            margin: UiRect::vertical(px(3)),
            flex_shrink: 0.0,
            ..default()
        };
        (node, self.fill(ThemeColor::Raised))
    }

    /// A sprite's first frame, at `scale` units to a pixel.
    pub(crate) fn icon(&self, sprite: Id<SpriteDef>, scale: f32) -> (ImageNode, Node) {
        let (image, size) =
            self.sheets.get(&sprite).map_or((ImageNode::default(), Vec2::ZERO), |sheet| {
                let rect = Some(sheet.rect(0, SheetLayer::Whole));
                (ImageNode { rect, ..ImageNode::new(sheet.image()) }, sheet.size * scale)
            });
        (image, Node { width: px(size.x), height: px(size.y), flex_shrink: 0.0, ..default() })
    }

    /// A sprite's first frame, as large as fits a square of this side. The scale is whole, if it can be.
    pub(crate) fn icon_within(&self, sprite: Id<SpriteDef>, side: f32) -> (ImageNode, Node) {
        let scale = self.sheets.get(&sprite).map_or(1.0, |sheet| side / sheet.size.max_element());
        self.icon(sprite, if scale < ART_SCALE { scale } else { scale.floor() })
    }
}

pub(crate) fn color_of(tone: Tone) -> ThemeColor {
    match tone {
        Tone::Good => ThemeColor::Good,
        Tone::Neutral => ThemeColor::Plain,
        Tone::Bad => ThemeColor::Warm,
        Tone::Great => ThemeColor::Gold,
    }
}

/// A tone's symbol and colour, since colour must never be the only signal.
pub(crate) fn mark_of(tone: Tone) -> (&'static str, ThemeColor) {
    match tone {
        Tone::Good => ("▲", ThemeColor::Good),
        Tone::Neutral => ("●", ThemeColor::Faint),
        Tone::Bad => ("▼", ThemeColor::Bad),
        Tone::Great => ("★", ThemeColor::Gold),
    }
}
