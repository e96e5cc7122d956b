//! Fonts, colours and the small pieces that every panel is made of.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    buttons::Hoverable,
    fitted_text::{FittedText, LongLabels},
    fonts::{Fonts, TextStyle},
    layout::row,
};
use crate::{
    game::Rulebook,
    rules::{
        Id, Tone,
        defs::{SpriteDef, ThemeColor},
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
    pub fonts: Res<'w, Fonts>,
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
    ) -> (Text, TextFont, TextColor) {
        (Text(text.into()), self.fonts.font(style), TextColor(self.color(color)))
    }

    /// Text on one line.
    pub(crate) fn text(
        &self,
        text: impl Into<String>,
        style: TextStyle,
        color: ThemeColor,
    ) -> ((Text, TextFont, TextColor), TextLayout) {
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

    /// A bordered box with rounded corners.
    pub(crate) fn plate(
        &self,
        node: Node,
        fill: ThemeColor,
        edge: ThemeColor,
    ) -> impl Bundle + use<> {
        let node =
            Node { border: UiRect::all(px(1)), border_radius: BorderRadius::all(px(5)), ..node };
        // A plate that would not show against its panel is not drawn.
        let color = |color| {
            if [fill, edge] == [ThemeColor::Panel; 2] { Color::NONE } else { self.color(color) }
        };
        (node, BackgroundColor(color(fill)), BorderColor::all(color(edge)))
    }

    pub(crate) fn keycap(&self, key: &str) -> impl Bundle + use<> {
        let node = Node {
            min_width: px(24),
            height: px(22),
            padding: UiRect::horizontal(px(5)),
            justify_content: JustifyContent::Center,
            ..row(0.0)
        };
        (
            self.plate(node, ThemeColor::Raised, ThemeColor::Edge),
            children![self.text(key, TextStyle::Strong, ThemeColor::Gold)],
        )
    }

    /// A key and what it does, which can also be clicked.
    pub(crate) fn hint(&self, key: &str, label: &str, intent: Intent) -> impl Bundle + use<> {
        let node = Node {
            padding: UiRect::axes(px(5), px(2)),
            border_radius: BorderRadius::all(px(6)),
            ..row(6.0)
        };
        (
            Hoverable,
            intent,
            node,
            children![self.keycap(key), self.text(label, TextStyle::Body, ThemeColor::Plain)],
        )
    }

    pub(crate) fn divider(&self) -> impl Bundle + use<> {
        (
            Node { height: px(1), margin: UiRect::vertical(px(4)), flex_shrink: 0.0, ..default() },
            self.fill(ThemeColor::Edge),
        )
    }

    /// A sprite's first frame, `height` units tall.
    pub(crate) fn icon(&self, sprite: Id<SpriteDef>, height: f32) -> impl Bundle + use<> {
        let (image, shape) =
            self.sheets.get(&sprite).map_or((ImageNode::default(), 1.0), |sheet| {
                let rect = Some(sheet.rect(0, SheetLayer::Whole));
                (
                    ImageNode { rect, ..ImageNode::new(sheet.image.clone()) },
                    sheet.size.x / sheet.size.y,
                )
            });
        (
            image,
            Node { width: px(height * shape), height: px(height), flex_shrink: 0.0, ..default() },
        )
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
