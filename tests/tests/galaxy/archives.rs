//! Makes archives, with whatever names.

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tar::{Builder, EntryType, Header};

/// A name, a kind, and the contents or where the link leads.
pub type Entry<'a> = (&'a str, EntryType, &'a str);

pub fn file<'a>(name: &'a str, contents: &'a str) -> Entry<'a> {
    (name, EntryType::Regular, contents)
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub fn archive(entries: &[Entry]) -> Vec<u8> {
    let mut builder = Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (name, kind, text) in entries {
        let (mut header, contents) = (Header::new_gnu(), if kind.is_file() { *text } else { "" });
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_link_name_literal(if kind.is_file() { "" } else { text }).unwrap();
        header.set_entry_type(*kind);
        header.set_mode(if name.ends_with(".sh") { 0o6777 } else { 0o666 });
        header.set_size(contents.len() as u64);
        header.set_cksum();
        builder.append(&header, contents.as_bytes()).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

/// A built collection, whose role `say` says `text`.
pub fn collection(name: &str, version: &str, dependencies: &Value, text: &str) -> Vec<u8> {
    let (namespace, name) = name.split_once('.').unwrap();
    let listed = |name: &str, contents: &str| json!({"name": name, "ftype": "file", "chksum_type": "sha256", "chksum_sha256": sha256(contents), "format": 1});
    let (path, tasks) = ("roles/say/tasks/main.yml", format!("- debug: {{msg: {text}}}"));
    let files = json!({"files": [listed(path, &tasks)], "format": 1}).to_string();
    let about =
        json!({"namespace": namespace, "name": name, "version": version, "dependencies": dependencies});
    let manifest =
        json!({"collection_info": about, "file_manifest_file": listed("FILES.json", &files), "format": 1})
            .to_string();
    archive(&[file("MANIFEST.json", &manifest), file("FILES.json", &files), file(path, &tasks)])
}

/// A role that says `text`.
pub fn role(dependencies: &Value, text: &str) -> Vec<u8> {
    let (meta, tasks) =
        (json!({"dependencies": dependencies}).to_string(), format!("- debug: {{msg: {text}}}"));
    archive(&[
        file("top/meta/main.yml", &meta),
        file("top/tasks/main.yml", &tasks),
        file("top/files/run.sh", ""),
    ])
}
