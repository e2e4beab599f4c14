//! Streams a file to the controller.

use std::fs::File;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use drover_protocol::Reply;
use drover_value::{Diagnostic, Result};

use crate::exchange::{Input, Output};

pub fn send(file: File, path: &Path, input: &Input, output: &Output) -> Result<Reply> {
    stream(file, input, output).map(|()| Reply::Done).map_err(|error| {
        Diagnostic::new(error).during(format!("could not read {} on the target", path.display()))
    })
}

fn stream(mut file: File, input: &Input, output: &Output) -> io::Result<()> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    output.send(&Reply::Opened { mode: metadata.mode(), size: metadata.len() }).map_err(io::Error::other)?;
    while output.send_chunk(&mut file)? {
        if input.is_cancelled() {
            return Err(io::Error::other("the controller stopped receiving"));
        }
    }
    Ok(())
}
