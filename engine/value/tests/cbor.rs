use drover_value::cbor::{self, Bounds, DecodeError};
use drover_value::{Map, Value};
use fastrand::Rng;

fn generate(random: &mut Rng, depth: usize) -> Value {
    let count = random.usize(..4);
    match random.u8(..if depth == 0 { 6 } else { 8 }) {
        0 => Value::Null,
        1 => random.bool().into(),
        2 => (random.i128(..) >> random.u32(..128)).into(),
        3 => (random.f64() * 1e9).into(),
        4 => (0..count).map(|_| random.char(..)).collect::<String>().into(),
        5 => Value::Bytes((0..count).map(|_| random.u8(..)).collect()),
        6 => (0..count).map(|_| generate(random, depth - 1)).collect(),
        _ => (0..count).map(|_| (generate(random, 0), generate(random, depth - 1))).collect::<Map>().into(),
    }
}

#[test]
fn values_survive_the_way_there_and_back() {
    let mut random = Rng::with_seed(1);
    for value in (0..2000).map(|_| generate(&mut random, 4)) {
        assert_eq!(cbor::decode(&cbor::encode(&value)).unwrap(), value);
    }
}

#[test]
fn damaged_bytes_are_refused_or_are_another_value() {
    let mut random = Rng::with_seed(2);
    for _ in 0..10_000 {
        let mut bytes = cbor::encode(&generate(&mut random, 3));
        assert!(cbor::decode(&bytes[..random.usize(..bytes.len())]).is_err());
        let at = random.usize(..bytes.len());
        bytes[at] = random.u8(..);
        if let Ok(value) = cbor::decode(&bytes) {
            let encoded = cbor::encode(&value);
            assert_eq!(cbor::encode(&cbor::decode(&encoded).unwrap()), encoded);
        }
    }
}

#[test]
fn bounds_are_exact() {
    let decode =
        |items, depth| cbor::decode_within(b"\x82\x81\x01\x02", None, Bounds { items, depth, repeats: 0 });
    assert_eq!(decode(4, 2).unwrap().to_string(), "[[1], 2]");
    assert!(matches!(decode(3, 2), Err(DecodeError::TooManyItems(3))));
    assert!(matches!(decode(4, 1), Err(DecodeError::TooDeep(1))));
}
