use std::sync::Arc;

use drover_plugin::Catalog;

#[test]
fn the_index_agrees_with_every_manifest() {
    let packages = || drover_bundle::packages().unwrap();
    let catalog = Catalog::new(packages(), Arc::new(|warning| panic!("{warning}")));
    assert!(!packages().is_empty());
    for package in packages() {
        for declared in &package.manifest().plugins {
            for name in declared.names() {
                let full_name = format!("{}.{name}", package.collection().unwrap());
                let found = catalog.find(declared.kind, &full_name).expect(&full_name);
                assert_eq!(found.package.digest, package.digest);
                assert_eq!((found.name(), &*found.declaration().name), (&*declared.name, &*declared.name));
            }
        }
    }
}

#[test]
fn no_agent_needs_a_dynamic_loader() {
    assert_eq!(drover_bundle::AGENTS[0].target, drover_plugin::Platform::own().target);
    drover_bundle::AGENTS.iter().for_each(|agent| assert_static(agent.bytes));
}

fn assert_static(agent: &[u8]) {
    const INTERPRETER: usize = 3;
    let number =
        |at: usize, size: usize| agent[at..at + size].iter().rfold(0, |sum, byte| sum << 8 | *byte as usize);
    assert_eq!(agent[..6], *b"\x7fELF\x02\x01", "a 64-bit little-endian executable");
    let (headers, header_size, count) = (number(32, 8), number(54, 2), number(56, 2));
    assert!((0..count).all(|index| number(headers + index * header_size, 4) != INTERPRETER));
}
