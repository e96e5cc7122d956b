//! Fonts, colours and the small pieces that every panel is made of.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::Rulebook,
    rules::{
        Id, Tone,
        defs::{SpriteDef, ThemeColor},
    },
    view::{
        input::Intent,
        scene::{Layer, Sheets},
    },
};

#[derive(Resource)]
pub(crate) struct Fonts([Handle<Font>; 4]);

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let faces = [
            dejavu::sans::regular(),
            dejavu::sans::bold(),
            dejavu::serif::bold(),
            dejavu::sans_mono::regular(),
        ];
        let mut fonts = world.resource_mut::<Assets<Font>>();
        Self(faces.map(|bytes| fonts.add(Font::from_bytes(bytes.to_vec()))))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Small,
    Body,
    Strong,
    Title,
    Code,
    Logo,
}

#[derive(SystemParam)]
pub(crate) struct Theme<'w> {
    pub rules: Res<'w, Rulebook>,
    fonts: Res<'w, Fonts>,
    sheets: Res<'w, Sheets>,
}

impl Theme<'_> {
    pub fn color(&self, shade: ThemeColor) -> Color {
        self.rules.color(shade.id()).into()
    }

    pub fn font(&self, style: Style) -> TextFont {
        let (face, size) = match style {
            Style::Small => (0, 12.0),
            Style::Body => (0, 15.0),
            Style::Strong => (1, 15.0),
            Style::Title => (2, 20.0),
            Style::Code => (3, 13.0),
            Style::Logo => (2, 56.0),
        };
        let weight = if matches!(style, Style::Strong | Style::Title | Style::Logo) {
            FontWeight::BOLD
        } else {
            FontWeight::NORMAL
        };
        TextFont {
            font: self.fonts.0[face].clone().into(),
            font_size: FontSize::Px(size),
            weight,
            ..default()
        }
    }

    /// Text that wraps.
    pub fn prose(
        &self,
        text: impl Into<String>,
        style: Style,
        shade: ThemeColor,
    ) -> (Text, TextFont, TextColor) {
        (Text(text.into()), self.font(style), TextColor(self.color(shade)))
    }

    /// Text on one line.
    pub fn text(
        &self,
        text: impl Into<String>,
        style: Style,
        shade: ThemeColor,
    ) -> ((Text, TextFont, TextColor), TextLayout) {
        (self.prose(text, style, shade), TextLayout::no_wrap())
    }

    pub fn fill(&self, shade: ThemeColor) -> BackgroundColor {
        BackgroundColor(self.color(shade))
    }

    /// A bordered box with rounded corners.
    pub fn plate(&self, node: Node, fill: ThemeColor, edge: ThemeColor) -> impl Bundle + use<> {
        let node =
            Node { border: UiRect::all(px(1)), border_radius: BorderRadius::all(px(5)), ..node };
        // One that would not show against its panel is not drawn.
        let color = |shade| {
            if [fill, edge] == [ThemeColor::Panel; 2] { Color::NONE } else { self.color(shade) }
        };
        (node, BackgroundColor(color(fill)), BorderColor::all(color(edge)))
    }

    pub fn keycap(&self, key: &str) -> impl Bundle + use<> {
        let node = Node {
            min_width: px(24),
            height: px(22),
            padding: UiRect::horizontal(px(5)),
            justify_content: JustifyContent::Center,
            ..row(0.0)
        };
        (
            self.plate(node, ThemeColor::Raised, ThemeColor::Edge),
            children![self.text(key, Style::Strong, ThemeColor::Gold)],
        )
    }

    /// A key and what it does, which can also be clicked.
    pub fn hint(&self, key: &str, label: &str, intent: Intent) -> impl Bundle + use<> {
        let node = Node {
            padding: UiRect::axes(px(5), px(2)),
            border_radius: BorderRadius::all(px(6)),
            ..row(6.0)
        };
        (
            Button,
            Hoverable,
            intent,
            node,
            children![self.keycap(key), self.text(label, Style::Body, ThemeColor::Plain)],
        )
    }

    pub fn rule(&self) -> impl Bundle + use<> {
        (
            Node { height: px(1), margin: UiRect::vertical(px(4)), flex_shrink: 0.0, ..default() },
            self.fill(ThemeColor::Edge),
        )
    }

    /// A sprite's first frame, `height` units tall.
    pub fn icon(&self, sprite: Id<SpriteDef>, height: f32) -> impl Bundle + use<> {
        let (image, shape) =
            self.sheets.get(&sprite).map_or((ImageNode::default(), 1.0), |sheet| {
                let rect = Some(sheet.rect(0, Layer::Whole));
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

pub(crate) fn shade_of(tone: Tone) -> ThemeColor {
    match tone {
        Tone::Good => ThemeColor::Good,
        Tone::Neutral => ThemeColor::Plain,
        Tone::Bad => ThemeColor::Warm,
        Tone::Great => ThemeColor::Gold,
    }
}

/// Colour is never the only signal.
pub(crate) fn mark_of(tone: Tone) -> (&'static str, ThemeColor) {
    match tone {
        Tone::Good => ("▲", ThemeColor::Good),
        Tone::Neutral => ("●", ThemeColor::Faint),
        Tone::Bad => ("▼", ThemeColor::Bad),
        Tone::Great => ("★", ThemeColor::Gold),
    }
}

pub(crate) fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), flex_shrink: 0.0, ..default() }
}

pub(crate) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), flex_shrink: 0.0, ..default() }
}

/// Takes the room that the rest of a row leaves, and cuts off what will not fit.
pub(crate) fn stretchy() -> Node {
    Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        overflow: Overflow::clip_x(),
        ..row(6.0)
    }
}

/// On a button that lights up under the pointer.
#[derive(Component, Default)]
pub(crate) struct Hoverable;

pub(super) fn light_buttons(
    theme: Theme,
    mut buttons: Query<
        (&Interaction, &mut BackgroundColor),
        (With<Hoverable>, Changed<Interaction>),
    >,
) {
    for (interaction, mut background) in &mut buttons {
        background.0 = if *interaction == Interaction::None {
            Color::NONE
        } else {
            theme.color(ThemeColor::Edge)
        };
    }
}
