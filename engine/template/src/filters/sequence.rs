use super::selection::Path;
use crate::arguments::Arguments;
use crate::marker::{Marker, Result, fail};
use crate::methods;
use crate::object::{Object, check_count, check_size};

pub fn list(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none()?;
    Ok(input.defined_items()?.into_iter().collect())
}

pub fn items(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none().and(methods::pairs(&input))
}

pub fn first(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none().and(end(input, 0, "first"))
}

pub fn last(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none().and(end(input, -1, "last"))
}

fn end(input: Object, index: i128, which: &str) -> Result<Object> {
    let sequence =
        if input.is_iterable() && !input.is_mapping() { input } else { Object::tuple(input.items()?) };
    sequence.at(index).ok_or_else(|| Marker::undefined(format!("No {which} item, sequence was empty.")))
}

pub fn reverse(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none()?;
    match input.as_text() {
        Some(text) => Ok(input.same_kind(text.chars().rev().collect::<String>())),
        None => Ok(input.defined_items()?.into_iter().rev().collect()),
    }
}

pub fn join(input: Object, arguments: Arguments) -> Result<Object> {
    let [separator, attribute] = arguments.bind(["d", "attribute"])?;
    let separator = separator.value.map_or_else(|| Ok("".into()), |separator| separator.to_text())?;
    let (path, mut out) = (Path::new(attribute.given()), String::new());
    for (index, item) in input.items()?.iter().enumerate() {
        out.extend([if index > 0 { &separator } else { "" }, &path.follow(item)?.to_text()?]);
        check_size(out.len())?;
    }
    Ok(out.into())
}

pub fn batch(input: Object, arguments: Arguments) -> Result<Object> {
    let [size, filler] = arguments.bind(["linecount", "fill_with"])?;
    let (size, filler) = (positive(&size.required()?)?, filler.given());
    let fill =
        |row: &[Object]| row.iter().chain(filler.iter().cycle()).take(size).cloned().collect::<Object>();
    Ok(input.defined_items()?.chunks(size).map(fill).collect())
}

pub fn slice(input: Object, arguments: Arguments) -> Result<Object> {
    let [count, filler] = arguments.bind(["slices", "fill_with"])?;
    let (count, filler, items) = (positive(&count.required()?)?, filler.given(), input.defined_items()?);
    let (size, longer) = (items.len() / count, items.len() % count);
    let mut items = items.into_iter();
    let column = |index| {
        let filler = filler.clone().filter(|_| index >= longer);
        items.by_ref().take(size + usize::from(index < longer)).chain(filler).collect::<Object>()
    };
    Ok((0..count).map(column).collect())
}

fn positive(count: &Object) -> Result<usize> {
    match count.index()? {
        ..1 => fail!("the count must be at least 1"),
        count => check_count(count as usize),
    }
}
