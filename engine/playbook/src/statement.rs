//! One mapping of a playbook, split into its keywords and the rest.

use drover_value::{Diagnostic, Map, Origin, Result, Text, Value};

use crate::keyword::{Keyword, Place, Shape};
use crate::{Keywords, Stated};

pub(crate) struct Statement {
    pub keywords: Keywords,
    /// An action, a `with_` loop, a role's parameters or a mistake.
    pub others: Map,
    pub origin: Origin,
    place: Place,
}

impl Statement {
    /// `near` stands in where the value has no position of its own.
    pub fn read(value: &Value, place: Place, near: &Origin) -> Result<Self> {
        let Some(map) = value.as_map() else {
            let noun = place.noun().to_lowercase();
            let cause = format!("A {noun} must be a mapping, not the {} {value:?}.", value.type_name());
            return Err(Diagnostic::new(cause).at(value.origin()).at(near).hint("check the indentation"));
        };
        let origin = map.keys().find_map(Value::origin).unwrap_or(near).clone();
        let (mut keywords, mut others) = (Vec::new(), Map::new());
        for (key, value) in map {
            match key.as_str().and_then(|name| Keyword::find(name, place)) {
                Some(_) if value.is_null() => {}
                Some(keyword) => {
                    keywords.push(state(keyword, value, key.origin().unwrap_or(&origin), place)?)
                }
                None => drop(others.insert(key.clone(), value.clone())),
            }
        }
        Ok(Self { keywords: keywords.into_iter().collect(), others, origin, place })
    }

    /// Like [`read`](Self::read), for a place that holds nothing but keywords.
    pub fn read_strictly(value: &Value, place: Place, near: &Origin) -> Result<Self> {
        let statement = Self::read(value, place, near)?;
        match statement.others.keys().next() {
            Some(key) => Err(statement.unknown(key)),
            None => Ok(statement),
        }
    }

    pub fn unknown(&self, key: &Value) -> Diagnostic {
        Diagnostic::new(format!("'{key}' is not a valid attribute for a {}", self.place.noun()))
            .at(key.origin())
            .at(&self.origin)
            .hint("check its spelling and indentation")
            .suggest(&key.to_string(), Keyword::allowed(self.place).map(Keyword::name))
    }

    /// States a keyword ahead of those that are written.
    pub fn imply(&mut self, keyword: Keyword, value: Value, origin: Origin) {
        self.keywords =
            [Stated { keyword, value, origin }].into_iter().chain(self.keywords.iter().cloned()).collect();
    }

    pub fn name(&self) -> Option<Text> {
        let name = self.keywords.raw(Keyword::Name)?;
        Some(name.as_text().cloned().unwrap_or_else(|| name.to_string().into()))
            .filter(|name| !name.is_empty())
    }

    /// The items of a keyword that takes no template, such as `tasks`.
    pub fn list(&self, keyword: Keyword) -> Result<&[Value]> {
        Ok(self.literal(keyword, Value::as_list)?.unwrap_or_default())
    }

    /// The entries of a keyword that takes no template, such as `vars`.
    pub fn mapping(&self, keyword: Keyword) -> Result<Map> {
        Ok(self.literal(keyword, Value::as_map)?.cloned().unwrap_or_default())
    }

    fn literal<T: ?Sized>(&self, keyword: Keyword, read: fn(&Value) -> Option<&T>) -> Result<Option<&T>> {
        let Some(stated) = self.keywords.stated(keyword) else { return Ok(None) };
        let cause =
            || format!("It must be written out as a '{}', not be a template.", keyword.shape().name());
        read(&stated.value).map(Some).ok_or_else(|| stated.blame(Diagnostic::new(cause())))
    }
}

fn state(keyword: Keyword, value: &Value, origin: &Origin, place: Place) -> Result<Stated> {
    let stated = Stated { keyword, value: value.clone(), origin: origin.clone() };
    // As in Ansible, a task's other keywords fail only that task, and only if it runs.
    let is_needed_now = place == Place::Play
        || matches!(keyword.shape(), Shape::List | Shape::Mapping)
        || keyword == Keyword::Name;
    if is_needed_now && !value.as_text().is_some_and(Text::is_template) {
        stated.check_shape(value)?;
    }
    Ok(stated)
}
