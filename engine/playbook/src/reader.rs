use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use drover_document::Loader;
use drover_plugin::Catalog;
use drover_template::Scope;
use drover_value::{Diagnostic, Map, Result, Value, Warn};
use drover_vars::{TaskLayers, check_variable_name};

use crate::statement::Statement;
use crate::{Context, Keyword, Register, Role, Task};

/// Gives the scope for what is templated while a playbook is read, when there is no host yet.
pub type StaticScope = Box<dyn Fn(&Context, TaskLayers) -> Scope + Send + Sync>;

/// Reads playbooks, and later whatever they include.
pub struct Reader {
    pub loader: Arc<Loader>,
    pub catalog: Arc<Catalog>,
    pub roles_path: Vec<PathBuf>,
    pub collections_path: Vec<PathBuf>,
    pub warn: Warn,
    /// The setting's default for `public`. Without one, only `include_role` is private.
    pub public_roles: Option<bool>,
    pub static_scope: StaticScope,
    /// With this, a task, role or play that can't be read is told to it and left out.
    pub endure: Option<Warn>,
}

impl Reader {
    pub(crate) fn tolerate(&self, outcome: Result<()>) -> Result<()> {
        outcome.or_else(|cause| self.endure.as_ref().map(|endure| endure(cause.clone())).ok_or(cause))
    }

    /// Such a variable works, but hides one of Jinja's functions or is mistaken for the keyword.
    pub fn warn_of_reserved(&self, variables: &Map) {
        for name in variables.keys().filter(|name| name.as_str().is_some_and(Keyword::is_reserved)) {
            (self.warn)(
                Diagnostic::new(format!("Found variable using reserved name '{name}'.")).at(name.origin()),
            );
        }
    }
}

/// What reading adds to the play, beside steps.
#[derive(Clone, Default)]
pub struct Additions {
    /// A list for each place that defines handlers, in the order in which they run.
    pub handlers: Vec<Arc<[Arc<Task>]>>,
    /// The roles whose defaults and variables the whole play sees.
    pub public_roles: Vec<Arc<Role>>,
}

/// The reading of one play, or of one inclusion.
pub(crate) struct Reading<'a> {
    pub reader: &'a Reader,
    pub additions: Additions,
    /// The play's variables, as far as they are known without a host.
    pub play: TaskLayers,
    /// How many tasks have been read.
    pub tasks: usize,
}

pub(crate) fn next_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl<'a> Reading<'a> {
    pub fn new(reader: &'a Reader, play: TaskLayers) -> Self {
        Self { reader, additions: Additions::default(), play, tasks: 0 }
    }

    /// The context inside a statement: with its keywords, tags and variables added.
    pub fn enter(&self, outer: &Context, statement: &Statement) -> Result<Context> {
        let variables = statement.mapping(Keyword::Vars)?;
        for name in variables.keys() {
            check_variable_name(name).map_err(|cause| cause.at(&statement.origin))?;
        }
        self.check_ceilings(outer, statement, &variables)?;
        self.reader.warn_of_reserved(&variables);
        let keywords = outer.keywords.nest(&statement.keywords);
        let mut context = Context { keywords, variables: outer.variables.with(&variables), ..outer.clone() };
        if let Some(tags) = statement.keywords.stated(Keyword::Tags) {
            let own =
                crate::tags::read(&self.resolve(&tags.value, &context).map_err(|cause| tags.blame(cause))?);
            if let Some(tag) = own.iter().find(|tag| matches!(&***tag, "all" | "tagged" | "untagged")) {
                let warning =
                    Diagnostic::new(format!("Found reserved tagnames in tags: '{tag}'")).at(&tags.origin);
                (self.reader.warn)(warning.hint("it means something else to --tags and --skip-tags"));
            }
            context.tags = outer.tags.iter().cloned().chain(own).collect();
        }
        Ok(context)
    }

    fn check_ceilings(&self, outer: &Context, statement: &Statement, variables: &Map) -> Result<()> {
        use Keyword::{BecomeExe, BecomeFlags, BecomeMethod, Connection, Port, RemoteUser};
        let (ceilings, author) = (&self.reader.loader.ceilings, &outer.author);
        ceilings.check_definitions(author, variables)?;
        for stated in statement.keywords.iter() {
            let allowed = match stated.keyword {
                BecomeExe | BecomeFlags | BecomeMethod | Connection | Port | RemoteUser => {
                    ceilings.forbid(author, &format!("set '{}'", stated.keyword.name()))
                }
                Keyword::Register if ceilings.bound(author) => Register::read(stated)?
                    .names()
                    .iter()
                    .try_for_each(|name| ceilings.check_setting(author, name)),
                Keyword::Debugger => ceilings.forbid(author, "start the debugger"),
                _ => continue,
            };
            allowed.map_err(|cause| cause.at(&stated.origin))?;
        }
        Ok(())
    }

    pub fn resolve(&self, value: &Value, context: &Context) -> Result<Value> {
        let mut play = self.play.clone();
        self.additions.public_roles.iter().for_each(|role| role.expose(&mut play));
        let scope = (self.reader.static_scope)(context, context.layers(&play));
        scope.resolve(value).map_err(|fault| match fault.is_undefined() {
            true => Diagnostic::from(fault).hint(
                "this is read before any host runs, so it can't use inventory variables or facts; an include can",
            ),
            false => fault.into(),
        })
    }
}
