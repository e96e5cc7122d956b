//! A private sound server that plays to nothing. The benchmark of the window shares this file.

use std::{
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use tempfile::TempDir;

pub(crate) struct SoundServer {
    pub process: Child,
    /// The value of `PULSE_SERVER` that reaches it.
    pub address: String,
    _home: TempDir,
}

impl SoundServer {
    /// Its sink is called `test`.
    pub(crate) fn start(socket: &Path) -> Self {
        // One that was killed leaves its socket behind.
        std::fs::remove_file(socket).ok();
        let home = TempDir::new().unwrap();
        let mut process = Command::new("pulseaudio")
            .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "-L"])
            .arg(format!(
                "module-native-protocol-unix auth-anonymous=1 socket={}",
                socket.display()
            ))
            .args(["-L", "module-null-sink sink_name=test rate=48000 norewinds=1"])
            .envs(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, home.path())))
            .stderr(Stdio::null())
            .spawn()
            .expect("pulseaudio is installed");
        while !socket.exists() {
            assert!(process.try_wait().unwrap().is_none(), "pulseaudio did not start");
            sleep(Duration::from_millis(20));
        }
        Self { process, address: format!("unix:{}", socket.display()), _home: home }
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
