//! The order in which the Gallery plays its scenes: the reels, and then every scene by chapter.

use std::{ops::Range, sync::Arc};

use indexmap::IndexMap;

use super::scene::Scene;
use crate::rules::Rules;

/// All that the Gallery plays, in order. A scene of a reel comes again in its own chapter.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Programme {
    pub scenes: Vec<Scene>,
    pub chapters: Vec<Chapter>,
}

/// A run of scenes with a title, such as those of a crystal ball.
#[derive(Debug, PartialEq)]
pub(crate) struct Chapter {
    pub title: String,
    pub is_a_reel: bool,
    /// Indices into the programme's scenes. Never empty.
    pub scenes: Range<usize>,
}

impl Programme {
    pub(crate) fn of(rules: &Arc<Rules>) -> Self {
        let (scenes, mut programme) = (Scene::all(rules), Self::default());
        for reel in rules.reels.values() {
            let chosen = reel.scenes.iter().filter_map(|id| scenes.iter().find(|it| it.id == *id));
            programme.add(reel.title.clone(), true, chosen.cloned().collect());
        }
        let mut chapters = IndexMap::<_, Vec<_>>::new();
        scenes.into_iter().for_each(|it| chapters.entry(it.chapter.clone()).or_default().push(it));
        chapters.into_iter().for_each(|(title, scenes)| programme.add(title, false, scenes));
        programme
    }

    pub(crate) fn of_one(scene: Scene) -> Self {
        let mut programme = Self::default();
        programme.add(scene.chapter.clone(), false, vec![scene]);
        programme
    }

    fn add(&mut self, title: String, is_a_reel: bool, scenes: Vec<Scene>) {
        let range = self.scenes.len()..self.scenes.len() + scenes.len();
        self.chapters.extend((!range.is_empty()).then_some(Chapter {
            title,
            is_a_reel,
            scenes: range,
        }));
        self.scenes.extend(scenes);
    }

    /// The index of the chapter that the scene at `index` is in.
    pub(crate) fn chapter_of(&self, index: usize) -> usize {
        self.chapters.iter().position(|it| it.scenes.contains(&index)).unwrap_or_default()
    }

    /// The index of a scene in its own chapter.
    pub(crate) fn find(&self, id: &str) -> Option<usize> {
        self.scenes.iter().rposition(|scene| scene.id == id)
    }
}
