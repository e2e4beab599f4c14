//! A set of integers that iterates in the order of CPython's hash table.
//!
//! That order is the same on every run, so it ends up in files: a list of ports that went through
//! `union` must not show as changed when drover renders it.

use drover_sdk::Value;

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Empty,
    Removed,
    Holds(i64),
}

#[derive(Clone)]
pub struct IntegerSet {
    slots: Vec<Slot>,
    length: usize,
    /// The slots that aren't empty.
    filled: usize,
}

impl IntegerSet {
    /// `None` if any item is no integer, or is too large to be its own hash.
    pub fn of(items: &[Value]) -> Option<Self> {
        let mut set = Self::new();
        for item in items {
            match item {
                Value::Int(number) if number.unsigned_abs() < 1 << 60 => set.add(*number as i64),
                _ => return None,
            }
        }
        Some(set)
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.slots.iter().filter_map(|slot| if let Slot::Holds(number) = slot { Some(*number) } else { None })
    }

    pub fn union(&self, other: &Self) -> Self {
        self.copy().merged(other)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let (small, large) = if other.length > self.length { (self, other) } else { (other, self) };
        small.filtered(|number| large.find(number).is_some())
    }

    pub fn difference(&self, other: &Self) -> Self {
        if self.length / 4 <= other.length {
            return self.filtered(|number| other.find(number).is_none());
        }
        let mut result = self.copy();
        other.iter().for_each(|number| _ = result.remove(number));
        if result.filled - result.length > result.mask() / 4 {
            result.grow();
        }
        result
    }

    pub fn symmetric_difference(&self, other: &Self) -> Self {
        let mut result = other.copy();
        for number in self.iter() {
            if !result.remove(number) {
                result.add(number);
            }
        }
        result
    }

    fn new() -> Self {
        Self { slots: vec![Slot::Empty; 8], length: 0, filled: 0 }
    }

    fn copy(&self) -> Self {
        Self::new().merged(self)
    }

    fn merged(mut self, other: &Self) -> Self {
        if other.length > 0 && (self.filled + other.length) * 5 >= self.mask() * 3 {
            self.resize((self.length + other.length) * 2);
        }
        if self.filled == 0 && self.mask() == other.mask() {
            return other.clone();
        }
        other.iter().for_each(|number| self.add(number));
        self
    }

    fn filtered(&self, keep: impl Fn(i64) -> bool) -> Self {
        let mut result = Self::new();
        self.iter().filter(|&number| keep(number)).for_each(|number| result.add(number));
        result
    }

    fn mask(&self) -> usize {
        self.slots.len() - 1
    }

    /// The slots to try, in order: runs of ten where they fit, between jumps.
    fn probes(&self, number: i64) -> impl Iterator<Item = usize> + use<> {
        let (mask, hash) = (self.mask() as u64, if number == -1 { -2 } else { number } as u64);
        let jump = move |&(at, rest): &(u64, u64)| Some(((at * 5 + 1 + (rest >> 5)) & mask, rest >> 5));
        std::iter::successors(Some((hash & mask, hash)), jump)
            .flat_map(move |(at, _)| at as usize..=(if at + 9 <= mask { at + 9 } else { at }) as usize)
    }

    fn find(&self, number: i64) -> Option<usize> {
        let mut taken = self.probes(number).take_while(|&at| self.slots[at] != Slot::Empty);
        taken.find(|&at| self.slots[at] == Slot::Holds(number))
    }

    fn add(&mut self, number: i64) {
        let mut reusable = None;
        for at in self.probes(number) {
            match self.slots[at] {
                Slot::Holds(held) if held == number => return,
                Slot::Holds(_) => {}
                Slot::Removed => reusable = Some(at),
                Slot::Empty => {
                    self.slots[reusable.unwrap_or(at)] = Slot::Holds(number);
                    break;
                }
            }
        }
        self.length += 1;
        self.filled += usize::from(reusable.is_none());
        if self.filled * 5 >= self.mask() * 3 {
            self.grow();
        }
    }

    fn remove(&mut self, number: i64) -> bool {
        let Some(at) = self.find(number) else { return false };
        self.slots[at] = Slot::Removed;
        self.length -= 1;
        true
    }

    fn grow(&mut self) {
        self.resize(self.length * if self.length > 50_000 { 2 } else { 4 });
    }

    fn resize(&mut self, more_than: usize) {
        let slots = vec![Slot::Empty; (more_than + 1).next_power_of_two().max(8)];
        let old = std::mem::replace(self, Self { slots, length: 0, filled: 0 });
        old.iter().for_each(|number| self.add(number));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line has two lists, then what Python 3.13 gives for `|`, `&`, `-` and `^`.
    #[test]
    fn the_order_is_pythons() {
        for line in include_str!("../tests/integer_sets.txt").lines() {
            let numbers =
                |list: &str| list.split_whitespace().map(|number| number.parse().unwrap()).collect();
            let lists: Vec<Vec<i64>> = line.split(';').map(numbers).collect();
            let [a, b] =
                [0, 1].map(|at| IntegerSet::of(Value::from(lists[at].clone()).as_list().unwrap()).unwrap());
            let results = [a.union(&b), a.intersection(&b), a.difference(&b), a.symmetric_difference(&b)];
            assert_eq!(results.map(|set| set.iter().collect::<Vec<_>>()), lists[2..], "{line}");
        }
    }
}
