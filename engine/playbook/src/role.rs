//! One use of a role: its dependencies, the scope of its variables and its identity.

use std::path::PathBuf;
use std::sync::Arc;

use drover_plugin::Bounded;
use drover_value::{Diagnostic, Map, Origin, Result, Value};
use drover_vars::{Layers, TaskLayers};

use crate::context::show;
use crate::keyword::Place;
use crate::reader::{Reading, next_id};
use crate::role_files::{EntryPoints, RoleFiles};
use crate::statement::Statement;
use crate::{Context, Keyword, Step};

pub struct Role {
    /// After its collection's, if it has one.
    pub name: Arc<str>,
    pub short_name: Arc<str>,
    pub path: PathBuf,
    pub key: RoleKey,
    pub allow_duplicates: bool,
    /// The names of the roles that it depends on, at any depth.
    pub dependencies: Vec<Arc<str>>,
    /// The role that depends on it or includes it.
    parent: Option<Arc<Role>>,
    /// What its own tasks see.
    pub(crate) defaults: Layers,
    pub(crate) variables: Layers,
    pub(crate) parameters: Layers,
    pub(crate) magic: Map,
    /// The defaults and variables that the play sees if the role is public.
    exposed: (Layers, Layers),
}

/// Two uses of a role with the same key count as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoleKey {
    path: PathBuf,
    entry_points: EntryPoints,
    included: bool,
    /// Parameters, `vars`, `when` and `tags`, as they are written.
    statement: [Value; 4],
}

impl Role {
    /// Lets the whole play see the role's defaults and variables.
    pub fn expose(&self, play: &mut TaskLayers) {
        play.defaults = play.defaults.under(&self.exposed.0);
        play.variables = play.variables.under(&self.exposed.1);
    }

    /// This role, the one that brought it in, and so on.
    pub(crate) fn lineage(&self) -> impl Iterator<Item = &Role> {
        std::iter::successors(Some(self), |role| role.parent.as_deref())
    }
}

/// A role as something asks for it, with the roles that it depends on.
pub(crate) struct RoleUse {
    files: RoleFiles,
    statement: Statement,
    dependencies: Vec<RoleUse>,
    /// Set by `include_role` and `import_role`, with their `allow_duplicates` and `vars`.
    inclusion: Option<(bool, Map)>,
    validate: bool,
}

impl RoleUse {
    /// A part of the files of each dependency at any depth, and then of the role's own.
    fn with_dependencies(&self, part: fn(&RoleFiles) -> &Layers) -> Layers {
        let inner = self.dependencies.iter().map(|dependency| dependency.with_dependencies(part));
        inner.fold(Layers::default(), |all, next| all.under(&next)).under(part(&self.files))
    }

    fn dependency_names(&self) -> Vec<Arc<str>> {
        let names = |role: &RoleUse| role.dependency_names().into_iter().chain([role.files.name.clone()]);
        self.dependencies.iter().flat_map(names).collect()
    }

    fn role(&self, parent: Option<&Arc<Role>>) -> Result<Role> {
        let inherited =
            |part: fn(&Role) -> &Layers| parent.map(|role| part(role).clone()).unwrap_or_default();
        let exposed = (
            self.with_dependencies(|files| &files.defaults),
            self.with_dependencies(|files| &files.variables),
        );
        let own_variables = self.statement.mapping(Keyword::Vars)?;
        let written = |keyword| self.statement.keywords.raw(keyword).cloned().unwrap_or_default();
        let variables = self.inclusion.as_ref().map_or(&own_variables, |(_, variables)| variables).clone();
        let parameters = self.statement.others.clone();
        let key = RoleKey {
            path: self.files.path.clone(),
            entry_points: self.files.entry_points.clone(),
            included: self.inclusion.is_some(),
            statement: [parameters.into(), variables.into(), written(Keyword::When), written(Keyword::Tags)],
        };
        Ok(Role {
            name: self.files.name.clone(),
            short_name: self.files.short_name.clone(),
            path: self.files.path.clone(),
            key,
            allow_duplicates: self
                .inclusion
                .as_ref()
                .map_or(self.files.allows_duplicates(), |(allow, _)| *allow),
            dependencies: self.dependency_names(),
            parent: parent.cloned(),
            defaults: inherited(|role| &role.defaults).under(&exposed.0),
            variables: inherited(|role| &role.variables).under(&exposed.1).with(&own_variables),
            parameters: inherited(|role| &role.parameters).with(&self.statement.others),
            magic: self.magic(parent),
            exposed,
        })
    }

    fn magic(&self, parent: Option<&Arc<Role>>) -> Map {
        let mut magic = Map::new()
            .with("role_name", self.files.short_name.clone())
            .with("ansible_collection_name", self.files.collection())
            .with("ansible_role_name", self.files.name.clone())
            .with("role_path", show(&self.files.path))
            .with("role_uuid", format!("role-{}", next_id()));
        if let Some(parent) = parent.filter(|_| self.inclusion.is_some()) {
            let parents = || parent.lineage();
            magic.insert(
                "ansible_parent_role_names",
                Value::from_iter(parents().map(|role| role.name.clone())),
            );
            magic.insert(
                "ansible_parent_role_paths",
                Value::from_iter(parents().map(|role| show(&role.path))),
            );
        }
        magic
    }
}

/// What `include_role` and `import_role` say about the role.
pub(crate) struct RoleOptions {
    pub allow_duplicates: bool,
    pub public: bool,
    pub validate: bool,
    pub variables: Map,
}

impl Reading<'_> {
    /// An entry of a play's `roles`.
    pub(crate) fn listed_role(
        &mut self,
        entry: &Value,
        context: &Context,
        near: &Origin,
    ) -> Result<Vec<Step>> {
        let role = self.role_entry(entry, context, near, &mut Vec::new())?;
        self.role_steps(&role, context, self.reader.public_roles.unwrap_or(true))
    }

    pub(crate) fn included_role(
        &mut self,
        files: RoleFiles,
        options: RoleOptions,
        context: &Context,
        origin: &Origin,
    ) -> Result<Vec<Step>> {
        let statement = Statement::read(&Map::new().into(), Place::Role, origin)?;
        let mut role = self.role_use(files, statement, context, &mut Vec::new())?;
        role.inclusion = Some((options.allow_duplicates, options.variables));
        role.validate = options.validate;
        self.role_steps(&role, context, options.public)
    }

    /// `dependents` are the roles whose dependencies lead here.
    fn role_entry(
        &mut self,
        entry: &Value,
        context: &Context,
        near: &Origin,
        dependents: &mut Vec<PathBuf>,
    ) -> Result<RoleUse> {
        if let Some(text) = entry.as_str().filter(|text| text.contains(',') && !text.contains("{{")) {
            let cause =
                Diagnostic::new(format!("Invalid old style role requirement: {text}")).at(entry.origin());
            return Err(cause.hint("give each role an entry of its own"));
        }
        let spelled_out = match entry {
            Value::Map(_) => entry.clone(),
            name => Map::new().with("role", name.clone()).into(),
        };
        let statement = Statement::read(&spelled_out, Place::Role, entry.origin().unwrap_or(near))?;
        let here = |cause: Diagnostic| cause.at(&statement.origin);
        let name =
            [Keyword::Role, Keyword::Name].into_iter().find_map(|keyword| statement.keywords.raw(keyword));
        let name = name.ok_or_else(|| here(Diagnostic::new("role definitions must contain a role name")))?;
        let name = self.resolve(name, context)?.to_string();
        let beside = dependents.last().and_then(|path| path.parent());
        let files =
            RoleFiles::find(self.reader, &name, context, beside, EntryPoints::default()).map_err(here)?;
        if dependents.contains(&files.path) {
            return Err(here(Diagnostic::new(format!("The role '{name}' depends on itself."))));
        }
        self.role_use(files, statement, context, dependents)
    }

    fn role_use(
        &mut self,
        files: RoleFiles,
        statement: Statement,
        context: &Context,
        dependents: &mut Vec<PathBuf>,
    ) -> Result<RoleUse> {
        self.count(&statement.origin)?;
        let ceilings = &self.reader.loader.ceilings;
        ceilings.check_definitions(&context.author, &statement.others)?;
        let may_hide = |what: &str| ceilings.forbid(&files.author, &format!("hide {what}"));
        let bounded = ceilings
            .bound(&files.author)
            .then(|| Bounded { author: files.author.clone(), folder: files.path.to_path_buf() });
        self.reader.catalog.add_role(&files.path, bounded, &may_hide)?;
        let context = &files.with_collections(Context { author: files.author.clone(), ..context.clone() });
        dependents.push(files.path.clone());
        let entries = files.meta.get("dependencies").map_or(&[][..], Value::one_or_many);
        let dependencies =
            entries.iter().map(|entry| self.role_entry(entry, context, &files.origin(), dependents));
        let dependencies = dependencies.collect::<Result<_>>()?;
        dependents.pop();
        Ok(RoleUse { files, statement, dependencies, inclusion: None, validate: true })
    }

    fn role_steps(&mut self, used: &RoleUse, outer: &Context, public: bool) -> Result<Vec<Step>> {
        let RoleUse { files, statement, .. } = used;
        let role = Arc::new(used.role(outer.role.as_ref())?);
        if public {
            self.additions.public_roles.push(role.clone());
        }
        let mut context = self.enter(&Context { role: Some(role.clone()), ..outer.clone() }, statement)?;
        context.author = files.author.clone();
        // The entry's `vars` rank with the role's, not with its blocks'.
        context.variables = outer.variables.clone();
        let context = files.with_collections(context);
        let mut steps = Vec::new();
        for dependency in &used.dependencies {
            steps.extend(self.role_steps(dependency, &context, false)?);
        }
        if let Some(path) = &files.handlers {
            let handlers =
                self.file(path, &Context { handler: true, ..context.clone() }, &statement.origin)?;
            self.add_handlers(&handlers);
        }
        let mut own = Vec::new();
        if used.validate {
            own.extend(self.role_validation(files, &context)?);
        }
        if let Some(path) = &files.tasks {
            own.extend(self.file(path, &context, &statement.origin)?);
        }
        steps.push(Step::Role(role, own.into()));
        Ok(steps)
    }
}
