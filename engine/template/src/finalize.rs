//! Turns what templates work with into values that the engine can keep.

use drover_value::{Diagnostic, Map, Text, Value};

use crate::Scope;
use crate::depth::deeper;
use crate::marker::{Marker, Result};
use crate::object::{Object, Stored};

#[derive(Clone, Copy)]
pub enum Finish<'a> {
    /// Plain data alone: the first marker is the error.
    Strict,
    /// Markers and lazy mappings stay.
    Lenient,
    /// For a filter or test: `omit` stays too.
    Argument,
    /// For a lookup: the same, and string literals that hold templates are evaluated.
    Term(&'a Scope),
}

impl Finish<'_> {
    /// A value as the variables store it.
    pub fn stored(self, value: &Value, scope: &Scope) -> Result<Value> {
        Ok(self.changed(value, Some(scope), 0)?.unwrap_or_else(|| value.clone()))
    }

    pub fn object(self, object: &Object) -> Result<Value> {
        self.convert(object, 0)
    }

    /// What the template `text` gave.
    pub fn result(self, object: &Object, text: &Text) -> Result<Value> {
        self.object(object).map_err(|marker| marker.within(text))
    }

    fn is_for_plugin(self) -> bool {
        matches!(self, Self::Argument | Self::Term(_))
    }

    fn keeps(self, value: &Value) -> bool {
        self.is_for_plugin() || !matches!(value, Value::Omit)
    }

    /// The finished value, or nothing if it is finished as it stands. Without a scope it is data.
    fn changed(self, value: &Value, scope: Option<&Scope>, depth: usize) -> Result<Option<Value>> {
        match (value, scope) {
            (Value::Str(text), Some(scope)) if text.is_template() => {
                self.convert(&scope.template(text), depth).map(Some).map_err(|marker| marker.within(text))
            }
            (Value::Str(text), Some(scope))
                if scope.templar().manners.warn_of_untrusted && text.has_delimiters() =>
            {
                scope.templar().warn(Diagnostic::new("Encountered untrusted template or expression."));
                Ok(None)
            }
            (_, None) if self.is_for_plugin() => Ok(None),
            (Value::List(items), _) => self.changed_list(items, scope, deeper(depth)?),
            (Value::Map(map), _) => self.changed_map(map, scope, deeper(depth)?),
            (Value::Lazy(_) | Value::Fault(_), _) if matches!(self, Self::Strict) => {
                self.convert(&Object::read(value, None), depth).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn changed_list(self, items: &[Value], scope: Option<&Scope>, depth: usize) -> Result<Option<Value>> {
        let mut copy: Option<Vec<Value>> = None;
        for (index, item) in items.iter().enumerate() {
            let changed = self.changed(item, scope, depth)?;
            if copy.is_some() || changed.is_some() || !self.keeps(item) {
                let copy = copy.get_or_insert_with(|| items[..index].to_vec());
                copy.extend(changed.or_else(|| Some(item.clone())).filter(|item| self.keeps(item)));
            }
        }
        Ok(copy.map(Value::from))
    }

    fn changed_map(self, map: &Map, scope: Option<&Scope>, depth: usize) -> Result<Option<Value>> {
        let mut copy: Option<Vec<(Value, Value)>> = None;
        for (index, (key, value)) in map.iter().enumerate() {
            let changed = self.changed(value, scope, depth)?;
            if copy.is_some() || changed.is_some() || !self.keeps(value) {
                let before = map.iter().take(index).map(|(key, value)| (key.clone(), value.clone()));
                let copy = copy.get_or_insert_with(|| before.collect());
                let value = changed.unwrap_or_else(|| value.clone());
                copy.extend(self.keeps(&value).then(|| (key.clone(), value)));
            }
        }
        Ok(copy.map(|entries| Value::Map(entries.into_iter().collect())))
    }

    fn convert(self, object: &Object, depth: usize) -> Result<Value> {
        if let Some(Stored { value, scope }) = object.untouched() {
            return Ok(self.changed(&value, scope.as_ref(), depth)?.unwrap_or(value));
        }
        match (object, self) {
            (Object::Str(text), Self::Term(scope)) if text.is_template() => {
                self.convert(&scope.template(text), deeper(depth)?)
            }
            // Braces that a template puts out are never evaluated later.
            (Object::Str(text), _) if text.is_template() => Ok(text.shared().clone().into()),
            (Object::Bytes(bytes), Self::Strict | Self::Lenient) => {
                Ok(str::from_utf8(bytes).map_or_else(|_| Value::Bytes(bytes.clone()), Value::from))
            }
            (Object::List(_) | Object::Tuple(_), _) => self.convert_list(object, deeper(depth)?),
            (Object::Range(_), Self::Argument | Self::Term(_)) => self.convert_list(object, deeper(depth)?),
            (Object::Dict(_), _) | (Object::Mapping(_), Self::Strict) => {
                self.convert_map(object, deeper(depth)?)
            }
            (Object::Mapping(mapping), _) => Ok(Value::Lazy(mapping.clone())),
            (Object::Blank, Self::Argument | Self::Term(_)) => Ok("".into()),
            (Object::Marker(marker), Self::Strict) => Err(marker.clone()),
            (Object::Marker(marker), _) => Ok(marker.to_value()),
            _ => object.scalar().ok_or_else(|| unsupported(object)),
        }
    }

    fn convert_list(self, list: &Object, depth: usize) -> Result<Value> {
        let items = list.items()?;
        let values = items.iter().map(|item| self.convert(item, depth));
        values.filter(|value| value.as_ref().map_or(true, |value| self.keeps(value))).collect()
    }

    fn convert_map(self, mapping: &Object, depth: usize) -> Result<Value> {
        let mut map = Map::new();
        for key in mapping.keys().unwrap_or_default() {
            let Some(entry) = mapping.entry(&key) else { continue };
            let value = self.convert(&entry, depth)?;
            if self.keeps(&value) {
                map.insert(key, value);
            }
        }
        Ok(map.into())
    }
}

fn unsupported(object: &Object) -> Marker {
    let error = Marker::error(format!("Type '{}' is unsupported for variable storage.", object.type_name()));
    match object {
        Object::Range(_) => error.hint("add `| list`"),
        Object::Blank => error.hint("give the inline `if` an `else`"),
        Object::Duration(_) => error.hint("take `.days` or `.total_seconds()`, or add `| string`"),
        Object::Helper(helper) if helper.is_callable() => {
            error.hint("call it with `()`, or write `['items']` for a key that is named like a method")
        }
        _ => error,
    }
}
