use drover_value::Diagnostic;

use super::Host;
use crate::bindings::wit::random;
use crate::limits;
use crate::world::Interface;

impl random::Host for Host {
    fn bytes(&mut self, count: u32) -> wasmtime::Result<Vec<u8>> {
        self.permit(Interface::Random)?;
        if count as usize > limits::RANDOM_BYTES {
            return Err(limits::too_large("a request for random bytes", limits::RANDOM_BYTES).into());
        }
        let mut bytes = vec![0; count as usize];
        getrandom::fill(&mut bytes)
            .map_err(|error| Diagnostic::new(error).during("can't get random bytes"))?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::random::Host as _;
    use crate::host::testing::host;
    use crate::world::World;

    #[test]
    fn bytes_differ_and_are_bounded() {
        let mut host = host(World::Filter);
        assert_ne!(host.bytes(16).unwrap(), host.bytes(16).unwrap());
        let error = host.bytes(u32::MAX).unwrap_err();
        assert_eq!(error.to_string(), "a request for random bytes is over the limit of 1 MiB");
    }
}
