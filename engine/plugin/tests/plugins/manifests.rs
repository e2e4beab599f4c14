use std::fs;
use std::path::Path;

use drover_plugin::{Manifest, Type};

use crate::component::{COMPONENT, CORE_MODULE, component, manifest_section, section};

const DOCUMENTED: &str = include_str!("../../../../docs/manifest.md");

fn read(bytes: &[u8]) -> Result<Manifest, String> {
    Manifest::from_component(bytes, Path::new("sample.wasm")).map_err(|error| error.to_string())
}

fn example() -> &'static str {
    DOCUMENTED.split("```").nth(1).unwrap().strip_prefix("toml\n").unwrap()
}

#[test]
fn each_invalid_manifest_gets_its_error() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/manifests/invalid");
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().unwrap() == "toml" {
            let error = read(&component(fs::read(&path).unwrap())).unwrap_err() + "\n";
            let expected = path.with_extension("error");
            if std::env::var_os("DROVER_BLESS").is_some() {
                fs::write(&expected, &error).unwrap();
            }
            assert_eq!(error, fs::read_to_string(expected).unwrap(), "{}", path.display());
        }
    }
}

#[test]
fn the_documented_example_reads_the_same_however_it_is_saved() {
    let clean = read(&component(example())).unwrap();
    assert_eq!(clean.plugins[0].parameters["path"].r#type, Type::Path);
    assert!(clean.plugins[0].has_target_half() && !clean.plugins[0].has_controller_half());
    for saved in
        [example().replace('\n', "\r\n"), format!("\u{feff}{}", example()), example().replace(" = ", "\t=\t")]
    {
        assert_eq!(format!("{:?}", read(&component(saved)).unwrap()), format!("{clean:?}"));
    }
}

#[test]
fn parts_come_from_any_section_in_any_order() {
    let library = "[parameter_groups.a]\ninclude = ['b']\nparameters = { mode = {}, owner = {} }\n\0";
    let own = "collection = 'acme.tools'\n[modules.m]\ninclude = ['a']\nparameters.mode.type = 'raw'\0";
    let module = [CORE_MODULE, &manifest_section([library, own].concat())].concat();
    let outer = manifest_section("[parameter_groups.b]\ninclude = ['a']\nparameters.group = {}");
    let manifest = read(&[COMPONENT, &section(1, &module), &outer].concat()).unwrap();
    let parameters = &manifest.plugins[0].parameters;
    assert_eq!(manifest.collection.as_deref(), Some("acme.tools"));
    assert_eq!(Vec::from_iter(parameters.keys()), ["mode", "owner", "group"]);
    assert_eq!(parameters["mode"].r#type, Type::Raw);
}

#[test]
fn what_is_no_package_is_named() {
    let whole = component("[filters.f]");
    let group = (0..2000).map(|index| format!("parameters.parameter{index} = {{}}\n")).collect::<String>();
    let users = (0..2000).map(|index| format!("[modules.m{index}]\ninclude = ['g']\n")).collect::<String>();
    let cases: [(&[u8], &str); 9] = [
        (b"#!/usr/bin/python", "is not a WebAssembly component"),
        (CORE_MODULE, "is a core WebAssembly module"),
        (COMPONENT, "has no manifest"),
        (&whole[..whole.len() - 1], "is damaged"),
        (&component(b"\xff"), "is not UTF-8"),
        (&component(vec![b' '; 5 << 20]), "is larger than 4 MiB"),
        (&component("[filters.f]\0[filters.f]"), "the filter 'f' is declared twice"),
        (&component("description = 'a'\0description = 'b'"), "'description' is set in two parts"),
        (&component(format!("[parameter_groups.g]\n{group}{users}")), "groups come to more than 4 MiB"),
    ];
    for (bytes, expected) in cases {
        let error = read(bytes).unwrap_err();
        assert!(error.contains(expected) && error.contains("sample.wasm"), "{error}");
    }
}

#[test]
fn a_damaged_package_is_read_or_refused_by_name() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut bytes = component(example());
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = if random.bool() { random.u8(..) } else { random.choice(*b"[]{}=.,\"\n\0").unwrap() };
        }
        match read(&bytes) {
            Ok(manifest) => assert!(!manifest.plugins.is_empty()),
            Err(error) => assert!(error.contains("sample.wasm"), "{error}"),
        }
    }
}
