//! `Mixer`: starts, moves and fades kira's voices, so that they match the `Soundscape`.

use std::convert::Infallible;

use bevy::{
    platform::{cell::SyncCell, collections::HashMap},
    prelude::*,
};
use kira::{
    AudioManager, AudioManagerSettings, Easing, Mix, Tween,
    backend::{Backend, Renderer},
    effect::{
        filter::{FilterBuilder, FilterHandle},
        reverb::{ReverbBuilder, ReverbHandle},
    },
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};

use super::{
    bank::Bank,
    denormal_guard::DenormalGuard,
    limiter::Limiter,
    soundscape::{Cue, CueSource, MAX_VOICES, Room, Soundscape},
    voice::{GLIDE_SECONDS, SLOW_FADE_SECONDS, Voice, decibels, over},
};
use crate::{
    game::{GameEvent, Rulebook},
    rules::{
        Id,
        defs::{EngineSound, PartKind, SoundDef},
    },
    view::settings::Settings,
};

/// The mean time round the loops of kira's reverb, which turns a decay into its feedback.
const REVERB_LOOP_SECONDS: f32 = 0.031;

/// The handles of all that is playing. It exists only while something takes its samples.
#[derive(Resource)]
pub(crate) struct Mixer(SyncCell<Desk>);

struct Desk {
    manager: AudioManager<Handover>,
    /// All but the interface is played through this track, and so is muffled and echoed.
    room_track: TrackHandle,
    muffle: FilterHandle,
    reverb: ReverbHandle,
    room: Option<Room>,
    master_volume: Option<u32>,
    bank: Bank,
    voices: HashMap<(CueSource, Id<SoundDef>), Voice>,
    voices_begun: i32,
}

/// A backend that only keeps kira's renderer, for whoever will draw samples from it.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Mixer {
    /// A mixer, and the renderer that gives its samples.
    pub(crate) fn new(sample_rate: u32) -> (Self, Renderer) {
        let mut main_track_builder = MainTrackBuilder::new();
        main_track_builder.add_built_effect(Box::<Limiter>::default());
        let Ok(mut manager) = AudioManager::<Handover>::new(AudioManagerSettings {
            main_track_builder,
            backend_settings: sample_rate,
            ..default()
        });
        let mut track = TrackBuilder::new().sound_capacity(4 * MAX_VOICES);
        track.add_built_effect(Box::new(DenormalGuard));
        let muffle =
            track.add_effect(FilterBuilder::new().cutoff(f64::from(Room::default().muffle)));
        let reverb = track.add_effect(ReverbBuilder::new().mix(Mix::DRY));
        let room_track = manager.add_sub_track(track).expect("a new manager has room for a track");
        let renderer = manager.backend_mut().0.take().expect("a new manager starts its backend");
        let desk = Desk {
            manager,
            room_track,
            muffle,
            reverb,
            room: None,
            master_volume: None,
            bank: default(),
            voices: default(),
            voices_begun: 0,
        };
        (Self(SyncCell::new(desk)), renderer)
    }

    /// Makes each frame wait for its sounds to be rendered.
    pub(crate) fn awaiting_sounds(mut self) -> Self {
        self.0.get().bank.is_awaited = true;
        self
    }
}

/// A volume in percent, on a curve that sounds even.
fn gain_of(volume: u32) -> f32 {
    (volume as f32 / 100.0).powi(2)
}

/// Has sounds rendered before their moment: the commonest, and those of each animation as it is queued.
pub(super) fn prepare_what_is_coming(
    (rules, time): (Res<Rulebook>, Res<Time<Real>>),
    mut events: MessageReader<GameEvent>,
    mut mixer: ResMut<Mixer>,
) {
    let Desk { bank, voices, .. } = mixer.0.get();
    if rules.is_changed() {
        bank.follow(&rules);
        voices.drain().for_each(|(_, mut voice)| voice.fade_out());
    }
    bank.forget_the_unused(time.elapsed());
    // These answer a key at once. The engine's others can be a frame late.
    use EngineSound::*;
    for sound in [Step, Button, MenuOpen, MenuMove, MenuBack] {
        bank.prepare(&rules.0, sound.id());
    }
    for event in events.read() {
        let GameEvent::Animated(animation) = event else { continue };
        let Some(first) = rules.animations.get(animation.id) else { continue };
        for def in first.takes.iter().filter_map(|&id| rules.animations.get(id)).chain([first]) {
            for part in def.all_parts() {
                if let PartKind::Sound(part) = part.play {
                    bank.prepare(&rules.0, part.sound);
                }
            }
        }
    }
}

pub(super) fn follow_the_soundscape(
    (rules, settings, soundscape): (Res<Rulebook>, Res<Settings>, Res<Soundscape>),
    (time, real_time): (Res<Time>, Res<Time<Real>>),
    mut mixer: ResMut<Mixer>,
) {
    let desk = mixer.0.get();
    desk.set_room(soundscape.room);
    desk.set_master_volume(settings.master_volume);
    let frame_seconds = time.delta_secs().max(real_time.delta_secs());
    let mut before = std::mem::take(&mut desk.voices);
    for cue in soundscape.those_with_a_voice(&rules) {
        let Some(sound) = rules.sounds.get(cue.sound) else { continue };
        let key = (cue.source, cue.sound);
        let mut voice = before.remove(&key).unwrap_or_else(|| {
            desk.voices_begun = desk.voices_begun.wrapping_add(1);
            Voice::new(sound, &cue, frame_seconds, desk.voices_begun)
        });
        let volume = if cue.source.is_ambience() {
            settings.ambience_volume
        } else {
            settings.effects_volume
        };
        let is_in_the_room = !matches!(cue.source, CueSource::Interface(_));
        let waver = if is_in_the_room { soundscape.room.waver } else { 0.0 };
        let pitch = cue.pitch * (1.0 + waver * voice.drift(real_time.elapsed_secs_wrapped()));
        voice.follow(Cue { gain: cue.gain * gain_of(volume), pitch, ..cue });
        if let Some(take) = voice.take_to_begin(|| desk.bank.next_take(&rules.0, cue.sound)) {
            let played =
                if is_in_the_room { desk.room_track.play(take) } else { desk.manager.play(take) };
            voice.handle = played.ok();
        }
        desk.voices.insert(key, voice);
    }
    before.values_mut().for_each(Voice::fade_out);
}

impl Desk {
    fn set_room(&mut self, room: Room) {
        let tween = match self.room.replace(room) {
            Some(before) if before == room => return,
            Some(_) => over(SLOW_FADE_SECONDS),
            None => over(0.0),
        };
        // The ear hears little of a cutoff's way down until it is nearly there.
        let easing = if room.muffle < Room::default().muffle {
            Easing::OutPowi(4)
        } else {
            Easing::InPowi(2)
        };
        self.muffle.set_cutoff(f64::from(room.muffle), Tween { easing, ..tween });
        self.reverb.set_mix(Mix(room.echo), tween);
        self.reverb.set_damping(f64::from(room.damping), tween);
        // A decay is the time that it takes to fall by 60 dB.
        let feedback = 0.001_f32.powf(REVERB_LOOP_SECONDS / room.decay);
        self.reverb.set_feedback(f64::from(feedback), tween);
    }

    fn set_master_volume(&mut self, volume: u32) {
        let seconds = match self.master_volume.replace(volume) {
            Some(before) if before == volume => return,
            Some(_) => GLIDE_SECONDS,
            None => 0.0,
        };
        self.manager.main_track().set_volume(decibels(gain_of(volume)), over(seconds));
    }
}
