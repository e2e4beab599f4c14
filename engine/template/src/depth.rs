//! Bounds recursion, which may leave this crate through a lookup or `hostvars` and come back.

use std::cell::RefCell;

use crate::marker::{Marker, Result};

/// In levels of syntax tree, each of which takes a few kilobytes of stack in a debug build.
const BUDGET: usize = 6000;
/// What one template, macro call or include costs besides its own tree.
const STEP: usize = 16;
/// A lookup runs a guest, with a stack of its own.
pub const LOOKUP: usize = 200;

#[derive(Default)]
struct Stack {
    identities: Vec<usize>,
    spent: usize,
    /// Where the loop that ran out of budget began. Until that level is left nothing more is
    /// evaluated, or a loop with two branches would be explored to the limit along every path.
    looping_from: Option<usize>,
}

thread_local! {
    static STACK: RefCell<Stack> = RefCell::default();
}

struct Level {
    cost: usize,
}

impl Drop for Level {
    fn drop(&mut self) {
        STACK.with_borrow_mut(|stack| {
            stack.identities.pop();
            stack.spent -= self.cost;
            stack.looping_from.take_if(|start| stack.identities.len() <= *start);
        });
    }
}

/// Runs `work` one level deeper. `identity` is the same each time that a loop comes round.
pub fn descend<T>(identity: usize, levels: usize, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let cost = STEP + levels;
    let _level = STACK.with_borrow_mut(|stack| {
        if stack.looping_from.is_none() && stack.spent + cost > BUDGET {
            let all = &stack.identities;
            stack.looping_from =
                Some((0..all.len()).find(|&at| all[at + 1..].contains(&all[at])).unwrap_or(0));
        }
        if stack.looping_from.is_some() {
            return Err(exceeded());
        }
        stack.identities.push(identity);
        stack.spent += cost;
        Ok(Level { cost })
    })?;
    work()
}

/// The depth of a value's children, for code that walks a value which may hold itself.
pub fn deeper(depth: usize) -> Result<usize> {
    if depth < drover_value::MAX_DEPTH { Ok(depth + 1) } else { Err(exceeded()) }
}

fn exceeded() -> Marker {
    Marker::error("Recursive loop detected in template: maximum recursion depth exceeded")
        .hint("look for a variable, macro or include that refers to itself, directly or through others")
}
