use drover_protocol::frame::{self, Error};
use drover_protocol::{CHUNK_BYTES, Reply, Request, Secret};

#[test]
fn frames_are_read_back_in_order_with_their_ids() {
    let frames =
        [(7, Request::Data(vec![0xff; CHUNK_BYTES])), (u64::MAX, Request::End), (1, Request::Cancel)];
    let bytes: Vec<u8> =
        frames.iter().flat_map(|(id, request)| frame::encode(*id, request).unwrap()).collect();
    let mut pipe = &bytes[..];
    for expected in frames {
        assert_eq!(frame::read(&mut pipe).unwrap(), expected);
    }
    assert!(matches!(frame::read::<Request>(&mut pipe), Err(Error::Closed)));
}

#[test]
fn a_frame_that_is_cut_anywhere_is_a_closed_pipe() {
    let bytes = frame::encode(1, &Reply::Result(b"result".to_vec())).unwrap();
    for length in 0..bytes.len() {
        assert!(matches!(frame::read::<Reply>(&mut &bytes[..length]), Err(Error::Closed)), "{length}");
    }
}

#[test]
fn an_oversized_frame_is_refused_from_its_header() {
    let header = |length: usize| (length as u32).to_le_bytes();
    assert_eq!(frame::body_length(header(frame::MAX_BYTES)).unwrap(), frame::MAX_BYTES);
    assert!(matches!(frame::body_length(header(frame::MAX_BYTES + 1)), Err(Error::TooLarge(..))));
}

#[test]
fn bytes_after_a_message_are_refused() {
    let mut bytes = frame::encode(1, &Reply::Done).unwrap();
    bytes.push(0);
    assert!(matches!(frame::decode::<Reply>(&bytes[frame::HEADER_BYTES..]), Err(Error::TrailingBytes)));
}

#[test]
fn damaged_frames_are_errors_or_other_valid_messages() {
    let mut random = fastrand::Rng::with_seed(1);
    let hello =
        frame::encode(0, &Reply::Hello { packages: vec!["one".into(), "two".into()], is_cramped: false })
            .unwrap();
    for _ in 0..10_000 {
        let mut body = hello[frame::HEADER_BYTES..].to_vec();
        for _ in 0..3 {
            let place = random.usize(..body.len());
            body[place] = random.u8(..);
        }
        if let Ok((id, reply)) = frame::decode::<Reply>(&body) {
            let again = frame::encode(id, &reply).unwrap();
            assert_eq!(frame::read(&mut &again[..]).unwrap(), (id, reply));
        }
    }
}

#[test]
fn a_secret_is_not_printed() {
    assert_eq!(format!("{:?}", Secret::from("hunter2".to_owned())), "Secret(..)");
}
