use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_value::{Author, Diagnostic, Fault, LazyMap, Map, Origin, Text, Value};

use crate::depth;
use crate::finalize::Finish;
use crate::guarded::Guarded;
use crate::marker::{Marker, Result};
use crate::object::Object;
use crate::render::{Home, Renderer};
use crate::syntax::{Dialect, bare_name};
use crate::{FileOptions, Notes, Templar};

/// The variables that templates can read.
pub trait Variables: Send + Sync {
    /// The value as it is stored. Templates in it are evaluated when they are read.
    fn get(&self, name: &str) -> Option<Value>;

    fn names(&self) -> Vec<Arc<str>>;
}

impl Variables for Map {
    fn get(&self, name: &str) -> Option<Value> {
        Map::get(self, name).cloned()
    }

    fn names(&self) -> Vec<Arc<str>> {
        self.keys().filter_map(|key| Some(key.as_text()?.shared().clone())).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callable {
    Filter,
    Test,
}

impl Callable {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Filter => "filter",
            Self::Test => "test",
        }
    }
}

/// What a filter's manifest says of how it is called.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub sees_provenance: bool,
    pub gives: drover_value::Shape,
}

/// The filters, tests and lookups that aren't Jinja's own. Names are as the template spells them.
///
/// Arguments are templated through and through, but may be or hold [`Value::Fault`],
/// [`Value::Omit`] and [`Value::Lazy`]. Results are data, and are not templated.
pub trait Plugins: Send + Sync {
    /// Asked for each plugin that a template names, each time that it is rendered.
    fn has(&self, kind: Callable, name: &str) -> bool;

    /// Whether a plugin has taken the name of one of the engine's own. Asked at each call of those.
    fn replaces(&self, kind: Callable, name: &str) -> bool;

    fn manner(&self, kind: Callable, name: &str) -> Manner;

    /// The first argument is the input.
    fn call(
        &self,
        kind: Callable,
        name: &str,
        arguments: Vec<Value>,
        keywords: Map,
        author: &Author,
    ) -> Result<Value, Fault>;

    /// The lookup's list. `wantlist` and `errors` are already taken out of the options.
    fn lookup(&self, name: &str, terms: Vec<Value>, options: Map, scope: &Scope)
    -> Result<Vec<Value>, Fault>;

    /// Asked once a lookup has failed, because `errors='ignore'` doesn't excuse a misspelt name.
    fn has_lookup(&self, name: &str) -> bool;

    /// Warns of a lookup's failure, for `errors='warn'`.
    fn excuse(&self, cause: Diagnostic);

    /// Hears that a template may have asked for the time.
    fn reads_clock(&self);

    /// Has a text masked in output from here on.
    fn hide(&self, secret: &str, author: &Author) -> Result<(), Diagnostic>;

    /// The text with the placeholder, or else the usual mask, in each secret's place.
    fn mask(&self, text: &str, placeholder: Option<&str>, author: &Author) -> Result<String, Diagnostic>;

    /// Whether an author has fewer rights than the operator.
    fn is_bounded(&self, author: &Author) -> bool;

    /// Asked only for an author who is bounded.
    fn check_variable(&self, name: &str, author: &Author) -> Result<(), Diagnostic>;

    /// A file that one of the author's templates includes.
    fn read_template(&self, path: &Path, author: &Author) -> Result<Origin, Diagnostic>;
}

/// Evaluates templates against one set of variables. It remembers nothing between calls.
#[derive(Clone)]
pub struct Scope(Arc<Parts>);

#[derive(Clone)]
struct Parts {
    templar: Arc<Templar>,
    variables: Arc<dyn Variables>,
    plugins: Arc<dyn Plugins>,
    /// Whose text is being evaluated. Those who aren't bounded all count as the operator.
    author: Author,
}

impl Scope {
    pub fn new(templar: Arc<Templar>, variables: Arc<dyn Variables>, plugins: Arc<dyn Plugins>) -> Self {
        Self(Arc::new(Parts { templar, variables, plugins, author: Author::Operator }))
    }

    pub fn author(&self) -> &Author {
        &self.0.author
    }

    /// This scope with an author's rights. Text that it goes on to evaluate has its own author's.
    pub fn by(&self, author: &Author) -> Cow<'_, Self> {
        let author = if self.plugins().is_bounded(author) { author } else { &Author::Operator };
        match author == self.author() {
            true => Cow::Borrowed(self),
            false => Cow::Owned(Self(Arc::new(Parts { author: author.clone(), ..Parts::clone(&self.0) }))),
        }
    }

    fn by_author_of(&self, text: &Text) -> Cow<'_, Self> {
        text.origin().map_or(Cow::Borrowed(self), |origin| self.by(&origin.source.author))
    }

    /// A variable as it is stored, or the fault of reading it beyond the author's rights.
    pub(crate) fn read(&self, name: &str) -> Option<Value> {
        Some(self.admit(name, self.variables().get(name)?))
    }

    pub(crate) fn admit(&self, name: &str, value: Value) -> Value {
        if *self.author() == Author::Operator {
            return value;
        }
        match self.plugins().check_variable(name, self.author()) {
            Ok(()) => self.guard(value),
            Err(cause) => Fault::from(cause).into(),
        }
    }

    pub(crate) fn guard(&self, value: Value) -> Value {
        match value {
            Value::Lazy(mapping) if *self.author() != Author::Operator => {
                Value::Lazy(Arc::new(Guarded { mapping, reader: self.clone() }))
            }
            other => other,
        }
    }

    pub fn variables(&self) -> &Arc<dyn Variables> {
        &self.0.variables
    }

    pub fn plugins(&self) -> &Arc<dyn Plugins> {
        &self.0.plugins
    }

    pub fn templar(&self) -> &Arc<Templar> {
        &self.0.templar
    }

    /// This scope with more variables, which outrank its own.
    pub fn with_variables(&self, above: Map) -> Self {
        let variables = Arc::new(Overlay { above, below: self.variables().clone() });
        Self(Arc::new(Parts { variables, ..Parts::clone(&self.0) }))
    }

    /// Templates every trusted string at any depth, drops what is omitted and works out lazy
    /// mappings. The first fault is the error. The whole may come out as [`Value::Omit`].
    pub fn resolve(&self, value: &Value) -> Result<Value, Fault> {
        Finish::Strict.stored(value, self).map_err(Fault::from)
    }

    /// Like [`resolve`](Self::resolve), but faults stay in place and lazy mappings stay lazy.
    pub fn resolve_leniently(&self, value: &Value) -> Value {
        Finish::Lenient.stored(value, self).unwrap_or_else(|marker| marker.to_value())
    }

    /// Templates a name that is only shown. What is broken in it becomes a note.
    pub fn describe(&self, text: &Text, notes: &Notes) -> String {
        if !text.is_template() {
            return text.to_string();
        }
        let result = self.evaluate_noting(text, Dialect::Inline, Some(notes));
        let value = result.and_then(|object| Finish::Lenient.object(&object));
        notes.mark(&value.unwrap_or_else(|marker| marker.within(text).to_value())).to_string()
    }

    /// One variable, as [`resolve_leniently`](Self::resolve_leniently) gives it.
    pub fn variable(&self, name: &str) -> Option<Value> {
        match self.read(name) {
            Some(value) => Some(self.resolve_leniently(&value)),
            None => (name == "vars").then(|| self.as_mapping("dict")),
        }
    }

    /// Evaluates `when` and its like: a boolean, or a trusted expression that gives one.
    pub fn condition(&self, condition: &Value) -> Result<bool, Fault> {
        crate::condition::evaluate(self, condition)
    }

    /// Evaluates a trusted expression without delimiters, as in `debug: var=`. What is undefined
    /// stays in place, as with [`resolve_leniently`](Self::resolve_leniently).
    pub fn expression(&self, expression: &Text) -> Result<Value, Fault> {
        let result = match self.evaluate(expression, Dialect::Expression).and_then(Object::defined) {
            Err(marker) if marker.is_undefined() => return Ok(marker.to_value()),
            result => result?,
        };
        Ok(Finish::Lenient.result(&result, expression)?)
    }

    /// The variables as a mapping that templates one at a time, as `hostvars[host]` and `vars` do.
    pub fn as_mapping(&self, type_name: &'static str) -> Value {
        Value::Lazy(Arc::new(ScopeMapping { scope: self.clone(), type_name }))
    }

    /// Renders the whole source of `file`, and looks for what it includes in `search`.
    ///
    /// The result is text, or whatever a lone expression gives, or null if there is no output.
    pub fn render_file(
        &self,
        file: &Origin,
        search: &[PathBuf],
        options: &FileOptions,
    ) -> Result<Value, Fault> {
        crate::file::render(&self.by(&file.source.author), file, search, options).map_err(Fault::from)
    }

    /// What a template gives. Its failure is a marker, which harms only who uses it.
    pub(crate) fn template(&self, text: &Text) -> Object {
        let result = match bare_name(text).and_then(|name| self.by_author_of(text).read(name)) {
            Some(Value::Str(inner)) if inner.is_template() => {
                depth::descend(text.as_ptr().addr(), 0, || Ok(self.template(&inner)))
            }
            Some(value) => Ok(Object::read(&value, Some(self))),
            None => self.evaluate(text, Dialect::Inline),
        };
        match result {
            Ok(Object::Marker(marker)) | Err(marker) => Object::Marker(marker.within(text)),
            Ok(object) => object,
        }
    }

    pub(crate) fn evaluate(&self, text: &Text, dialect: Dialect) -> Result<Object> {
        self.evaluate_noting(text, dialect, None)
    }

    fn evaluate_noting(&self, text: &Text, dialect: Dialect, notes: Option<&Notes>) -> Result<Object> {
        if let Some(opened) = text.open().filter(|_| matches!(dialect, Dialect::Inline)) {
            return Ok(Object::Str(opened.map_err(|cause| Marker::locked(cause, text))?));
        }
        if text.origin().is_none() || text.is_sealed() {
            let remedy = "only text from a playbook, role, inventory or the command line is evaluated, \
                          never a result or text that a template built";
            return Err(Marker::error("Encountered untrusted template or expression.").hint(remedy));
        }
        let home = Home::Text(text.clone());
        let template = self.templar().text(text, dialect).map_err(|error| error.at(&home))?;
        let scope = self.by_author_of(text);
        let mut renderer = Renderer::new(&scope, None);
        renderer.notes = notes;
        match dialect {
            Dialect::Inline => renderer.render(&template, home),
            _ => renderer
                .render(&template, home)
                .map_err(|marker| marker.while_rendering("Error rendering expression")),
        }
    }
}

struct Overlay {
    above: Map,
    below: Arc<dyn Variables>,
}

impl Variables for Overlay {
    fn get(&self, name: &str) -> Option<Value> {
        self.above.get(name).cloned().or_else(|| self.below.get(name))
    }

    fn names(&self) -> Vec<Arc<str>> {
        let mut names = self.below.names();
        names.retain(|name| !self.above.contains(name));
        names.extend(self.above.names());
        names
    }
}

/// Templates recognise this mapping, and read an entry without working out all that is inside it.
pub(crate) struct ScopeMapping {
    scope: Scope,
    type_name: &'static str,
}

impl ScopeMapping {
    pub fn entry(&self, key: &Value) -> Option<Object> {
        Some(Object::read(&self.stored(key)?, Some(&self.scope)))
    }

    fn stored(&self, key: &Value) -> Option<Value> {
        self.scope.read(key.as_str()?)
    }
}

impl LazyMap for ScopeMapping {
    fn type_name(&self) -> &'static str {
        self.type_name
    }

    fn keys(&self) -> Vec<Value> {
        self.scope.variables().names().into_iter().map(Value::from).collect()
    }

    fn get(&self, key: &Value) -> Option<Value> {
        Some(self.scope.resolve_leniently(&self.stored(key)?))
    }

    fn contains(&self, key: &Value) -> bool {
        self.stored(key).is_some()
    }
}
