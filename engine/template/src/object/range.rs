use crate::marker::{Result, fail};

#[derive(Clone, Copy)]
pub struct Range {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Range {
    /// The positions that Python's `[start:stop:step]` picks from a sequence of this length.
    pub fn slice(length: usize, start: Option<i64>, stop: Option<i64>, step: Option<i64>) -> Result<Self> {
        let (length, step) = (i64::try_from(length).unwrap_or(i64::MAX), step.unwrap_or(1));
        let (lowest, highest) = match step {
            0 => fail!("slice step cannot be zero"),
            1.. => (0, length),
            _ => (-1, length - 1),
        };
        let place = |bound: i64| if bound < 0 { bound + length } else { bound }.clamp(lowest, highest);
        let (first, last) = if step > 0 { (lowest, highest) } else { (highest, lowest) };
        Ok(Self { start: start.map_or(first, place), stop: stop.map_or(last, place), step })
    }

    pub fn len(&self) -> usize {
        let distance = (i128::from(self.stop) - i128::from(self.start)) * i128::from(self.step.signum());
        (distance.max(0) as u128).div_ceil(self.step.unsigned_abs().into()) as usize
    }

    pub fn at(&self, index: i64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index))
    }

    pub fn iter(self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(move |index| self.at(index as i64))
    }

    pub fn contains(&self, number: i128) -> bool {
        let (offset, step) = (number.saturating_sub(self.start.into()), i128::from(self.step));
        offset.checked_rem(step) == Some(0) && (0..self.len() as i128).contains(&(offset / step))
    }

    /// The part of this range at those positions.
    pub fn pick(&self, positions: Self) -> Self {
        Self {
            start: self.at(positions.start),
            stop: self.at(positions.stop),
            step: self.step.saturating_mul(positions.step),
        }
    }
}
