//! The real agent on a `local` connection. Modules are left to the end-to-end tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

use drover_grants::{Act, Rights};
use drover_plugin::{Artifact, Level, Log, Modes};
use drover_protocol::{Reply, frame};
use drover_transport::{
    AgentImage, Connections, Endpoint, Escalation, FileRequest, Method, ModuleRequest, Route,
};
use drover_value::Map;
use tempfile::TempDir;

const AGENT: &str = env!("CARGO_BIN_EXE_drover-agent");

struct Local {
    connections: Connections,
    folder: TempDir,
}

impl Local {
    fn new() -> Self {
        static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| fs::read(AGENT).unwrap());
        let folder = TempDir::new().unwrap();
        let image = AgentImage {
            bytes: &BYTES,
            digest: "0123",
            target: drover_plugin::Platform::own().target.leak(),
        };
        Self { connections: Connections::new(vec![image], folder.path().into()), folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn route(&self, escalation: Option<Escalation>) -> Route {
        Route {
            endpoint: Endpoint::Local,
            escalation,
            remote_tmp: Some(self.path("tmp").display().to_string()),
        }
    }

    async fn fetch(&self, route: &Route, source: &Path, name: &str) -> Result<Vec<u8>, String> {
        let (destination, rights) = (&self.path(name), &Rights::unbounded().into());
        let request = FileRequest { source, destination, directory: None, environment: &[], rights };
        let received = self.connections.receive(route, request, &Silence).await;
        received.map(|()| fs::read(destination).unwrap()).map_err(|error| error.to_string())
    }
}

struct Silence;

impl Log for Silence {
    fn write(&self, _: Level, _: &str) {}

    fn record(&self, _: &Act) {}
}

fn sudo(password: Option<&str>) -> Escalation {
    Escalation {
        method: Method::Sudo,
        user: "someone else".into(),
        password: password.map(|password| password.to_owned().into()),
        executable: Some(format!("'{}/tests/agent/sudo'", env!("CARGO_MANIFEST_DIR"))),
        flags: None,
        directory: None,
        prompt_words: Vec::new(),
        timeout_seconds: 12,
        allow_same_user: false,
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn streams_overlap_directly_and_through_a_tunnel() {
    let local = Local::new();
    let content: Vec<u8> = (0..1_000_000u32).flat_map(u32::to_le_bytes).collect();
    let source = local.path("source");
    fs::write(&source, &content).unwrap();
    let (direct, tunnel) = (local.route(None), local.route(Some(sudo(Some("right")))));
    let (a, b, c, d) = tokio::join!(
        local.fetch(&direct, &source, "a"),
        local.fetch(&tunnel, &source, "b"),
        local.fetch(&tunnel, &source, "c"),
        local.fetch(&direct, &source, "d"),
    );
    assert!([a, b, c, d].into_iter().all(|fetched| fetched.unwrap() == content));
}

#[tokio::test]
async fn a_failed_transfer_names_its_cause_and_spares_the_connection() {
    let local = Local::new();
    let route = local.route(None);
    let fifo = local.path("fifo");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    for (source, name, cause) in [
        (&*local.path("absent"), "copy", "on the target: No such file or directory"),
        (local.folder.path(), "copy", "on the target: it is not a regular file"),
        (&fifo, "copy", "on the target: it is not a regular file"),
        (AGENT.as_ref(), "absent/copy", "could not write"),
    ] {
        let error = local.fetch(&route, source, name).await.unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    fs::write(local.path("empty"), "").unwrap();
    assert_eq!(local.fetch(&route, &local.path("empty"), "copy").await.unwrap(), b"");
}

#[tokio::test]
async fn each_refusal_of_sudo_has_its_message() {
    let local = Local::new();
    for (escalation, message) in [
        (sudo(None), "Missing sudo password"),
        (Escalation { flags: Some(Vec::new()), ..sudo(None) }, "Missing sudo password"),
        (sudo(Some("wrong")), "Incorrect sudo password"),
        (sudo(Some("right\nreboot")), "the become password contains a line break"),
        (
            Escalation { executable: Some("/no/sudo".into()), ..sudo(None) },
            "could not run '/no/sudo' on the target",
        ),
    ] {
        let error = local.fetch(&local.route(Some(escalation)), AGENT.as_ref(), "copy").await.unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[tokio::test]
async fn a_package_that_never_loads_is_an_error() {
    let local = Local::new();
    fs::write(local.path("package"), "not machine code").unwrap();
    let artifact = Arc::new(Artifact { key: "ab".into(), path: local.path("package") });
    let request = ModuleRequest {
        sources: None,
        compile: Box::new(move |_| Ok(artifact.clone())),
        name: "ping".into(),
        arguments: Map::new(),
        path_parameters: Vec::new(),
        modes: Modes::default(),
        rights: Rights::unbounded().into(),
        environment: Vec::new(),
        directory: None,
        attachments: Vec::new(),
        background: None,
    };
    let flight = local.connections.send(&local.route(None), request).await.unwrap();
    let error = flight.result(&Silence).await.unwrap_err().to_string();
    assert!(error.starts_with("the agent could not load the module 'ping'"), "{error}");
}

#[test]
fn the_agent_lists_whole_packages_and_exits_at_the_end_of_its_input() {
    let cache = TempDir::new().unwrap();
    for name in ["package-ab", "part-1-2", "agent-0123"] {
        fs::File::create(cache.path().join(name)).unwrap().set_modified(Artifact::seal()).unwrap();
    }
    fs::write(cache.path().join("package-cd"), "changed since").unwrap();
    let output = Command::new(AGENT).arg("/").current_dir(&cache).stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success());
    assert_eq!(
        output.stdout,
        frame::encode(0, &Reply::Hello { packages: vec!["ab".into()], is_cramped: false }).unwrap()
    );
}
