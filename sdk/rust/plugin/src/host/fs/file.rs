use std::io::{self, Read, Write};

use super::{Metadata, OpenFlags, Result, host};
use crate::OsError;

const CHUNK: u32 = 1 << 20;

/// An open file, with no buffer. Dropping it closes it.
#[derive(Debug)]
pub struct File(pub(crate) host::File);

impl File {
    /// Opens a file for reading.
    pub fn open(path: &str) -> Result<Self> {
        Self::open_with(path, OpenFlags::READ, 0)
    }

    /// Creates or empties a file. `mode`, less the umask, is for one that this creates.
    pub fn create(path: &str, mode: u32) -> Result<Self> {
        Self::open_with(path, OpenFlags::WRITE | OpenFlags::CREATE | OpenFlags::TRUNCATE, mode)
    }

    /// Creates a file, and fails if anything is there, a link included.
    pub fn create_new(path: &str, mode: u32) -> Result<Self> {
        Self::open_with(path, OpenFlags::WRITE | OpenFlags::CREATE | OpenFlags::EXCLUSIVE, mode)
    }

    pub fn open_with(path: &str, flags: OpenFlags, mode: u32) -> Result<Self> {
        host::open(path, flags, mode).map(Self).map_err(OsError::at(path))
    }

    /// The next part of the file, or `None` at its end.
    pub fn read_chunk(&self) -> Result<Option<Vec<u8>>> {
        let chunk = self.0.read(CHUNK).map_err(OsError::new)?;
        Ok((!chunk.is_empty()).then_some(chunk))
    }

    /// The rest of the file.
    pub fn read_all(&self) -> Result<Vec<u8>> {
        let Some(mut contents) = self.read_chunk()? else { return Ok(Vec::new()) };
        while let Some(chunk) = self.read_chunk()? {
            contents.extend(chunk);
        }
        Ok(contents)
    }

    /// Writes all of it.
    pub fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        bytes.chunks(CHUNK as usize).try_for_each(|chunk| self.0.write(chunk)).map_err(OsError::new)
    }

    /// Moves to an offset from the start.
    pub fn seek(&self, offset: u64) -> Result<()> {
        self.0.seek(offset).map_err(OsError::new)
    }

    pub fn metadata(&self) -> Result<Metadata> {
        self.0.metadata().map_err(OsError::new)
    }

    pub fn set_mode(&self, mode: u32) -> Result<()> {
        self.0.set_mode(mode).map_err(OsError::new)
    }

    pub fn set_owner(&self, uid: Option<u32>, gid: Option<u32>) -> Result<()> {
        self.0.set_owner(uid, gid).map_err(OsError::new)
    }

    /// Waits until the contents are on the disk.
    pub fn sync(&self) -> Result<()> {
        self.0.sync().map_err(OsError::new)
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let chunk = self.0.read(buffer.len().min(CHUNK as usize) as u32).map_err(OsError::new)?;
        buffer[..chunk.len()].copy_from_slice(&chunk);
        Ok(chunk.len())
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_bytes(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
