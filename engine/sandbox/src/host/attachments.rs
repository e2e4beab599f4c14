use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::sync::Arc;

use wasmtime::component::Resource;

use super::{Host, OpenFile};
use crate::bindings::wit::attachments;
use crate::os_error::OsResult;
use crate::world::Interface;

#[derive(Default)]
pub struct Attachments(HashMap<String, Arc<File>>);

impl Attachments {
    pub fn new(files: Vec<(String, File)>) -> Self {
        Self(files.into_iter().map(|(name, file)| (name, Arc::new(file))).collect())
    }
}

impl attachments::Host for Host {
    fn open(&mut self, name: String) -> OsResult<Resource<OpenFile>> {
        self.permit(Interface::Attachments)?;
        let missing = || io::Error::new(io::ErrorKind::NotFound, format!("nothing is attached as '{name}'"));
        let file = self.attachments.0.get(&name).ok_or_else(missing)?.clone();
        self.make_room()?;
        self.handles.keep(OpenFile::Attached { file, position: 0 })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::attachments::Host as _;
    use super::*;
    use crate::bindings::wit::fs::HostFile;
    use crate::host::testing::{host, reported};
    use crate::world::World;

    #[test]
    fn each_opening_reads_from_the_start_and_none_writes() {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(b"abcdef").unwrap();
        let mut host = host(World::Module);
        host.attachments = Attachments::new(vec![("source".into(), file)]);
        let [first, second] = [(); 2].map(|()| host.open("source".into()).unwrap().rep());
        assert_eq!(host.read(Resource::new_borrow(first), 2).unwrap(), b"ab");
        assert_eq!(host.read(Resource::new_borrow(second), 9).unwrap(), b"abcdef");
        assert_eq!(host.read(Resource::new_borrow(first), 2).unwrap(), b"cd");
        let refusal = reported(host.write(Resource::new_borrow(first), b"x".into()));
        assert_eq!(refusal.message, "an attachment can't be changed");
        assert_eq!(reported(host.open("other".into())).message, "nothing is attached as 'other'");
    }
}
