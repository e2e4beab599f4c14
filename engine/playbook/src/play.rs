use std::path::Path;
use std::sync::Arc;

use drover_template::Scope;
use drover_value::{Author, Diagnostic, Map, Origin, Result, Text, Value};
use drover_vars::{Layers, TaskLayers};

use crate::keyword::Place;
use crate::reader::{Reading, next_id};
use crate::statement::Statement;
use crate::{Action, Additions, Block, Context, Keyword, Prompt, Reader, Role, Step, Steps, Task};

pub struct Play {
    /// Unique in the run.
    pub id: u64,
    pub name: Option<Text>,
    pub context: Context,
    /// Its `vars`, and those of the imports that lead to it.
    pub variables: Layers,
    pub prompts: Vec<Prompt>,
    /// Runs first, if facts are to be gathered.
    pub gathering: Arc<Task>,
    /// `pre_tasks`, `roles` with `tasks`, and `post_tasks`.
    sections: [Steps; 3],
    /// The roles in its `roles` list.
    pub listed_roles: Vec<Arc<Role>>,
    pub additions: Additions,
    pub origin: Origin,
}

impl Play {
    /// `imported` is the `vars` of the imports that lead here, which beat the play's own.
    pub(crate) fn read(
        reader: &Reader,
        value: &Value,
        outer: &Context,
        imported: &Layers,
        near: &Origin,
    ) -> Result<Self> {
        let mut statement = Statement::read_strictly(value, Place::Play, near)?;
        read_user(&mut statement)?;
        let origin = &statement.origin;
        check_hosts(statement.keywords.raw(Keyword::Hosts)).map_err(|cause| cause.at(origin))?;
        let variables = Layers::default().with(&statement.mapping(Keyword::Vars)?).under(imported);
        let mut reading =
            Reading::new(reader, TaskLayers { play: variables.clone(), ..TaskLayers::default() });
        reading.play.play =
            read_vars_files(reader, &statement.keywords, &outer.base, &variables, &|layers| {
                (reader.static_scope)(outer, TaskLayers { play: layers.clone(), ..TaskLayers::default() })
            })?;
        let context = Context { variables: Layers::default(), ..reading.enter(outer, &statement)? };

        let mut main = Vec::new();
        let mut listed_roles = Vec::new();
        for entry in statement.list(Keyword::Roles)? {
            reader.tolerate(reading.listed_role(entry, &context, origin).map(|steps| main.extend(steps)))?;
            listed_roles.extend(main.last().and_then(Step::role).cloned());
        }
        let in_handlers = Context { handler: true, ..context.clone() };
        let handlers = reading.steps(statement.list(Keyword::Handlers)?, &in_handlers, origin)?;
        reading.add_handlers(&handlers);
        let preparing = preparing(&context);
        let mut before = Vec::from_iter(reading.play_validation(&preparing)?);
        before.extend(reading.steps(statement.list(Keyword::PreTasks)?, &context, origin)?);
        main.extend(reading.steps(statement.list(Keyword::Tasks)?, &context, origin)?);
        let after = reading.steps(statement.list(Keyword::PostTasks)?, &context, origin)?;
        Ok(Self {
            id: next_id(),
            name: statement.name(),
            prompts: crate::prompts::read(&statement.keywords)?,
            gathering: Arc::new(gathering(reader, preparing, origin)?),
            context,
            variables,
            sections: [before.into(), main.into(), after.into()],
            listed_roles,
            additions: reading.additions,
            origin: origin.clone(),
        })
    }

    /// All that the play runs after gathering facts. Each section ends with a flush of the
    /// handlers, which hosts that failed take part in if `force_handlers`.
    pub fn steps(&self, force_handlers: bool) -> Steps {
        let section = |body: &Steps| {
            let flush = Step::Task(Arc::new(Task::implicit_flush(&self.context, &self.origin)));
            let block = Block { body: body.clone(), ..Block::default() };
            match force_handlers {
                true => vec![Step::Block(Block { always: Arc::new([flush]), ..block })],
                false => vec![Step::Block(block), flush],
            }
        };
        self.sections.iter().flat_map(section).collect()
    }

    /// The play's `vars`, then the `answers` to its prompts, with its `vars_files` on top. A file's name may use the variables below
    /// it, which `scope` is given; one that needs an undefined variable is passed over.
    pub fn with_vars_files(
        &self,
        reader: &Reader,
        answers: &Map,
        scope: &dyn Fn(&Layers) -> Scope,
    ) -> Result<Layers> {
        read_vars_files(
            reader,
            &self.context.keywords,
            &self.context.base,
            &self.variables.with(answers),
            scope,
        )
    }

    /// Whether hosts may differ in their `vars_files`.
    pub fn vars_files_vary(&self) -> bool {
        let entries = self.context.keywords.raw(Keyword::VarsFiles).map_or(&[][..], Value::one_or_many);
        entries.iter().flat_map(Value::one_or_many).any(|name| name.as_text().is_some_and(Text::is_template))
    }
}

/// `user` is an old name of `remote_user`.
fn read_user(statement: &mut Statement) -> Result<()> {
    let Some(user) = statement.keywords.stated(Keyword::User).cloned() else { return Ok(()) };
    if statement.keywords.stated(Keyword::RemoteUser).is_some() {
        let cause = Diagnostic::new("both 'user' and 'remote_user' are set for this play.");
        return Err(cause.at(&user.origin).hint("remove 'user'"));
    }
    statement.imply(Keyword::RemoteUser, user.value, user.origin);
    Ok(())
}

fn check_hosts(hosts: Option<&Value>) -> Result<()> {
    let cause = match hosts {
        None => "The field 'hosts' is required but was not set.",
        Some(hosts) if !hosts.is_truthy() => "Hosts list cannot be empty. Please check your playbook",
        Some(hosts) if hosts.one_or_many().iter().any(Value::is_null) => {
            "Hosts list cannot contain values of 'None'."
        }
        Some(Value::Map(_)) => "Hosts list must be a sequence or string.",
        Some(_) => return Ok(()),
    };
    Err(Diagnostic::new(cause).hint("give the play a pattern, as in 'hosts: all'"))
}

fn read_vars_files(
    reader: &Reader,
    keywords: &crate::Keywords,
    base: &Path,
    variables: &Layers,
    scope: &dyn Fn(&Layers) -> Scope,
) -> Result<Layers> {
    let mut layers = variables.clone();
    let Some(stated) = keywords.stated(Keyword::VarsFiles) else { return Ok(layers) };
    'entries: for entry in stated.value.one_or_many() {
        // An entry that is a list means the first of its files that exists.
        let mut tried = Vec::new();
        for name in entry.one_or_many() {
            let name = match scope(&layers).resolve(name) {
                Err(fault) if fault.is_undefined() => continue 'entries,
                resolved => resolved.map_err(|fault| stated.blame(fault.cause))?,
            };
            let name = crate::context::expand_home(Path::new(&name.to_string()));
            if let Some(path) =
                [base.join("vars").join(&name), base.join(&name)].iter().find(|path| path.exists())
            {
                layers = layers.with(&load_vars_file(reader, path)?);
                continue 'entries;
            }
            tried.push(base.join(name).display().to_string());
        }
        let cause = Diagnostic::new(format!("Could not find or access '{}'.", tried.join("' or '")));
        return Err(stated.blame(cause.at(entry.origin())));
    }
    Ok(layers)
}

/// For the tasks that come before the play's own. They run whatever the tags, unless the play has tags.
fn preparing(play: &Context) -> Context {
    let tags = if play.tags.is_empty() { Arc::new(["always".into()]) as Arc<[_]> } else { play.tags.clone() };
    let keywords = play.keywords.iter().filter(|stated| stated.keyword != Keyword::RunOnce).cloned();
    Context { tags, keywords: keywords.collect(), ..play.clone() }
}

fn gathering(reader: &Reader, context: Context, origin: &Origin) -> Result<Task> {
    let options = [Keyword::GatherSubset, Keyword::GatherTimeout, Keyword::FactPath];
    let given: Map = options
        .iter()
        .filter_map(|option| Some((option.name(), context.keywords.raw(*option)?.clone())))
        .collect();
    let (action, _) = Action::read(&"gather_facts".into(), &Value::Null, &context, &reader.catalog)?;
    Ok(Task { name: Some("Gathering Facts".into()), ..Task::implicit(action, given, context, origin) })
}

/// Unlike other files of variables, one in `vars_files` may be a list of mappings.
fn load_vars_file(reader: &Reader, path: &Path) -> Result<Map> {
    let document = reader.loader.load(path, &Author::Operator)?;
    let Some(parts) = document.as_list().filter(|parts| parts.iter().all(|part| part.as_map().is_some()))
    else {
        return reader.loader.load_variables(path, &Author::Operator);
    };
    let mut variables = Map::new();
    parts.iter().filter_map(Value::as_map).for_each(|part| variables.update(part));
    let ceilings = &reader.loader.ceilings;
    ceilings.check_definitions(&ceilings.author_of(path, &Author::Operator), &variables)?;
    Ok(variables)
}
