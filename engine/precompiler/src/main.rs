//! `drover-precompiler FOLDER PACKAGE...` prints each package's key, and leaves its code in `FOLDER/KEY.gz`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use drover_grants::Rights;
use drover_plugin::{Package, Platform, Sandbox};
use drover_sandbox::Runtime;
use flate2::Compression;
use flate2::read::GzEncoder;
use sha2::{Digest, Sha256};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().ok_or("usage: drover-precompiler FOLDER PACKAGE...")?;
    fs::create_dir_all(&folder)?;
    let runtime = Runtime::new(folder.clone(), None);
    for path in arguments {
        let bytes: &[u8] = fs::read(path)?.leak();
        let package = Package::bundled("package", bytes, hex::encode(Sha256::digest(bytes)).leak())?;
        let artifact = runtime.artifact(&package, &Rights::unbounded(), &Platform::own())?;
        let (packed, draft) = (folder.join(&artifact.key).with_extension("gz"), folder.join("draft"));
        if !packed.exists() {
            io::copy(
                &mut GzEncoder::new(File::open(&artifact.path)?, Compression::default()),
                &mut File::create(&draft)?,
            )?;
            fs::rename(draft, packed)?;
        }
        writeln!(io::stdout(), "{}", artifact.key)?;
    }
    Ok(())
}
