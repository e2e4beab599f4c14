//! Lists of lists, made by choosing items.

use drover_sdk::{Result, Truthy, Value, bail};

const MOST_RESULTS: usize = 1_000_000;

pub fn zip(iterables: Vec<Value>, Truthy(strict): Truthy) -> Result<Value> {
    let lists = lists_of(iterables)?;
    if strict && let Some(odd) = lists.iter().position(|list| list.len() != lists[0].len()) {
        let how = if lists[odd].len() < lists[0].len() { "shorter" } else { "longer" };
        bail!("zip() argument {} is {how} than argument 1", odd + 1);
    }
    Ok(rows(&lists, lists.iter().map(Vec::len).min(), &Value::Null))
}

pub fn zip_longest(iterables: Vec<Value>, filler: Value) -> Result<Value> {
    let lists = lists_of(iterables)?;
    Ok(rows(&lists, lists.iter().map(Vec::len).max(), &filler))
}

pub fn product(iterables: Vec<Value>, repeat: u16) -> Result<Vec<Value>> {
    let lists = lists_of(iterables)?;
    let pools: Vec<_> = (0..repeat).flat_map(|_| &lists).collect();
    let count = check_count(pools.iter().map(|pool| pool.len() as f64).product())?;
    let tuple = |mut rank: usize| {
        let mut tuple = vec![Value::Null; pools.len()];
        for (place, pool) in tuple.iter_mut().zip(&pools).rev() {
            *place = pool[rank % pool.len()].clone();
            rank /= pool.len();
        }
        Value::List(tuple)
    };
    Ok((0..count).map(tuple).collect())
}

pub fn permutations(iterable: Value, size: Option<usize>) -> Result<Vec<Value>> {
    let items = iterable.into_items()?;
    let size = size.unwrap_or(items.len());
    if size > items.len() {
        return Ok(Vec::new());
    }
    check_count((0..size).map(|taken| (items.len() - taken) as f64).product())?;
    let extend = |chosen: &[usize]| (0..items.len()).filter(|at| !chosen.contains(at)).collect();
    Ok(selections(&items, size, &extend))
}

pub fn combinations(iterable: Value, size: usize) -> Result<Vec<Value>> {
    let items = iterable.into_items()?;
    let Some(spare) = items.len().checked_sub(size) else { return Ok(Vec::new()) };
    check_count((1..=size).map(|taken| (spare + taken) as f64 / taken as f64).product())?;
    let extend =
        |chosen: &[usize]| (chosen.last().map_or(0, |last| last + 1)..=spare + chosen.len()).collect();
    Ok(selections(&items, size, &extend))
}

/// Every choice of `size` items, where `extend` gives the positions that may follow those chosen.
fn selections(items: &[Value], size: usize, extend: &dyn Fn(&[usize]) -> Vec<usize>) -> Vec<Value> {
    let (mut finished, mut pending) = (Vec::new(), vec![Vec::<usize>::new()]);
    while let Some(chosen) = pending.pop() {
        if chosen.len() == size {
            finished.push(chosen.iter().map(|&at| &items[at]).collect());
        } else {
            pending.extend(extend(&chosen).into_iter().rev().map(|next| [&chosen[..], &[next]].concat()));
        }
    }
    finished
}

fn check_count(count: f64) -> Result<usize> {
    if count > MOST_RESULTS as f64 {
        bail!("the result would have more than {MOST_RESULTS} items");
    }
    Ok(count as usize)
}

fn lists_of(iterables: Vec<Value>) -> Result<Vec<Vec<Value>>> {
    iterables.into_iter().map(Value::into_items).collect()
}

fn rows(lists: &[Vec<Value>], count: Option<usize>, filler: &Value) -> Value {
    let row = |at| lists.iter().map(|list| list.get(at).unwrap_or(filler)).collect::<Value>();
    (0..count.unwrap_or(0)).map(row).collect()
}
