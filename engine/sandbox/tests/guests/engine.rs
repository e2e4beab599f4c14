//! Stand-ins for the engine, and the packages that tests run.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use drover_grants::{Act, Rights};
use drover_plugin::{
    Catalog, Channel, Color, Console, Instances, Kind, Level, Log, Package, Permit, Plugin, Sandbox,
};
use drover_sandbox::Runtime;
use drover_value::{Fault, Map, Value};
use parking_lot::Mutex;

static SAMPLER: LazyLock<PathBuf> = LazyLock::new(|| crate::built::package("sampler"));

pub static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Runtime::new(env!("CARGO_TARGET_TMPDIR").into(), None));

static THIRD_PARTY: LazyLock<Catalog> = LazyLock::new(|| catalog(Package::read(&SAMPLER).unwrap()));

/// The same package, as if it came with drover.
static BUNDLED: LazyLock<Catalog> = LazyLock::new(|| {
    let mut package = Package::read(&SAMPLER).unwrap();
    package.bundled = true;
    catalog(package)
});

pub fn catalog(package: Package) -> Catalog {
    Catalog::new(vec![package], Arc::new(|warning| panic!("{warning}")))
}

pub fn plugin(kind: Kind, name: &str) -> Plugin {
    THIRD_PARTY.find(kind, name).unwrap()
}

pub fn bundled_filter(name: &str) -> Plugin {
    BUNDLED.find(Kind::Filter, name).unwrap()
}

pub fn apply(plugin: &Plugin, arguments: Vec<Value>, instances: &Instances) -> Result<Value, Fault> {
    RUNTIME.filter(plugin, arguments, Map::new(), instances, Transcript::new().permit())
}

/// The message, without the sampler's path or a backtrace.
pub fn brief(message: &str) -> String {
    message.split("\nguest backtrace").next().unwrap().replace(&format!(" in {}", SAMPLER.display()), "")
}

/// All that was logged or displayed.
#[derive(Default)]
pub struct Transcript(Mutex<String>);

impl Transcript {
    pub fn new() -> Arc<Self> {
        Arc::default()
    }

    /// All rights, with this as the log.
    pub fn permit(self: &Arc<Self>) -> Permit {
        Permit { rights: Arc::new(Rights::unbounded()), log: self.clone() }
    }

    pub fn text(&self) -> String {
        self.0.lock().clone()
    }
}

impl Log for Transcript {
    fn write(&self, level: Level, message: &str) {
        *self.0.lock() += &format!("{level:?}: {message}\n");
    }

    fn record(&self, _: &Act) {}
}

impl Console for Transcript {
    fn write(&self, _: Channel, text: &str, _: Option<Color>) {
        *self.0.lock() += text;
    }

    fn flush(&self) {
        *self.0.lock() += "<flush>";
    }

    fn columns(&self) -> Option<u32> {
        None
    }

    fn colored(&self) -> bool {
        false
    }
}

/// Writes a component with no code, which compiles at once. Its manifest promises the filter `f`,
/// and it imports a function `f` from the interface, if one is given.
pub fn hollow_package(folder: &Path, import: Option<&str>) -> PathBuf {
    const INSTANCE_TYPE: &[u8] = b"\x01\x42\x02\x01\x40\x00\x01\x00\x04\x00\x01f\x01\x00";
    let sized = |bytes: &[u8]| [&[bytes.len() as u8], bytes].concat();
    let section = |id: u8, parts: &[&[u8]]| [vec![id], sized(&parts.concat())].concat();
    let mut bytes = b"\0asm\x0d\0\x01\0".to_vec();
    bytes.extend(section(0, &[&sized(b"drover-manifest"), b"[filters.f]"]));
    if let Some(import) = import {
        bytes.extend(section(7, &[INSTANCE_TYPE]));
        bytes.extend(section(10, &[b"\x01\x00", &sized(import.as_bytes()), b"\x05\x00"]));
    }
    let path = folder.join("hollow.wasm");
    std::fs::write(&path, bytes).unwrap();
    path
}
