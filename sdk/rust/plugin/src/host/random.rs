//! The system's secure source of randomness.

use crate::bindings::wit::random as host;

const MOST_IN_ONE_CALL: usize = 1 << 20;

pub fn fill(buffer: &mut [u8]) {
    for part in buffer.chunks_mut(MOST_IN_ONE_CALL) {
        part.copy_from_slice(&host::bytes(part.len() as u32));
    }
}

pub fn bytes<const N: usize>() -> [u8; N] {
    let mut buffer = [0; N];
    fill(&mut buffer);
    buffer
}
