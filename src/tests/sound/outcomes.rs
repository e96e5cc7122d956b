//! Every outcome is heard, at its moment, and tells no secret.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    game::{PlayerAction, headless::Scene},
    rules::{
        Id, Rules,
        defs::{EngineAnimation, PartKind},
    },
    tests::harness::{
        Ear, Heard, Mod, base, decibels_of, furnished, peak_of, quaff_rows, rules_with,
    },
    view::{
        playback::Playback,
        recorder::SoundRecorder,
        settings::Settings,
        sound::{CueSource, Soundscape},
    },
};

/// The scenes whose own animation has no sound that is played, not counting the wind-up or what follows.
fn silent_scenes(rules: &Arc<Rules>, is_wanted: impl Fn(&Scene) -> bool) -> Vec<String> {
    let mut ear = Ear(SoundRecorder::new(rules.clone()));
    ear.world().resource_mut::<Settings>().ambience_volume = 0;
    let mut is_heard = |scene: &Scene| {
        let Some(main) = scene.main_animation(rules).map(Id::new) else { return false };
        ear.begin(scene);
        while !ear.is_over() {
            let heard = ear.hear(0.02);
            let world = ear.world();
            let sounds_now = world.resource::<Soundscape>().cues.iter().any(|cue| {
                let is_mains = |seed| world.resource::<Playback>().seed_of(main) == Some(seed);
                matches!(cue.source, CueSource::Part(seed, _) if is_mains(seed))
            });
            if sounds_now && peak_of(&heard.frames) > 0.02 {
                return true;
            }
        }
        false
    };
    Scene::all(rules)
        .into_iter()
        .filter(|it| is_wanted(it) && !is_heard(it))
        .map(|it| it.id)
        .collect()
}

#[test]
fn every_outcome_and_every_intrinsic_is_heard() {
    assert_eq!(silent_scenes(&rules_with(&["frog-king"]), |_| true), [""; 0]);
}

#[test]
fn an_outcome_with_no_sound_is_found() {
    let pack =
        Mod::new(&quaff_rows(r#"(id: "mute", label: "Mute", weight: 1, then: [Say("Hush.")])"#));
    pack.write("e.ron", r#"(effects: [Patch(id: "nymph", parts: [], each: Remove)])"#);
    let is_wanted = |it: &Scene| ["quaff/mute", "quaff/nymph", "quaff/snakes"].contains(&&*it.id);
    let silent = BTreeSet::from_iter(silent_scenes(&pack.rules(), is_wanted));
    assert_eq!(silent, ["quaff/mute", "quaff/nymph"].map(str::to_owned).into());
}

#[test]
fn every_animation_that_plays_once_has_a_sound_and_every_sound_is_used() {
    let rules = rules_with(&["frog-king"]);
    let auras = rules.intrinsics.values().filter_map(|it| it.aura);
    let ambience = rules.terrains.values().filter_map(|it| Some(it.ambience?.effect));
    // A step has its own sound, whatever trace it leaves.
    let traces = [EngineAnimation::Ripple.id(), EngineAnimation::WetStep.id()];
    let exempt = BTreeSet::from_iter(auras.chain(ambience).chain(traces));
    let silent = rules.animations.values().filter(|def| {
        !exempt.contains(&def.id)
            && def.all_parts().all(|it| !matches!(it.play, PartKind::Sound(_)))
    });
    assert_eq!(silent.map(|it| it.id).collect::<Vec<_>>(), []);

    let files = crate::rules::load::embedded_files();
    let text: String = files.iter().filter_map(|(_, bytes)| str::from_utf8(bytes).ok()).collect();
    let is_named = |id: &str| {
        ["sound", "air", "step"].iter().any(|field| text.contains(&format!("{field}: \"{id}\"")))
            || crate::rules::defs::engine_ids().any(|it| it == ("sound", id))
    };
    assert_eq!(rules.sounds.names().filter(|id| !is_named(id)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn snakes_hiss_the_demon_booms_and_the_nymph_laughs_seen_or_not() {
    for settings in [&[][..], &["has=blind"]] {
        for (outcome, sound) in [("snakes", "hiss"), ("demon", "boom"), ("nymph", "giggle")] {
            let heard = Ear::room(base(), settings).act(Ear::forced_quaff(outcome));
            assert!(heard.has("gulp") && heard.has(sound), "{outcome}, {settings:?}");
        }
    }
}

fn drink_with(parts: &str) -> Ear {
    let pack = format!(r#"(effects: [Patch(id: "drink", length: 4, cue: 4, parts: [{parts}])])"#);
    let mut ear = Ear::room(Mod::new(&pack).rules(), &[]);
    ear.world().resource_mut::<Settings>().ambience_volume = 0;
    ear.hear(4.0);
    ear
}

#[test]
fn a_sound_begins_at_its_part_and_fades_when_that_ends() {
    let mut ear = drink_with(
        r#"(time: (1, 1.5), play: Sound(sound: "air_of_the_trance")), (time: (0.5, 0.501), play: Sound(sound: "knock"))"#,
    );
    let heard = ear.send(PlayerAction::Quaff).hear(3.8);
    assert!(peak_of(heard.between(0.0, 0.49)) < 1e-3 && peak_of(heard.between(0.5, 0.56)) > 0.05);
    assert!(decibels_of(heard.between(3.3, 3.8)) < decibels_of(heard.between(1.3, 1.5)) - 40.0);
}

#[test]
fn skipping_an_animation_fades_its_sound() {
    let level_of = |heard: &Heard, from: f32| decibels_of(heard.between(from, from + 0.02));
    let [played, skipped] = [false, true].map(|skips| {
        let mut ear = drink_with(r#"(time: (0, 3), play: Sound(sound: "ball_sings"))"#);
        ear.send(Ear::forced_quaff("tepid")).hear(0.5);
        if skips {
            ear.world().resource_mut::<Playback>().hurry();
        }
        ear.hear(0.9)
    });
    assert!(level_of(&skipped, 0.0) > level_of(&played, 0.0) - 4.0, "it is cut, and not faded");
    assert!(level_of(&skipped, 0.7) < level_of(&played, 0.7) - 15.0);
}

#[test]
fn a_magic_fountain_sounds_exactly_like_a_plain_one() {
    let [plain, magic] = ["fountain=plain", "fountain=magic"].map(|fountain| {
        let mut ear = Ear::room(base(), &[fountain]);
        let mut frames = ear.hear(2.0).frames;
        // Only until the dice decide whether it dries.
        frames.extend(ear.send(Ear::forced_quaff("refresh")).hear(1.0).frames);
        frames
    });
    assert!(peak_of(&plain) > 0.05 && plain == magic);
}

#[test]
fn a_fight_that_the_hero_cannot_know_of_is_silent() {
    let brawlers = [(16, 9, r#"monster: "jackal""#), (17, 9, r#"monster: "jackal""#)];
    let sounds = |settings: &[&str]| {
        let mut ear = Ear::room(furnished(&brawlers), settings);
        let cues = ear.act(PlayerAction::Wait).cues.into_iter().map(|(_, cue)| cue.source);
        cues.filter(|it| matches!(it, CueSource::Part(..) | CueSource::Deed(_))).count()
    };
    assert!(sounds(&["has=conflict"]) > 0 && sounds(&[]) > 0);
    assert_eq!(sounds(&["has=conflict,blind"]) + sounds(&["has=blind"]), 0);
}
