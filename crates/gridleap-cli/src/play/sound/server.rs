//! Finds the PulseAudio server's socket from the environment, by the rules of PulseAudio's own clients.
//!
//! The `pulseaudio` crate's search misses bare paths and lists, and looks too deep in `PULSE_RUNTIME_PATH`.

use anyhow::{Context, Result, anyhow};
use std::ffi::OsString;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

/// Connects to the first server that answers. `variable` reads the environment.
pub fn connect(variable: impl Fn(&str) -> Option<OsString>) -> Result<UnixStream> {
    let mut connection = Err(anyhow!("no PulseAudio or PipeWire server was found"));
    for socket in sockets(|name| variable(name).filter(|value| !value.is_empty())) {
        connection = connection.or_else(|_| {
            UnixStream::connect(&socket).with_context(|| format!("no sound server answers at {}", socket.display()))
        });
    }
    connection
}

fn sockets(variable: impl Fn(&str) -> Option<OsString>) -> Vec<PathBuf> {
    let addresses = variable("PULSE_SERVER").unwrap_or_default();
    let named: Vec<_> = addresses.to_string_lossy().split_whitespace().filter_map(local_socket).collect();
    if !named.is_empty() {
        return named;
    }
    let folder = variable("PULSE_RUNTIME_PATH").map(PathBuf::from);
    let folder = folder.or_else(|| Some(Path::new(&variable("XDG_RUNTIME_DIR")?).join("pulse")));
    folder.map(|folder| folder.join("native")).into_iter().collect()
}

/// The socket of an address such as `/path`, `unix:/path` or `{machine}unix:/path`.
fn local_socket(address: &str) -> Option<PathBuf> {
    let address = match address.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        Some((machine, rest)) => is_this_machine(machine).then_some(rest)?,
        None => address,
    };
    address.strip_prefix("unix:").or(address.starts_with('/').then_some(address)).map(PathBuf::from)
}

fn is_this_machine(name: &str) -> bool {
    let holds_name = |file| std::fs::read_to_string(file).is_ok_and(|text| text.trim() == name);
    ["/etc/machine-id", "/proc/sys/kernel/hostname"].into_iter().any(holds_name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::net::UnixListener;

    #[test]
    fn every_way_of_naming_a_local_server_reaches_it() {
        let root = std::env::temp_dir().join(format!("gridleap-sound-{}", std::process::id()));
        let socket = root.join("pulse/native");
        std::fs::create_dir_all(root.join("pulse")).unwrap();
        let _server = UnixListener::bind(&socket).unwrap();
        let host = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap();
        let reach = |environment: &[(&str, &str)]| {
            let fill_in = |value: &str| value.replace("HOST", host.trim()).replace("ROOT", root.to_str().unwrap());
            let stream = connect(|name| environment.iter().find(|set| set.0 == name).map(|set| fill_in(set.1).into()));
            stream.map(|stream| stream.peer_addr().unwrap().as_pathname().unwrap().to_owned())
        };

        for environment in [
            &[("PULSE_SERVER", "ROOT/pulse/native")][..],
            &[("PULSE_SERVER", "unix:ROOT/pulse/native")],
            &[("PULSE_SERVER", "{HOST}unix:ROOT/pulse/native")],
            &[("PULSE_SERVER", "unix:ROOT/gone ROOT/pulse/native ROOT/gone")],
            &[("PULSE_RUNTIME_PATH", "ROOT/pulse"), ("XDG_RUNTIME_DIR", "ROOT/gone")],
            &[("PULSE_SERVER", ""), ("PULSE_RUNTIME_PATH", ""), ("XDG_RUNTIME_DIR", "ROOT")],
        ] {
            assert_eq!(reach(environment).unwrap(), socket, "{environment:?}");
        }
        let refusal = |environment| reach(environment).unwrap_err().to_string();
        assert!(refusal(&[("PULSE_SERVER", "ROOT/gone"), ("XDG_RUNTIME_DIR", "ROOT")]).ends_with("/gone"));
        assert!(refusal(&[("PULSE_SERVER", "{another-machine}unix:ROOT/pulse/native")]).contains("was found"));
        std::fs::remove_dir_all(root).unwrap();
    }
}
