//! Whatever an agent sends is refused, or is a reply that survives the way there and back.

#![no_main]

use drover_protocol::{Reply, frame};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    if let Ok((id, reply)) = frame::decode::<Reply>(body) {
        let again = frame::encode(id, &reply).unwrap();
        assert_eq!(frame::read(&mut &again[..]).unwrap(), (id, reply));
    }
});
