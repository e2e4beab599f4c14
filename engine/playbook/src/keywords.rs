//! The keywords that hold at one place in a playbook, and their values for a host.

use std::sync::Arc;

use drover_template::Scope;
use drover_value::{Diagnostic, Origin, Result, Text, Value};

use crate::keyword::{Keyword, Reach, Shape};

/// A keyword as it is written.
#[derive(Clone, Debug)]
pub struct Stated {
    pub keyword: Keyword,
    pub value: Value,
    pub origin: Origin,
}

impl Stated {
    /// The value, templated and of the keyword's shape.
    pub fn resolve(&self, scope: &Scope) -> Result<Value> {
        let value = scope.resolve(&self.value).map_err(|fault| self.blame(fault.cause))?;
        self.check_shape(&value)?;
        Ok(value)
    }

    pub fn blame(&self, cause: Diagnostic) -> Diagnostic {
        let origin = self.value.origin().unwrap_or(&self.origin);
        cause.during(format_args!("Error processing keyword '{}'", self.keyword.name())).at(origin)
    }

    pub(crate) fn check_shape(&self, value: &Value) -> Result<()> {
        let shape = self.keyword.shape();
        if matches!(value, Value::Null | Value::Omit) || shape.fits(value) {
            return Ok(());
        }
        if shape == Shape::List {
            return Err(self.malformed(value));
        }
        let cause = format!("The value {value:?} could not be converted to '{}'.", shape.name());
        Err(self.blame(Diagnostic::new(cause)))
    }

    fn malformed(&self, value: &Value) -> Diagnostic {
        let cause = match self.keyword {
            Keyword::Roles => "A malformed role declaration was encountered.".to_owned(),
            section => format!(
                "A malformed block was encountered while loading {}: {value:?} should be a list or None",
                section.name()
            ),
        };
        Diagnostic::new(cause).at(&self.origin).hint("begin each entry with '- '")
    }
}

/// A place's own keywords, and then those that it inherits, from the inside out.
#[derive(Clone, Debug, Default)]
pub struct Keywords(Arc<[Stated]>);

impl Keywords {
    /// The keywords of something nested in this that states `own`.
    pub(crate) fn nest(&self, own: &Keywords) -> Self {
        let inherited = self.0.iter().filter(|stated| stated.keyword.reach() == Reach::Inherited);
        own.0.iter().chain(inherited).cloned().collect()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Stated> {
        self.0.iter()
    }

    /// The innermost statement of the keyword.
    pub fn stated(&self, keyword: Keyword) -> Option<&Stated> {
        self.0.iter().find(|stated| stated.keyword == keyword)
    }

    /// The innermost value, not templated.
    pub fn raw(&self, keyword: Keyword) -> Option<&Value> {
        self.stated(keyword).map(|stated| &stated.value)
    }

    /// Every statement from the outside in, for the keywords that add up, such as `when`.
    pub fn all(&self, keyword: Keyword) -> impl DoubleEndedIterator<Item = &Stated> {
        self.0.iter().rev().filter(move |stated| stated.keyword == keyword)
    }

    /// The templated value. Where it is `omit`, the next one out counts.
    pub fn value(&self, keyword: Keyword, scope: &Scope) -> Result<Option<Value>> {
        for stated in self.all(keyword).rev() {
            match stated.resolve(scope)? {
                Value::Omit => {}
                Value::Null => break,
                value => return Ok(Some(value)),
            }
        }
        Ok(None)
    }

    pub fn flag(&self, keyword: Keyword, scope: &Scope) -> Result<Option<bool>> {
        Ok(self.value(keyword, scope)?.and_then(|value| value.to_flag()))
    }

    pub fn integer(&self, keyword: Keyword, scope: &Scope) -> Result<Option<i128>> {
        Ok(self.value(keyword, scope)?.and_then(|value| value.to_integer()))
    }

    pub fn number(&self, keyword: Keyword, scope: &Scope) -> Result<Option<f64>> {
        Ok(self.value(keyword, scope)?.and_then(|value| value.to_number()))
    }

    pub fn text(&self, keyword: Keyword, scope: &Scope) -> Result<Option<Text>> {
        Ok(self.value(keyword, scope)?.map(|value| match value {
            Value::Str(text) => text,
            other => other.to_string().into(),
        }))
    }

    /// The first of the keyword's conditions that is false, if there is one.
    pub fn first_false(&self, keyword: Keyword, scope: &Scope) -> Result<Option<&Value>> {
        for stated in self.all(keyword) {
            for condition in stated.value.one_or_many() {
                if !scope.condition(condition).map_err(|fault| fault.cause.at(&stated.origin))? {
                    return Ok(Some(condition));
                }
            }
        }
        Ok(None)
    }

    /// Whether all of the keyword's conditions hold, or nothing if it has none.
    pub fn holds(&self, keyword: Keyword, scope: &Scope) -> Result<Option<bool>> {
        if self.all(keyword).all(|stated| stated.value.one_or_many().is_empty()) {
            return Ok(None);
        }
        Ok(Some(self.first_false(keyword, scope)?.is_none()))
    }

    /// Refuses a value that is written out and has the wrong type, even if the task has no use for it.
    pub fn check_literals(&self) -> Result<()> {
        let is_literal = |stated: &&Stated| !stated.value.as_text().is_some_and(Text::is_template);
        let holds =
            |stated: &Stated| self.stated(stated.keyword).is_some_and(|own| std::ptr::eq(own, stated));
        self.0.iter().filter(is_literal).try_for_each(|stated| match stated.check_shape(&stated.value) {
            Err(cause) if holds(stated) => Err(cause),
            _ => Ok(()),
        })
    }

    /// An error about the keyword's value, placed where it is stated.
    pub fn refuse(&self, keyword: Keyword, cause: Diagnostic) -> Diagnostic {
        match self.stated(keyword) {
            Some(stated) => stated.blame(cause),
            None => cause,
        }
    }
}

impl FromIterator<Stated> for Keywords {
    fn from_iter<I: IntoIterator<Item = Stated>>(stated: I) -> Self {
        Self(stated.into_iter().collect())
    }
}
