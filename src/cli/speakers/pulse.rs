//! Plays through a PulseAudio or PipeWire server, by speaking its protocol. That needs no system library.

use std::{
    fs,
    io::{self, BufReader, Read},
    os::unix::net::UnixStream,
    time::Duration,
};

use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, ProtocolError, SampleFormat, SampleSpec, SetClientNameReply,
    stream::{BufferAttr, StreamFlags},
};

use crate::view::sound::{MIXING_RATE, Tap};

const FRAME_BYTES: u32 = 2 * size_of::<f32>() as u32;
/// The server asks for a fiftieth of a second at a time. Each request interrupts whatever is drawing.
const REQUEST_BYTES: u32 = MIXING_RATE / 50 * FRAME_BYTES;
/// About as long as a frame takes to reach the screen. Left to itself, the server keeps two seconds.
const LATENCY_BYTES: u32 = 4 * REQUEST_BYTES;
/// A server that asks for nothing for this long is taken to have gone.
const PATIENCE: Duration = Duration::from_secs(5);

struct Connection {
    socket: BufReader<UnixStream>,
    version: u16,
}

/// Plays until the tap has run dry, or the server has gone.
pub(super) fn play(tap: &Tap) -> Result<(), ProtocolError> {
    let mut server = Connection::open()?;
    let stream: CreatePlaybackStreamReply =
        server.ask(Command::CreatePlaybackStream(stream_wanted()))?;
    let (mut asked_for, mut samples) = (stream.requested_bytes, Vec::new());
    // One latency's worth of silence pushes the end of the fade out to the speakers.
    let mut silence_sent = 0;
    while silence_sent < LATENCY_BYTES {
        let frames = asked_for.min(MIXING_RATE * FRAME_BYTES) / FRAME_BYTES;
        silence_sent = if tap.has_run_dry() { silence_sent + frames * FRAME_BYTES } else { 0 };
        samples.resize(2 * frames as usize, 0.0);
        tap.fill(&mut samples, 2, MIXING_RATE);
        let bytes: Vec<_> = samples.iter().flat_map(|it| it.to_le_bytes()).collect();
        if !bytes.is_empty() {
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        asked_for = server.next_request()?;
    }
    Ok(())
}

fn stream_wanted() -> PlaybackStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Scrywell");
    props.set(Prop::MediaRole, c"game");
    PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::Float32Le,
            channels: 2,
            sample_rate: MIXING_RATE,
        },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: LATENCY_BYTES,
            minimum_request_length: REQUEST_BYTES,
            ..Default::default()
        },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        props,
        ..Default::default()
    }
}

impl Connection {
    fn open() -> Result<Self, ProtocolError> {
        let path =
            pulseaudio::socket_path_from_env().ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let socket = UnixStream::connect(path)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        // A server that wants no cookie still wants one of the right length.
        let cookie = pulseaudio::cookie_path_from_env()
            .and_then(|it| fs::read(it).ok())
            .unwrap_or(vec![0; 256]);
        let auth = AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie,
        };
        server.version = server.ask::<AuthReply>(Command::Auth(auth))?.version.min(server.version);
        let mut props = Props::new();
        props.set(Prop::ApplicationName, c"Scrywell");
        server.ask::<SetClientNameReply>(Command::SetClientName(props))?;
        Ok(server)
    }

    /// Reads a message whole, so that a field which is not understood cannot be taken for the next.
    fn next_message(&mut self) -> Result<Vec<u8>, ProtocolError> {
        let (descriptor, mut message) = (protocol::read_descriptor(&mut self.socket)?, Vec::new());
        protocol::write_descriptor(&mut message, &descriptor)?;
        self.socket.by_ref().take(descriptor.length.into()).read_to_end(&mut message)?;
        Ok(message)
    }

    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut &self.next_message()?[..], self.version)?.1)
    }

    /// Waits until the server wants more, and gives how many bytes.
    fn next_request(&mut self) -> Result<u32, ProtocolError> {
        loop {
            match protocol::read_command_message(&mut &self.next_message()?[..], self.version) {
                Ok((_, Command::Request(request))) => return Ok(request.length),
                Ok((_, Command::PlaybackStreamKilled(_))) => {
                    return Err(io::Error::from(io::ErrorKind::ConnectionAborted).into());
                }
                _ => {}
            }
        }
    }
}
