//! Plugins to and from a real OCI registry, and from a URL.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use drover_tests::{Project, Run, WebServer, expect};
use sha2::{Digest, Sha256};

use crate::checkout;

/// `ada`, whose password is `sesame`.
const ACCOUNT: &str = "ada:$2b$04$biPrMVmuUVStS1LqR1bwbOk7lchmtku1KMUz.vfYxM8XUMICA98XS";

struct Registry {
    server: Child,
    address: String,
}

impl Registry {
    fn start(project: &Project) -> Self {
        project.write("accounts", ACCOUNT).write(
            "registry.yml",
            "{version: 0.1, storage: {filesystem: {rootdirectory: blobs}}, http: {addr: '127.0.0.1:0'},
              auth: {htpasswd: {realm: tests, path: accounts}}, log: {accesslog: {disabled: true}}}",
        );
        let mut server = project
            .program("docker-registry")
            .args(["serve", "registry.yml"])
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut log = BufReader::new(server.stderr.take().unwrap()).lines().map_while(Result::ok);
        let address =
            log.find_map(|line| Some(line.split_once("listening on ")?.1.split('"').next()?.to_owned()));
        std::thread::spawn(|| log.count());
        Self { server, address: address.expect("the registry starts") }
    }
}

impl Drop for Registry {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

fn package() -> (Vec<u8>, String) {
    let bytes = fs::read(checkout().join("tests/releases/0.1/project/library/kept.wasm")).unwrap();
    (bytes.clone(), hex::encode(Sha256::digest(bytes)))
}

fn plugin(project: &Project, password: &str, arguments: &[&str]) -> Run {
    let mut command = project.command();
    project.run(
        command
            .arg("plugin")
            .args(arguments)
            .env("DROVER_REGISTRY_USER", "ada")
            .env("DROVER_REGISTRY_PASSWORD", password),
    )
}

#[track_caller]
fn expect_refusal(run: &Run, text: &str) {
    assert!(run.code == 1 && run.stderr.contains(text), "expected {text:?}:\n{run}");
}

#[test]
fn a_package_is_published_and_installed_by_its_digest() {
    let (project, (bytes, digest)) = (Project::new(), package());
    let registry = Registry::start(project.write("built.wasm", &bytes));
    let tag = format!("oci://{}/acme/kept:1.0", registry.address);
    expect_refusal(&plugin(&project, "wrong", &["publish", "built.wasm", &tag]), "401");
    let published = plugin(&project, "sesame", &["publish", "built.wasm", &tag]);
    let pinned = published.stdout.trim().strip_prefix("published ").unwrap_or_else(|| panic!("{published}"));

    let install = |arguments: &[&str]| plugin(&project, "sesame", &[&["install"], arguments].concat());
    expect_refusal(&install(&[&tag]), &format!("that tag now means {pinned}"));
    expect_refusal(
        &install(&[&tag, "--sha256", &"0".repeat(64)]),
        &format!("has the sha256 digest {digest}"),
    );
    expect(&install(&[pinned, "-o", "a.wasm"]), 0, "installed a.wasm");
    expect(&install(&[&tag, "--sha256", &digest]), 0, "/kept.wasm");
    assert!(fs::read(project.path().join("a.wasm")).unwrap() == bytes);

    let mut tampered = bytes;
    tampered[1000] ^= 1;
    project.write(format!("blobs/docker/registry/v2/blobs/sha256/{}/{digest}/data", &digest[..2]), tampered);
    expect_refusal(&install(&[pinned, "-o", "b.wasm"]), "it was changed or damaged");
    assert!(!project.path().join("b.wasm").exists());
}

#[test]
fn a_package_is_installed_from_a_url_by_its_digest() {
    let (project, (bytes, digest)) = (Project::new(), package());
    let server = WebServer::answering(move |request| match request.path.as_str() {
        "/kept.wasm" => ("200 OK".into(), bytes.clone()),
        "/local" => ("302 Found\r\nlocation: file:///etc/passwd".into(), Vec::new()),
        _ => ("200 OK".into(), b"text".into()),
    });
    let install = |path: &str, more: &[&str]| {
        plugin(&project, "", &[&["install", &(server.url() + path), "-o", "a.wasm"], more].concat())
    };
    expect_refusal(&install("kept.wasm", &[]), "give it with --sha256");
    expect_refusal(&install("other", &["--sha256", &digest]), "it was changed or damaged");
    expect_refusal(&install("other", &["--sha256", &hex::encode(Sha256::digest("text"))]), "WebAssembly");
    expect_refusal(&install("local", &["--sha256", &digest]), "it is not an http or https URL");
    project.write("a.wasm", "the operator's");
    expect_refusal(&install("kept.wasm", &["--sha256", &digest]), "use --force");
    expect(&install("kept.wasm", &["--sha256", &digest, "--force"]), 0, "It is granted nothing");
}

#[test]
fn a_registry_that_asks_for_a_token_gets_one() {
    let (project, (bytes, digest)) = (Project::new(), package());
    let layer =
        format!(r#"{{"layers": [{{"mediaType": "application/wasm", "digest": "sha256:{digest}"}}]}}"#);
    let server =
        WebServer::answering(move |request| match (request.path.as_str(), request.header("authorization")) {
            (
                "/token?service=tests&scope=repository%3Akept%3Apull%2Cpush",
                Some("Basic YWRhOnNlc2FtZQ=="),
            ) => ("200 OK".into(), br#"{"token": "t"}"#.into()),
            ("/v2/kept/manifests/latest", Some("Bearer t")) => ("200 OK".into(), layer.clone().into()),
            (_, Some("Bearer t")) => ("200 OK".into(), bytes.clone()),
            _ => (
                r#"401 Unauthorized
www-authenticate: Bearer realm="/token",service="tests",scope="repository:kept:pull,push""#
                    .replace('\n', "\r\n"),
                Vec::new(),
            ),
        });
    let source = format!("oci://127.0.0.1:{}/kept", server.port);
    expect(&plugin(&project, "sesame", &["install", &source, "--sha256", &digest]), 0, "installed ");
}
