//! Keyframes: a number that changes over the course of an animation part, or of a sound's note.

use std::fmt;

use bevy::math::curve::{Curve as _, Interval, SampleAutoCurve};
use serde::{Deserialize, Deserializer, de};

/// An animated number: a constant, or a list of values evenly spaced in time and interpolated.
#[derive(Debug, Clone)]
pub(crate) struct Keyframes {
    curve: SampleAutoCurve<f32>,
    extremes: [f32; 2],
}

impl Keyframes {
    /// The largest magnitude of a value, so that a typo cannot ask for a ring of a billion pixels.
    const LIMIT: f32 = 4000.0;

    fn through(values: Vec<f32>) -> Self {
        let steady = [values.first().copied().unwrap_or_default(); 2];
        let values = if values.len() < 2 { steady.to_vec() } else { values };
        let extremes =
            [f32::min, f32::max].map(|pick| values.iter().copied().fold(values[0], pick));
        let curve = SampleAutoCurve::new(Interval::UNIT, values).expect("two values make a curve");
        Self { curve, extremes }
    }

    pub(crate) fn one() -> Self {
        Self::through(vec![1.0])
    }

    pub(crate) fn rising() -> Self {
        Self::through(vec![0.0, 1.0])
    }

    /// The value at `progress`, from 0 to 1.
    pub(crate) fn at(&self, progress: f32) -> f32 {
        self.unlimited_at(progress).clamp(-Self::LIMIT, Self::LIMIT)
    }

    /// The same, for keyframes whose `extremes` have been checked.
    pub(crate) fn unlimited_at(&self, progress: f32) -> f32 {
        self.curve.sample_clamped(progress)
    }

    /// The least value and the greatest.
    pub(crate) fn extremes(&self) -> [f32; 2] {
        self.extremes
    }
}

impl<'de> Deserialize<'de> for Keyframes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// The serde visitor that reads a number or a list of numbers.
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Keyframes;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number or a list of numbers")
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Keyframes, E> {
                self.visit_f64(value as f64)
            }

            fn visit_f64<E>(self, value: f64) -> Result<Keyframes, E> {
                Ok(Keyframes::through(vec![value as f32]))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, values: A) -> Result<Keyframes, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(values))
                    .map(Keyframes::through)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

impl Default for Keyframes {
    fn default() -> Self {
        Self::through(Vec::new())
    }
}
