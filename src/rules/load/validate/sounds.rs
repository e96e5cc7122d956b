//! Checks on what is heard: recipes, acoustics, and the places that name a sound.

use std::ops::RangeInclusive;

use super::Validator;
use crate::rules::{
    defs::{AcousticsDef, AnimationDef, Keyframes, PartKind, SoundDef, SoundLayer, Timbre},
    id::{Id, Kind},
};

const MAX_SECONDS_IN_ALL: f32 = 1200.0;
/// In seconds of one sine. The most takes about two seconds to render.
const MAX_WORK: f32 = 4000.0;
const MAX_WORK_IN_ALL: f32 = 50.0 * MAX_WORK;
const HERTZ: RangeInclusive<f32> = 20.0..=12_000.0;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;
const TIME: RangeInclusive<f32> = 0.0..=SoundDef::MAX_SECONDS;

/// The field that holds a number, the number, and the range that it must be in.
type Bounded = (&'static str, f32, RangeInclusive<f32>);

fn keyed(field: &'static str, keys: &Keyframes, range: RangeInclusive<f32>) -> [Bounded; 2] {
    keys.extremes().map(|value| (field, value, range.clone()))
}

/// The field of the first number that is out of its range, and a message that says so.
fn first_out_of_range(
    numbers: impl IntoIterator<Item = Bounded>,
) -> Option<(&'static str, String)> {
    let (field, value, range) = numbers.into_iter().find(|(_, it, range)| !range.contains(it))?;
    let (least, most) = range.into_inner();
    Some((field, format!("`{field}` has {value}, and its range is {least} to {most}")))
}

impl SoundLayer {
    fn numbers(&self) -> Vec<Bounded> {
        let mut numbers = vec![("time", self.time.0, TIME), ("time", self.time.1, TIME)];
        numbers.extend(keyed("pitch", &self.pitch, HERTZ));
        numbers.extend(keyed("level", &self.level, 0.0..=10.0));
        for (field, (rate, depth)) in [("vibrato", self.vibrato), ("tremolo", self.tremolo)] {
            numbers.extend([(field, rate, 0.0..=200.0), (field, depth, SHARE)]);
        }
        for &(delay, semitones) in &self.notes {
            numbers.extend([("notes", delay, TIME), ("notes", semitones, -48.0..=48.0)]);
        }
        if let Some(scatter) = self.scatter {
            numbers.extend([
                ("count", scatter.count as f32, 1.0..=500.0),
                ("over", scatter.over, TIME),
                ("semitones", scatter.semitones, 0.0..=48.0),
            ]);
        }
        match &self.play {
            Timbre::Sine => {}
            Timbre::Partials(partials) => {
                for &(ratio, level) in partials {
                    numbers.extend([("play", ratio, 0.1..=64.0), ("play", level, 0.0..=10.0)]);
                }
            }
            Timbre::Noise(narrowness) => numbers.push(("play", *narrowness, 0.2..=100.0)),
            Timbre::Bubbles { rate, octaves } => {
                numbers.extend([("rate", *rate, 1.0..=2000.0), ("octaves", *octaves, 0.0..=6.0)]);
            }
            Timbre::Voice { vowel, breath, rough } => {
                numbers.extend([("breath", *breath, SHARE), ("rough", *rough, SHARE)]);
                numbers.extend(
                    [&vowel.0, &vowel.1].into_iter().flat_map(|it| keyed("vowel", it, HERTZ)),
                );
            }
        }
        numbers
    }

    /// What it costs to render, in seconds of one sine.
    fn work(&self) -> f32 {
        let sines = match &self.play {
            Timbre::Sine => 1.0,
            Timbre::Partials(partials) => partials.len() as f32,
            Timbre::Noise(_) | Timbre::Voice { .. } => 3.0,
            Timbre::Bubbles { rate, .. } => 1.0 + rate / 5.0,
        };
        let notes = self.notes.len().max(1) as f32 * self.scatter.map_or(1.0, |it| it.count as f32);
        self.length().max(0.01) * sines.max(1.0) * notes
    }
}

impl Validator<'_> {
    pub(super) fn sounds(&mut self) {
        let (mut seconds, mut work) = (0.0, 0.0);
        for sound in self.rules.sounds.values() {
            let takes = sound.take_count() as f32;
            let own_work = sound.layers.iter().map(SoundLayer::work).sum::<f32>() * takes;
            let faults = self.faults.len();
            self.sound(sound, own_work);
            if self.faults.len() == faults {
                (seconds, work) = (seconds + sound.seconds() * takes, work + own_work);
            }
            if seconds > MAX_SECONDS_IN_ALL || work > MAX_WORK_IN_ALL {
                let message = format!(
                    "with their takes, the sounds last at most {MAX_SECONDS_IN_ALL} seconds in all, \
                     and are at most {MAX_WORK_IN_ALL} seconds of sines"
                );
                self.report(sound.id, sound.id.as_str(), message);
                break;
            }
        }
        self.rules.acoustics.values().for_each(|def| self.acoustics(def));
        self.rules.animations.values().for_each(|def| self.sound_parts(def));
        for feature in self.rules.features.values() {
            let looks = feature.looks.iter().map(|look| look.sound);
            looks.chain([feature.sound]).for_each(|it| self.names_a_loop(feature.id, it));
        }
        for item in self.rules.items.values() {
            if item.looks.iter().any(|look| look.sound.is_some()) {
                self.report(item.id, "sound", "only a feature's `looks` can have a `sound`");
            }
        }
    }

    fn within<T: Kind>(&mut self, id: Id<T>, numbers: impl IntoIterator<Item = Bounded>) {
        if let Some((field, message)) = first_out_of_range(numbers) {
            self.report(id, field, message);
        }
    }

    fn sound(&mut self, sound: &SoundDef, work: f32) {
        let own = [
            ("loudness", sound.loudness, -60.0..=-14.0),
            ("vary", sound.vary, 0.0..=0.5),
            ("takes", sound.takes as f32, 1.0..=8.0),
            ("reach", sound.reach, 2.0..=SoundDef::MAX_REACH),
        ];
        let faults = self.faults.len();
        self.within(sound.id, own);
        for (nth, layer) in sound.layers.iter().enumerate() {
            self.layer(sound.id, nth, layer);
        }
        let (near, message) = match () {
            () if self.faults.len() > faults => return,
            () if sound.layers.is_empty() && sound.file.is_none() => {
                (sound.id.as_str(), "a sound needs `layers` or a `file`".to_owned())
            }
            () if sound.seconds() > SoundDef::MAX_SECONDS => {
                ("layers", format!("a sound lasts at most {} seconds", SoundDef::MAX_SECONDS))
            }
            () if sound.loops && sound.seconds() > 0.0 && sound.seconds() < 0.1 => {
                ("loops", "a loop lasts at least 0.1 seconds".to_owned())
            }
            () if work > MAX_WORK => (
                "layers",
                format!(
                    "this is {work:.0} seconds of sines to render, and the most is {MAX_WORK}: \
                     use fewer notes, partials, bubbles or takes"
                ),
            ),
            () => return,
        };
        self.report(sound.id, near, message);
    }

    fn layer(&mut self, id: Id<SoundDef>, nth: usize, layer: &SoundLayer) {
        let fault = first_out_of_range(layer.numbers()).or_else(|| match &layer.play {
            _ if layer.length() < 0.005 => {
                Some(("time", "a layer ends at least 0.005 seconds after it starts".to_owned()))
            }
            Timbre::Partials(all) if all.is_empty() => {
                Some(("play", "give at least one partial".to_owned()))
            }
            _ => None,
        });
        if let Some((field, message)) = fault {
            self.report_at(
                (SoundDef::KIND, id.as_str()),
                |entry| entry.field("layers")?.items()?.get(nth)?.search(field),
                message,
            );
        }
    }

    fn acoustics(&mut self, def: &AcousticsDef) {
        let numbers = [
            ("echo", def.echo, SHARE),
            ("decay", def.decay, 0.1..=10.0),
            ("damping", def.damping, SHARE),
            ("muffle", def.muffle, 100.0..=20_000.0),
            ("waver", def.waver, 0.0..=0.5),
            ("ambience", def.ambience, 0.0..=2.0),
            ("steps", def.steps, 0.0..=2.0),
        ];
        let given = numbers.into_iter().filter_map(|(field, it, range)| Some((field, it?, range)));
        self.within(def.id, given);
        self.names_a_loop(def.id, def.air);
    }

    fn sound_parts(&mut self, def: &AnimationDef) {
        let pitches = def.all_parts().filter_map(|part| match part.play {
            PartKind::Sound(sound) => Some(("pitch", sound.pitch, 0.25..=4.0)),
            _ => None,
        });
        self.within(def.id, pitches);
    }

    fn names_a_loop<T: Kind>(&mut self, owner: Id<T>, sound: Option<Id<SoundDef>>) {
        if let Some(sound) = sound.and_then(|id| self.rules.sounds.get(id)).filter(|it| !it.loops) {
            let message =
                format!("`{}` is heard steadily here, so it needs `loops: true`", sound.id);
            self.report(owner, sound.id.as_str(), message);
        }
    }
}
