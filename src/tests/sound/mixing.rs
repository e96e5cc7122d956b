//! Volumes, the cap on voices, the limiter and reloading.

use crate::{
    game::{PlayerAction, Rulebook},
    tests::harness::{Ear, Mod, base, decibels_of, loudest_moment, peak_of},
    view::{
        settings::Settings,
        sound::{MIXING_RATE, Soundscape},
    },
};

#[test]
fn each_volume_turns_down_its_own_sounds() {
    let levels = |change: fn(&mut Settings)| {
        let mut ear = Ear::room(base(), &[]);
        change(&mut ear.world().resource_mut());
        ear.hear(4.0);
        let still = decibels_of(&ear.hear(1.0).frames);
        (still, decibels_of(ear.send(Ear::forced_quaff("demon")).hear(2.0).between(1.0, 2.0)))
    };
    let (air, demon) = levels(|_| {});
    let halved = levels(|it| it.master_volume = 50);
    assert!((air - halved.0 - 12.0).abs() < 0.2 && (demon - halved.1 - 12.0).abs() < 0.2);
    let no_effects = levels(|it| it.effects_volume = 0);
    assert!(no_effects.0 == air && no_effects.1 < air);
    let no_ambience = levels(|it| it.ambience_volume = 0);
    assert!(no_ambience.0 < -100.0 && (no_ambience.1 - demon).abs() < 1.0);
}

#[test]
fn a_pack_that_plays_all_it_can_at_once_is_held_down() {
    let sounds = (0..50).map(|nth| {
        let layer = format!("(time: (0, 3), pitch: {}, level: 10, play: Sine)", 1000 + nth);
        format!(r#"(id: "s{nth}", loudness: -14, layers: [{layer}]),"#)
    });
    let parts = (0..100)
        .map(|nth| format!(r#"(time: (0, 3), alpha: 4000, play: Sound(sound: "s{}")),"#, nth / 2));
    let pack = Mod::new(&format!(
        r#"(sounds: [{}], effects: [Patch(id: "drink", length: 3, cue: 3, parts: [{}])],
            acoustics: [Patch(id: "hall", echo: 0.5, decay: 10, damping: 0)])"#,
        sounds.collect::<String>(),
        parts.collect::<String>()
    ));
    let rules = pack.rules();
    let mut ear = Ear::room(rules.clone(), &[]);
    let heard = ear.send(PlayerAction::Quaff).hear(2.5);
    let (peak, loudness) = (peak_of(&heard.frames), loudest_moment(&heard.frames, MIXING_RATE));
    assert!(peak <= 0.7 && (-20.0..-9.0).contains(&loudness), "{peak}, {loudness}");
    let voices = ear.world().resource::<Soundscape>().those_with_a_voice(&rules);
    assert!(voices.len() == 24 && voices.iter().any(|it| it.sound.as_str() == "burble"));
}

#[test]
fn a_reload_changes_a_loop_that_is_playing() {
    let mut ear = Ear::room(base(), &[]);
    let before = decibels_of(&ear.hear(2.0).frames);
    let louder = Mod::new(r#"(sounds: [Patch(id: "burble", loudness: -20)])"#).rules();
    ear.world().resource_mut::<Rulebook>().0 = louder;
    ear.hear(1.0);
    assert!(decibels_of(&ear.hear(2.0).frames) > before + 8.0);
}
