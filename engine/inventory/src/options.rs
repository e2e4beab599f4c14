//! The keys of an inventory plugin's file.

use drover_value::{Diagnostic, Map, Result, Value};

pub struct Options(Map);

impl Options {
    pub fn read(value: &Value, known: &[&str]) -> Result<Self> {
        let expected = || format!("its keys are {}", known.join(", "));
        let Some(entries) = value.as_map() else {
            return Err(Diagnostic::new(format!("{value:?} is not a mapping"))
                .at(value.origin())
                .hint(expected()));
        };
        match entries.keys().find(|key| !key.as_str().is_some_and(|key| known.contains(&key))) {
            None => Ok(Self(entries.clone())),
            Some(key) => {
                let cause = Diagnostic::new(format!("'{key}' is not an option")).at(key.origin());
                Err(cause.hint(expected()).suggest(&key.to_string(), known))
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    pub fn require(&self, name: &str) -> Result<&Value> {
        let place = self.0.keys().find_map(Value::origin);
        self.get(name).ok_or_else(|| Diagnostic::new(format!("'{name}' is missing")).at(place))
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name).map(Value::to_string)
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.typed(name, "true or false", Value::to_flag)
    }

    pub fn mapping(&self, name: &str) -> Result<Map> {
        Ok(self.typed(name, "a mapping", Value::as_map)?.cloned().unwrap_or_default())
    }

    pub fn list(&self, name: &str) -> Result<&[Value]> {
        Ok(self.typed(name, "a list", Value::as_list)?.unwrap_or_default())
    }

    fn typed<'a, T>(&'a self, name: &str, kind: &str, read: fn(&'a Value) -> Option<T>) -> Result<Option<T>> {
        let place = self.0.definition(name).and_then(|(key, _)| key.origin());
        let wrong = || Diagnostic::new(format!("'{name}' must be {kind}")).at(place);
        self.get(name).map(|value| read(value).ok_or_else(wrong)).transpose()
    }
}
