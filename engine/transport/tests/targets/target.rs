use std::fs;
use std::path::PathBuf;

use drover_grants::{Act, Rights};
use drover_plugin::{Level, Log};
use drover_protocol::{Reply, frame};
use drover_transport::{AgentImage, Connections, Endpoint, FileRequest, Route, Ssh, TransportError};
use tempfile::TempDir;

pub const CONTENT: &str = "the file";

/// A folder that `tests/targets/ssh` treats as a host.
pub struct Target {
    folder: TempDir,
    pub ssh: Ssh,
    pub remote_tmp: Option<String>,
}

impl Target {
    /// `login` is shell code that ends with `run SHELL`.
    pub fn new(login: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("home")).unwrap();
        let ssh = Ssh {
            executable: concat!(env!("CARGO_MANIFEST_DIR"), "/tests/targets/ssh").into(),
            address: "host".into(),
            port: None,
            user: None,
            private_key_file: None,
            password: None,
            host_key_checking: true,
            timeout_seconds: 10,
            retries: 0,
            terminal: true,
            arguments: vec!["-F".into(), folder.path().display().to_string()],
        };
        let target = Self { folder, ssh, remote_tmp: None };
        target.set_login(login);
        target
    }

    pub fn set_login(&self, login: &str) {
        fs::write(self.path("login"), login).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn cache_under(&self, place: &str) -> PathBuf {
        self.path(place).join(format!("drover-{}", rustix::process::geteuid().as_raw()))
    }

    pub fn cache(&self) -> PathBuf {
        self.cache_under("home/.cache")
    }

    pub fn cached_names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.cache()).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| !name.starts_with("whole-")).collect()
    }

    /// The arguments of each run of ssh, with the folder's path shortened.
    pub fn commands(&self) -> Vec<String> {
        let text = fs::read_to_string(self.path("commands")).unwrap_or_default();
        text.replace(self.folder.path().to_str().unwrap(), "TARGET").lines().map(str::to_owned).collect()
    }

    pub fn route(&self) -> Route {
        Route {
            endpoint: Endpoint::Ssh(self.ssh.clone()),
            escalation: None,
            remote_tmp: self.remote_tmp.clone(),
        }
    }

    pub fn connections(&self, agent: AgentImage) -> Connections {
        Connections::new(vec![agent], self.path("controller"))
    }

    pub async fn receive(
        &self,
        connections: &Connections,
        route: &Route,
        name: &str,
    ) -> Result<(), TransportError> {
        let (destination, rights) = (&self.path(name), &Rights::unbounded().into());
        let request =
            FileRequest { source: "source".as_ref(), destination, directory: None, environment: &[], rights };
        connections.receive(route, request, self).await
    }

    pub async fn fetch_through(&self, connections: &Connections) -> Result<String, TransportError> {
        self.receive(connections, &self.route(), "fetched").await?;
        Ok(fs::read_to_string(self.path("fetched")).unwrap())
    }

    /// Connects anew, and fetches a file.
    pub async fn fetch(&self, agent: AgentImage) -> Result<String, TransportError> {
        self.fetch_through(&self.connections(agent)).await
    }
}

impl Log for Target {
    fn write(&self, _: Level, _: &str) {}

    fn record(&self, _: &Act) {}
}

/// Shell code that writes a frame.
pub fn reply(id: u64, reply: Reply) -> String {
    let bytes = frame::encode(id, &reply).unwrap();
    format!("printf '{}'\n", bytes.iter().map(|byte| format!("\\{byte:03o}")).collect::<String>())
}

pub fn file_replies(id: u64) -> String {
    [Reply::Opened { mode: 0o600, size: 8 }, Reply::Data(CONTENT.into()), Reply::Done]
        .map(|one| reply(id, one))
        .concat()
}

/// An agent that greets, waits for a request, and then runs `code`.
pub fn agent_that(code: &str) -> AgentImage {
    let hello = reply(0, Reply::Hello { packages: Vec::new(), is_cramped: false });
    let script = format!("#!/bin/sh\n{hello}head -c 1 >/dev/null\n{code}\n");
    AgentImage {
        bytes: script.leak().as_bytes(),
        digest: "0123",
        target: drover_plugin::Platform::own().target.leak(),
    }
}

/// Serves one file. It is larger than a pipe holds, even when compressed.
pub fn agent() -> AgentImage {
    let mut random = fastrand::Rng::with_seed(1);
    let padding: String = (0..150_000).map(|_| random.alphanumeric()).collect();
    agent_that(&format!("{}cat >/dev/null; exit\n# {padding}", file_replies(1)))
}

pub fn failure(outcome: Result<String, TransportError>) -> String {
    match outcome {
        Err(TransportError::Failed(error)) => error.message,
        other => panic!("expected a failure, not {other:?}"),
    }
}

pub fn unreachable(outcome: Result<String, TransportError>) -> String {
    match outcome {
        Err(TransportError::Unreachable(error)) => error.message,
        other => panic!("expected an unreachable host, not {other:?}"),
    }
}
