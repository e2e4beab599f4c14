//! Attributes, items, slices and iteration.

use std::any::Any;

use drover_value::{Text, Value};

use super::{List, Number, Object, Range, check_count};
use crate::marker::{Marker, Result, fail};
use crate::methods;
use crate::scope::ScopeMapping;

impl Object {
    /// `object.name`, where a method hides an entry of the same name.
    pub fn attribute(&self, name: &Text) -> Self {
        let found = self.own_attribute(name).or_else(|| self.entry(&Value::Str(name.clone())));
        found.unwrap_or_else(|| self.missing(Self::Str(name.clone())))
    }

    pub fn own_attribute(&self, name: &str) -> Option<Self> {
        match self {
            Self::Marker(_) => Some(self.clone()),
            Self::Helper(helper) => helper.clone().attribute(name),
            Self::Tuple(tuple) if tuple.fields.contains(&name) => tuple
                .fields
                .iter()
                .zip(&tuple.items)
                .find(|(field, _)| **field == name)
                .map(|(_, item)| item.clone()),
            _ => methods::find(self, name),
        }
    }

    /// `object[key]`, where an entry hides a method of the same name.
    pub fn item(&self, key: &Self) -> Result<Self> {
        if let Self::Marker(_) = self {
            return Ok(self.clone());
        }
        key.check_defined()?;
        let found = match key.number() {
            _ if self.is_mapping() => key.key().ok().and_then(|key| self.entry(&key)),
            Some(Number::Int(index)) => self.at(index),
            _ => None,
        };
        Ok(found.or_else(|| self.own_attribute(key.as_text()?)).unwrap_or_else(|| self.missing(key.clone())))
    }

    pub fn missing(&self, key: Self) -> Self {
        Self::Marker(Marker::member(self, key))
    }

    /// A sequence's item. A negative index counts from the end.
    pub fn at(&self, index: i128) -> Option<Self> {
        let from_start = if index < 0 { index + self.length().ok()? as i128 } else { index };
        let index = usize::try_from(from_start).ok()?;
        match self {
            Self::List(list) => list.get(index),
            Self::Tuple(tuple) => tuple.items.get(index).cloned(),
            Self::Range(range) => (index < range.len()).then(|| range.at(index as i64).into()),
            Self::Bytes(bytes) => bytes.get(index).map(|byte| usize::from(*byte).into()),
            _ => self.as_text()?.chars().nth(index).map(Self::from),
        }
    }

    pub fn entry(&self, key: &Value) -> Option<Self> {
        match self {
            Self::Dict(dict) => dict.get(key),
            Self::Mapping(mapping) => match (&**mapping as &dyn Any).downcast_ref::<ScopeMapping>() {
                Some(variables) => variables.entry(key),
                None => Some(Self::read(&mapping.get(key)?, None)),
            },
            _ => None,
        }
    }

    pub fn keys(&self) -> Option<Vec<Value>> {
        match self {
            Self::Dict(dict) => Some(dict.keys()),
            Self::Mapping(mapping) => Some(mapping.keys()),
            _ => None,
        }
    }

    pub fn entries(&self) -> Result<Vec<(Self, Self)>> {
        let keys = self.keys().ok_or_else(|| self.refuse("'{}' object is not a mapping"))?;
        Ok(keys.iter().filter_map(|key| Some((Self::from_key(key), self.entry(key)?))).collect())
    }

    pub fn length(&self) -> Result<usize> {
        Ok(match self {
            Self::Str(text) | Self::Markup(text) => text.chars().count(),
            Self::Bytes(bytes) => bytes.len(),
            Self::List(list) => list.len(),
            Self::Tuple(tuple) => tuple.items.len(),
            Self::Range(range) => range.len(),
            Self::Dict(dict) => dict.len(),
            Self::Mapping(mapping) => mapping.keys().len(),
            Self::Blank => 0,
            _ => return Err(self.refuse("object of type '{}' has no len()")),
        })
    }

    /// What a loop over it gives, markers included.
    pub fn items(&self) -> Result<Vec<Self>> {
        Ok(match self {
            Self::Str(text) | Self::Markup(text) => text.chars().map(Self::from).collect(),
            Self::Bytes(bytes) => bytes.iter().map(|byte| usize::from(*byte).into()).collect(),
            Self::List(list) => list.iter().collect(),
            Self::Tuple(tuple) => tuple.items.clone(),
            Self::Range(range) => check_count(range.len()).map(|_| range.iter().map(Self::from).collect())?,
            Self::Blank => Vec::new(),
            _ => self
                .keys()
                .ok_or_else(|| self.refuse("'{}' object is not iterable"))?
                .iter()
                .map(Self::from_key)
                .collect(),
        })
    }

    /// The items, or the first of them that is a marker as the error.
    pub fn defined_items(&self) -> Result<Vec<Self>> {
        let items = self.items()?;
        items.iter().try_for_each(Self::check_defined)?;
        Ok(items)
    }

    /// `needle in self`
    pub fn contains(&self, needle: &Self) -> Result<bool> {
        match (self, needle) {
            (Self::Str(text) | Self::Markup(text), _) => match needle.as_text() {
                Some(part) => Ok(text.contains(part.as_str())),
                None => Err(needle.refuse("'in <string>' requires string as left operand, not {}")),
            },
            (Self::Bytes(bytes), Self::Bytes(part)) => {
                Ok(part.is_empty() || bytes.windows(part.len()).any(|window| window == &**part))
            }
            (Self::Bytes(_), Self::Str(_)) => fail!("a bytes-like object is required, not 'str'"),
            (Self::Dict(dict), _) => Ok(dict.contains(&needle.key()?)),
            (Self::Mapping(mapping), _) => Ok(mapping.contains(&needle.key()?)),
            (Self::Range(range), Self::Int(number)) => Ok(range.contains(*number)),
            (Self::List(list), _) => Ok(needle.position_in(list.iter())?.is_some()),
            _ if self.is_iterable() => Ok(needle.position_in(self.items()?)?.is_some()),
            _ => Err(self.refuse("argument of type '{}' is not iterable")),
        }
    }

    pub fn position_in(&self, items: impl IntoIterator<Item = Self>) -> Result<Option<usize>> {
        for (index, item) in items.into_iter().enumerate() {
            if item.equals(self)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub fn slice(&self, start: &Self, stop: &Self, step: &Self) -> Result<Self> {
        if let Self::Marker(_) = self {
            return Ok(self.clone());
        }
        if !self.is_iterable() || self.is_mapping() {
            return Err(self.refuse("'{}' object can't be sliced"));
        }
        let bound = |bound: &Self| (!matches!(bound, Self::None)).then(|| bound.index()).transpose();
        let range = Range::slice(self.length()?, bound(start)?, bound(stop)?, bound(step)?)?;
        let positions = range.iter().map(|position| position as usize);
        Ok(match self {
            Self::List(list) => {
                List::new(positions.filter_map(|position| list.slot(position)).collect()).into()
            }
            Self::Tuple(tuple) => Self::tuple(positions.map(|position| tuple.items[position].clone())),
            Self::Range(whole) => Self::Range(whole.pick(range)),
            Self::Bytes(bytes) => Self::Bytes(positions.map(|position| bytes[position]).collect()),
            _ => {
                let characters: Vec<char> = self.text()?.chars().collect();
                self.same_kind(positions.map(|position| characters[position]).collect::<String>())
            }
        })
    }

    /// New text, which is markup if this is.
    pub fn same_kind(&self, text: impl Into<Text>) -> Self {
        if let Self::Markup(_) = self { Self::Markup(text.into()) } else { Self::Str(text.into()) }
    }
}
