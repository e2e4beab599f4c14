//! The contract as Rust types and traits.

use drover_plugin::contract::Version;
use wasmtime::component::{HasSelf, Linker};

pub use self::drover::plugin as wit;
use crate::host::Host;

wasmtime::component::bindgen!({
    path: "../../wit",
    world: "plugin",
    imports: { default: trappable },
    trappable_error_type: { "drover:plugin/types.os-error" => crate::os_error::OsFailure },
    with: {
        "drover:plugin/fs.file": crate::host::OpenFile,
        "drover:plugin/net.connection": crate::host::Connection,
        "drover:plugin/http.download": crate::host::Download,
        "drover:plugin/process.terminal": crate::host::Terminal,
    },
});

/// Offers the host's interfaces under one version's names. A series whose WIT differs from today's
/// needs bindings of its own for those interfaces alone.
pub fn link(linker: &mut Linker<Host>, version: Version) -> wasmtime::Result<()> {
    macro_rules! link {
        ($($interface:ident)*) => {$(
            let mut instance = linker.instance(&version.name_of(stringify!($interface)))?;
            wit::$interface::add_to_linker_instance::<_, HasSelf<Host>>(&mut instance, |host| host)?;
        )*};
    }
    link!(attachments clock display env events fs http log mappings net process project random source system target types vars);
    Ok(())
}
