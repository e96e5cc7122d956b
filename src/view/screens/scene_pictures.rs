//! Fills the Gallery's grid with a picture of each scene. They are painted in the background, as they come into sight.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    game::headless::Programme,
    rules::Rules,
    view::{
        animations::picture_of_scene,
        background::{Background, Job},
        intent::Dialog,
        menus::ScenePicture,
        state::DialogStack,
        world::Sheets,
    },
};

/// The pictures painted so far, by the id of their scene.
#[derive(Resource, Default)]
pub(super) struct ScenePictures(HashMap<String, Handle<Image>>);

pub(super) fn show_pictures(
    (dialogs, sheets): (Res<DialogStack>, Res<Sheets>),
    blanks: Query<(Entity, &ScenePicture), Without<ImageNode>>,
    mut background: Background,
    mut job: Local<Job<Vec<usize>, Vec<Image>>>,
    mut pictures: ResMut<ScenePictures>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    if sheets.is_changed() {
        pictures.0.clear();
    }
    let Some(Dialog::Scenes(programme, _)) = dialogs.top() else { return };
    let mut missing = Vec::new();
    for (node, &ScenePicture(index)) in &blanks {
        match pictures.0.get(&programme.scenes[index].id) {
            Some(picture) => _ = commands.entity(node).insert(ImageNode::new(picture.clone())),
            None => missing.push(index),
        }
    }
    if missing.is_empty() {
        return;
    }
    missing.sort_unstable();
    let (scenes, sheets): (Arc<Programme>, Sheets) = (programme.clone(), sheets.clone());
    let paint = move |rules: &Arc<Rules>, indices: Vec<usize>| {
        indices
            .into_iter()
            .map(|index| picture_of_scene(rules, &sheets, &scenes.scenes[index]))
            .collect()
    };
    if let Some(painted) = background.answer(&mut job, &missing, paint) {
        *job = default();
        let ids = missing.into_iter().map(|index| programme.scenes[index].id.clone());
        pictures.0.extend(ids.zip(painted.into_iter().map(|image| images.add(image))));
    }
}
