//! Template files, and the files that they include.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use drover_value::{Fault, Map, Origin, Value};

use crate::Scope;
use crate::finalize::Finish;
use crate::marker::{Marker, Result, fail};
use crate::render::{Home, Renderer};
use crate::syntax::Syntax;
use crate::syntax::tree::Template;

/// The `template` module's options. A `#jinja2:` header in the file outranks them.
#[derive(Clone, Debug)]
pub struct FileOptions {
    /// Laid over the scope's variables.
    pub variables: Map,
    pub trim_blocks: bool,
    pub lstrip_blocks: bool,
    pub newline: &'static str,
    /// The start and end strings, where they aren't Jinja's own.
    pub block: Option<(String, String)>,
    pub variable: Option<(String, String)>,
    pub comment: Option<(String, String)>,
}

impl Default for FileOptions {
    fn default() -> Self {
        Self {
            variables: Map::new(),
            trim_blocks: true,
            lstrip_blocks: false,
            newline: "\n",
            block: None,
            variable: None,
            comment: None,
        }
    }
}

pub fn render(scope: &Scope, file: &Origin, search: &[PathBuf], options: &FileOptions) -> Result<Value> {
    let (text, syntax) = (&file.source.text, Syntax::for_file(options));
    if !syntax.is_used_in(text) {
        return Ok(text.as_str().into());
    }
    let home = Home::File(file.clone());
    let template = scope.templar().file(text, &syntax).map_err(|error| error.at(&home))?;
    let includes = Includes {
        search,
        syntax: Syntax { reads_header: false, ..template.syntax.clone() },
        loaded: RefCell::default(),
    };
    let scope = scope.with_variables(options.variables.clone());
    let result = Renderer::new(&scope, Some(&includes)).render(&template, home.clone())?;
    Finish::Strict.object(&result).map_err(|marker| marker.at(&home, 0))
}

#[derive(Clone)]
pub struct Loaded {
    pub template: Arc<Template>,
    pub home: Rc<Home>,
}

/// Finds what one template file includes, imports or extends, and reads each file once.
pub struct Includes<'a> {
    search: &'a [PathBuf],
    syntax: Syntax,
    loaded: RefCell<HashMap<String, Option<Loaded>>>,
}

impl Includes<'_> {
    pub fn load(&self, name: &str, scope: &Scope) -> Result<Option<Loaded>> {
        if let Some(known) = self.loaded.borrow().get(name) {
            return Ok(known.clone());
        }
        let loaded = self.find(name).map(|path| self.read(path, scope)).transpose()?;
        self.loaded.borrow_mut().insert(name.into(), loaded.clone());
        Ok(loaded)
    }

    /// As in Jinja, a name can't leave the search path: `..` finds nothing and `/` is no root.
    fn find(&self, name: &str) -> Option<PathBuf> {
        if name.split('/').any(|piece| piece == "..") {
            return None;
        }
        let relative = Path::new(name.trim_start_matches('/'));
        self.search.iter().map(|folder| folder.join(relative)).find(|path| path.is_file())
    }

    fn read(&self, path: PathBuf, scope: &Scope) -> Result<Loaded> {
        let file = scope.plugins().read_template(&path, scope.author());
        let file = file.map_err(|cause| Marker::given(Fault::from(cause)))?;
        // One rendering has one author's rights, so it can't take in text that has fewer.
        if scope.by(&file.source.author).author() != scope.author() {
            fail!("{} is in a role that has a ceiling, so only that role can include it", path.display());
        }
        let template = scope.templar().file(&file.source.text, &self.syntax);
        let home = Rc::new(Home::File(file));
        Ok(Loaded { template: template.map_err(|error| error.at(&home))?, home })
    }

    pub fn advise(&self, not_found: Marker) -> Marker {
        let folders: Vec<_> = self.search.iter().map(|folder| folder.display().to_string()).collect();
        not_found.hint(format!("the name must be a path without `..` below one of: {}", folders.join(", ")))
    }
}
