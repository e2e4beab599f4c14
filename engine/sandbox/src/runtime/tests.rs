use std::sync::Arc;

use drover_plugin::contract::{CURRENT, Version};
use drover_plugin::{Catalog, Instances, Kind, Package, Sandbox};
use drover_value::{Map, Value};

use super::Runtime;
use crate::host::testing::permit;

/// A bundled package, as if it had been built for another version.
fn relabelled(version: &'static str) -> Catalog {
    let paths =
        drover_bundle::packages().unwrap().into_iter().find(|package| package.name == "filters-paths");
    let (mut bytes, label) = (paths.unwrap().bytes().to_vec(), format!("@{CURRENT}"));
    while let Some(start) = bytes.windows(label.len()).position(|window| window == label.as_bytes()) {
        bytes[start + 1..start + label.len()].copy_from_slice(version.as_bytes());
    }
    Catalog::new(vec![Package::bundled("paths", bytes.leak(), version).unwrap()], Arc::new(drop))
}

#[test]
fn several_versions_are_served_side_by_side() {
    let cache = tempfile::tempdir().unwrap();
    let mut runtime = Runtime::new(cache.path().into(), None);
    runtime.packages.loaders.served = &[Version([0, 7, 2]), Version([8, 1, 0])];
    let apply = |version| {
        let basename = relabelled(version).find(Kind::Filter, "basename").unwrap();
        let applied =
            runtime.filter(&basename, vec!["/a/b".into()], Map::new(), &Instances::default(), permit());
        applied.map_err(|fault| fault.cause.message)
    };
    for version in ["0.7.1", "0.7.2", "8.0.5"] {
        assert_eq!(apply(version), Ok(Value::from("b")), "{version}");
    }
    let refusal = apply("0.7.3").unwrap_err();
    assert!(
        refusal.ends_with("version 0.7.3 of the plugin contract, and this drover speaks 0.7.2 and 8.1.0")
    );
}
