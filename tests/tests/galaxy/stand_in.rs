//! Galaxy's API: version 3 for collections and version 1 for roles. Each page of a list has one entry.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use drover_tests::{Reply, Request, WebServer};
use serde_json::{Value, json};

use crate::archives::{self, sha256};

/// Its API wants the token `sesame`. Archives are on another server, as they are for the real one.
pub struct Galaxy {
    pub server: WebServer,
    pub storage: WebServer,
    content: Arc<Mutex<Content>>,
}

#[derive(Default)]
struct Content {
    /// What the API says of each version, by name.
    collections: BTreeMap<String, Vec<Value>>,
    roles: BTreeMap<String, Vec<Value>>,
    files: HashMap<String, Vec<u8>>,
}

impl Galaxy {
    pub fn start() -> Self {
        let content = Arc::new(Mutex::new(Content::default()));
        let (for_api, for_storage) = (content.clone(), content.clone());
        let storage = WebServer::answering(move |request| {
            found(for_storage.lock().unwrap().files.get(&request.path[1..]).cloned())
        });
        let storage_url = storage.url();
        let server = WebServer::answering(move |request| match request.path.strip_prefix("/download/") {
            _ if request.header("authorization") != Some("Token sesame") => {
                ("401 Unauthorized".into(), Vec::new())
            }
            Some(name) => (format!("302 Found\r\nlocation: {storage_url}{name}"), Vec::new()),
            None => found(for_api.lock().unwrap().answer(request).map(|answer| answer.to_string().into())),
        });
        Self { server, storage, content }
    }

    /// Gives its URL.
    pub fn store(&self, name: &str, archive: Vec<u8>) -> String {
        self.content.lock().unwrap().files.insert(name.into(), archive);
        self.storage.url() + name
    }

    pub fn add_collection(&self, name: &str, version: &str, dependencies: Value) {
        let archive = archives::collection(name, version, &dependencies, &format!("{name} {version}"));
        self.add_archive(name, version, dependencies, archive);
    }

    /// It replaces any that has this version.
    pub fn add_archive(&self, name: &str, version: &str, dependencies: Value, archive: Vec<u8>) {
        let ((namespace, short), file) = (name.split_once('.').unwrap(), format!("{name}-{version}.tar.gz"));
        let release = json!({
            "version": version, "href": "", "namespace": {"name": namespace}, "collection": {"name": short},
            "download_url": format!("{}download/{file}", self.server.url()),
            "artifact": {"sha256": sha256(&archive)}, "metadata": {"dependencies": dependencies},
        });
        self.store(&file, archive);
        let mut content = self.content.lock().unwrap();
        let releases = content.collections.entry(name.into()).or_default();
        releases.retain(|other| other["version"] != version);
        releases.push(release);
    }

    pub fn add_role(&self, name: &str, version: &str, dependencies: Value) {
        let url = self.store(
            &format!("{name}-{version}.tar.gz"),
            archives::role(&dependencies, &format!("{name} {version}")),
        );
        self.content
            .lock()
            .unwrap()
            .roles
            .entry(name.into())
            .or_default()
            .push(json!({"name": version, "download_url": url}));
    }
}

fn found(body: Option<Vec<u8>>) -> Reply {
    body.map_or(("404 Not Found".into(), Vec::new()), |body| ("200 OK".into(), body))
}

impl Content {
    fn answer(&self, request: &Request) -> Option<Value> {
        let (path, query) = request.path.split_once('?').unwrap_or((&request.path, ""));
        let query = HashMap::<_, _>::from_iter(query.split('&').filter_map(|pair| pair.split_once('=')));
        let offset: usize = query.get("offset").map_or(0, |offset| offset.parse().unwrap());
        let next = |all: &[Value]| (offset + 1 < all.len()).then(|| format!("{path}?offset={}", offset + 1));
        let collection = |namespace: &str, name: &str| self.collections.get(&format!("{namespace}.{name}"));
        Some(match Vec::from_iter(path.split('/').filter(|part| !part.is_empty()))[..] {
            ["api"] => json!({"available_versions": {"v1": "v1/", "v3": "v3/"}}),
            ["api", "v3", "collections", namespace, name] => {
                collection(namespace, name).map(|_| json!({"updated_at": "2026-01-01T00:00:00Z"}))?
            }
            ["api", "v3", "collections", namespace, name, "versions"] => {
                let all = collection(namespace, name)?;
                json!({"data": [{"version": all[offset]["version"]}], "links": {"next": next(all)}})
            }
            ["api", "v3", "collections", namespace, name, "versions", version] => {
                collection(namespace, name)?.iter().find(|release| release["version"] == version)?.clone()
            }
            ["api", "v1", "roles"] => {
                let id = self
                    .roles
                    .keys()
                    .position(|name| *name == format!("{}.{}", query["owner__username"], query["name"]));
                let role = |position: usize| json!({"id": position + 1, "github_user": "unused", "github_repo": "unused", "summary_fields": {}});
                json!({"results": Vec::from_iter(id.map(role))})
            }
            ["api", "v1", "roles", id, "versions"] => {
                let all = self.roles.values().nth(id.parse::<usize>().ok()? - 1)?;
                json!({"results": [all[offset]], "next_link": next(all)})
            }
            _ => return None,
        })
    }
}
