//! Plays on the system's default device, through cpal.

use std::{
    error::Error,
    sync::{Arc, mpsc},
    time::Duration,
};

use cpal::{
    ErrorKind,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use crate::view::sound::Tap;

/// How often the thread looks for a reason to let the device go.
const POLL: Duration = Duration::from_millis(250);

/// Plays until the tap has run dry, the device has gone, or another has become the default.
pub(super) fn play(tap: &Arc<Tap>) -> Result<(), Box<dyn Error>> {
    let host = cpal::default_host();
    let device = host.default_output_device().ok_or("there is no output device")?;
    let config = device.default_output_config()?.config();
    let (channels, rate, source) = (config.channels, config.sample_rate, tap.clone());
    let (report, errors) = mpsc::channel();
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _| source.fill(samples, channels, rate),
        move |error| _ = report.send(error),
        None,
    )?;
    stream.play()?;
    let is_the_default =
        || host.default_output_device().and_then(|it| it.id().ok()) == device.id().ok();
    while !tap.has_run_dry() && is_the_default() {
        let is_fatal = |it: &cpal::Error| {
            matches!(it.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated)
        };
        if let Some(error) = errors.recv_timeout(POLL).ok().filter(is_fatal) {
            return Err(error.into());
        }
    }
    Ok(())
}
