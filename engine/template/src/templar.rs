use std::sync::Arc;

use drover_value::{Diagnostic, Warn};
use foldhash::HashMap;
use parking_lot::RwLock;

use crate::syntax::tree::Template;
use crate::syntax::{self, Dialect, Syntax, SyntaxError};

type Cache = HashMap<Box<str>, Arc<Template>>;

/// What all scopes of a run share: parsed templates, and where warnings go.
pub struct Templar {
    warn: Warn,
    pub(crate) manners: Manners,
    inline: RwLock<Cache>,
    expressions: RwLock<Cache>,
    conditions: RwLock<Cache>,
    files: RwLock<HashMap<Syntax, Cache>>,
}

/// What settings change about templates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manners {
    pub extensions: Extensions,
    /// A condition may be empty, or give something other than a boolean.
    pub allow_broken_conditionals: bool,
    /// Text that looks like a template, but is only data, draws a warning.
    pub warn_of_untrusted: bool,
}

/// The Jinja extensions that the `jinja2_extensions` setting can turn on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extensions {
    /// `jinja2.ext.do`
    pub do_statement: bool,
    /// `jinja2.ext.loopcontrols`: `break` and `continue`.
    pub loop_controls: bool,
}

impl Extensions {
    pub fn named(names: &[String]) -> Self {
        let has = |extension: &str| names.iter().any(|name| name == extension);
        Self { do_statement: has("jinja2.ext.do"), loop_controls: has("jinja2.ext.loopcontrols") }
    }
}

impl Templar {
    pub fn new(warn: Warn, manners: Manners) -> Arc<Self> {
        let [inline, expressions, conditions] = Default::default();
        Arc::new(Self { warn, manners, inline, expressions, conditions, files: RwLock::default() })
    }

    pub(crate) fn warn(&self, warning: Diagnostic) {
        (self.warn)(warning);
    }

    pub(crate) fn text(&self, text: &str, dialect: Dialect) -> Result<Arc<Template>, SyntaxError> {
        let cache = match dialect {
            Dialect::Inline => &self.inline,
            Dialect::Expression => &self.expressions,
            Dialect::Condition => &self.conditions,
        };
        if let Some(template) = cache.read().get(text) {
            return Ok(template.clone());
        }
        let template = Arc::new(syntax::parse_text(text, dialect, self.manners.extensions)?);
        Ok(cache.write().entry(text.into()).or_insert(template).clone())
    }

    /// Files are known by their text, since a play may rewrite one between two tasks.
    pub(crate) fn file(&self, text: &str, syntax: &Syntax) -> Result<Arc<Template>, SyntaxError> {
        if let Some(template) = self.files.read().get(syntax).and_then(|cache| cache.get(text)) {
            return Ok(template.clone());
        }
        let template = Arc::new(syntax::parse_template(text, syntax, self.manners.extensions)?);
        let mut files = self.files.write();
        Ok(files.entry(syntax.clone()).or_default().entry(text.into()).or_insert(template).clone())
    }
}
