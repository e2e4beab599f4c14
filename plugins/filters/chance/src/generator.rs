//! Python's `random.Random`, so that a seed gives the numbers that it gives under Ansible.

use drover_sdk::{Result, Value, bail, random};
use rand_mt::Mt;
use sha2::{Digest, Sha512};

pub enum Generator {
    System,
    Seeded(Box<Mt>),
}

impl Generator {
    pub fn new(seed: &Value) -> Result<Self> {
        let bytes = match seed {
            Value::Null => return Ok(Self::System),
            Value::Bool(flag) => vec![u8::from(*flag)],
            Value::Int(number) => number.unsigned_abs().to_be_bytes().into(),
            Value::Huge(number) => number.magnitude(),
            Value::Str(text) => [text.as_bytes(), &Sha512::digest(text)].concat(),
            other => bail!("a seed must be a string or an integer, not {}", other.type_name()),
        };
        // The key is the number's 32-bit words, from the lowest up to the last that isn't zero.
        let mut key = Vec::from_iter(
            bytes.rchunks(4).map(|word| word.iter().fold(0, |bits, byte| bits << 8 | u32::from(*byte))),
        );
        key.truncate(key.iter().rposition(|word| *word != 0).map_or(1, |last| last + 1));
        Ok(Self::Seeded(Box::new(Mt::new_with_key(key))))
    }

    /// From 0 up to `bound`, which isn't 0 and is left out.
    pub fn below(&mut self, bound: u128) -> u128 {
        let bits = u128::BITS - bound.leading_zeros();
        loop {
            let number = (0..bits).step_by(32).fold(0, |number, done| {
                number | u128::from(self.word() >> 32u32.saturating_sub(bits - done)) << done
            });
            if number < bound {
                return number;
            }
        }
    }

    pub fn position(&mut self, length: usize) -> usize {
        self.below(length as u128) as usize
    }

    pub fn text(&mut self, alphabet: &[char], length: usize) -> String {
        (0..length).map(|_| alphabet[self.position(alphabet.len())]).collect()
    }

    fn word(&mut self) -> u32 {
        match self {
            Self::System => u32::from_le_bytes(random::bytes()),
            Self::Seeded(twister) => twister.next_u32(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_pythons_numbers() {
        for (seed, bound, number) in [
            (Value::from("a"), 100, 34),
            (42.into(), 1000, 654),
            ((-3).into(), 100_000_000_000_000, 83_404_991_971_325),
        ] {
            assert_eq!(Generator::new(&seed).unwrap().below(bound), number);
        }
    }
}
