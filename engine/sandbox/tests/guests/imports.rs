use drover_plugin::{Instances, Kind, Package};

use crate::engine::{apply, catalog, hollow_package};

#[test]
fn a_package_that_does_not_fit_the_contract_gets_a_plain_message() {
    let cases = [
        (
            None,
            "the filter 'f' in hollow.wasm can't run: its package doesn't export 'drover:plugin/filter@0.1.0'",
        ),
        (
            Some("wasi:cli/environment@0.3.0"),
            "can't load the plugin package hollow.wasm: it imports 'wasi:cli/environment@0.3.0', which drover doesn't provide",
        ),
        (
            Some("drover:plugin/log@0.2.0"),
            "can't load the plugin package hollow.wasm: it was built for version 0.2.0 of the plugin contract, and this drover speaks 0.1.0",
        ),
        (
            Some("drover:plugin/log@0.1.0"),
            "can't load the plugin package hollow.wasm: it doesn't match version 0.1.0 of the plugin contract: ",
        ),
    ];
    for (import, start) in cases {
        let folder = tempfile::tempdir().unwrap();
        let package = Package::read(&hollow_package(folder.path(), import)).unwrap();
        let filter = catalog(package).find(Kind::Filter, "f").unwrap();
        let cause = apply(&filter, vec![], &Instances::default()).unwrap_err().cause;
        let message = cause.message.replace(&format!("{}/", folder.path().display()), "");
        assert!(message.starts_with(start) && cause.hint.is_some(), "{message}");
    }
}
