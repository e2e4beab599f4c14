use drover_plugin::Kind;
use drover_template::short_name;
use drover_value::{Diagnostic, Map, Origin, Result, Text, Value};

use crate::keyword::Place;
use crate::reader::{Reading, next_id};
use crate::statement::Statement;
use crate::{Action, ActionKind, Arguments, Builtin, Context, Keyword, Keywords, Meta, Register, Stated};

pub struct Task {
    /// Unique in the run.
    pub id: u64,
    pub name: Option<Text>,
    pub action: Action,
    pub arguments: Arguments,
    pub repeat: Option<Loop>,
    pub register: Option<Register>,
    /// With the task's own keywords, tags and variables.
    pub context: Context,
    /// Without them: what an include hands on.
    pub(crate) outer: Context,
    /// Added by the engine, not written in the playbook.
    pub implicit: bool,
    pub origin: Origin,
}

pub struct Loop {
    /// The `X` of `with_X`.
    pub lookup: Option<Text>,
    pub items: Value,
    pub control: Keywords,
    pub origin: Origin,
}

impl Task {
    pub fn keywords(&self) -> &Keywords {
        &self.context.keywords
    }

    /// Whether this is the flush that ends a section of a play.
    pub fn is_implicit_flush(&self) -> bool {
        self.implicit && self.action.meta().is_some()
    }

    /// The name for a banner, given the task's own name as it is to be shown.
    pub fn title(&self, name: Option<&str>) -> String {
        let target = self.arguments.given.get("name").or(self.arguments.given.get("role"));
        match (name, &self.context.role, target) {
            (None, _, Some(role)) if short_name(&self.action.name) == "include_role" => {
                format!("{} : {role}", self.action.name)
            }
            (name, Some(role), _) => format!("{} : {}", role.name, name.unwrap_or(&self.action.name)),
            (name, None, _) => name.unwrap_or(&self.action.name).to_owned(),
        }
    }

    pub(crate) fn implicit(action: Action, arguments: Map, context: Context, origin: &Origin) -> Self {
        Self {
            id: next_id(),
            name: None,
            action,
            arguments: Arguments { given: arguments, free_form: None },
            repeat: None,
            register: None,
            outer: context.clone(),
            context,
            implicit: true,
            origin: origin.clone(),
        }
    }

    /// The flush that ends each section of a play, whatever the tags and conditions.
    pub(crate) fn implicit_flush(play: &Context, origin: &Origin) -> Self {
        let action = Action { name: "meta".into(), kind: ActionKind::Meta(Meta::FlushHandlers) };
        let context = Context { keywords: Keywords::default(), ..play.clone() };
        Self::implicit(action, Map::new(), context, origin)
    }
}

impl Reading<'_> {
    pub(crate) fn task(&mut self, value: &Value, outer: &Context, near: &Origin) -> Result<Task> {
        let mut statement = Statement::read(value, Place::Task, near)?;
        if let Some(local) = statement.keywords.stated(Keyword::LocalAction).cloned() {
            statement.imply(Keyword::DelegateTo, "localhost".into(), local.origin);
        }
        let context = self.enter(outer, &statement)?;
        let (name, arguments) = self.find_action(&statement, &context)?;
        let (action, arguments) = Action::read(&name, &arguments, &context, &self.reader.catalog)?;
        let has_arguments = !arguments.given.is_empty()
            || arguments.free_form.is_some()
            || statement.keywords.stated(Keyword::Args).is_some();
        if action.builtin() == Some(Builtin::IncludeTasks) && !has_arguments {
            return Err(Diagnostic::new(format!("No file specified for {name}")).at(&statement.origin));
        }
        let task = Task {
            id: next_id(),
            name: statement.name(),
            repeat: self.read_loop(&statement)?,
            register: statement.keywords.stated(Keyword::Register).map(Register::read).transpose()?,
            action,
            arguments,
            context: Context { action: Some(name), ..context },
            outer: outer.clone(),
            implicit: false,
            origin: statement.origin.clone(),
        };
        check_placement(&task, &statement)?;
        Ok(task)
    }

    /// The action's name and its arguments, from whichever form the task uses.
    fn find_action(&self, statement: &Statement, context: &Context) -> Result<(Text, Value)> {
        let mut candidates = Vec::new();
        for keyword in [Keyword::Action, Keyword::LocalAction] {
            candidates.extend(statement.keywords.stated(keyword).map(split_action).transpose()?);
        }
        for (key, value) in statement.others.iter().filter(|(key, _)| lookup_of(key).is_none()) {
            candidates.push((key.as_text().ok_or_else(|| statement.unknown(key))?.clone(), value.clone()));
        }
        match candidates.as_slice() {
            [] => Err(Diagnostic::new("no module/action detected in task.")
                .at(&statement.origin)
                .hint("give the task an action, and check the indentation of its first lines")),
            [only] => Ok(only.clone()),
            [(first, _), (second, _), ..] => {
                let mut names = candidates.iter().map(|(name, _)| name);
                let stray = names.rfind(|name| !Action::exists(name, context, &self.reader.catalog));
                let conflict = Diagnostic::new(format!("conflicting action statements: {first}, {second}"))
                    .at(second.origin())
                    .hint("a task has one action; is a '-' missing?");
                Err(stray.map_or(conflict, |name| statement.unknown(&name.clone().into())))
            }
        }
    }

    fn read_loop(&self, statement: &Statement) -> Result<Option<Loop>> {
        let control = statement.mapping(Keyword::LoopControl)?.into();
        let control = Statement::read_strictly(&control, Place::LoopControl, &statement.origin)?.keywords;
        let in_turn =
            [Keyword::BreakWhen, Keyword::Pause].into_iter().find_map(|keyword| control.stated(keyword));
        if let Some((parallel, other)) = control.stated(Keyword::Parallel).zip(in_turn) {
            let cause = format!("'{}' needs a loop's items to run one at a time", other.keyword.name());
            return Err(Diagnostic::new(cause).at(&parallel.origin).hint("take out either it or 'parallel'"));
        }
        let plain =
            statement.keywords.stated(Keyword::Loop).map(|stated| (None, &stated.value, &stated.origin));
        let with = statement.others.iter().filter_map(|(key, items)| {
            Some((Some(lookup_of(key)?), items, key.origin().unwrap_or(&statement.origin)))
        });
        let mut loops = plain.into_iter().chain(with);
        let Some((lookup, items, origin)) = loops.next() else { return Ok(None) };
        if let Some((.., origin)) = loops.next() {
            return Err(Diagnostic::new("duplicate loop in task").at(origin).hint("keep one of them"));
        }
        if let Some(name) = &lookup {
            if items.is_null() {
                return Err(
                    Diagnostic::new(format!("you must specify a value when using with_{name}")).at(origin)
                );
            }
            if !name.contains('.') && self.reader.catalog.find(Kind::Lookup, name).is_none() {
                return Err(self.reader.catalog.unknown(Kind::Lookup, name).at(origin));
            }
        }
        Ok(Some(Loop { lookup, items: items.clone(), control, origin: origin.clone() }))
    }
}

fn lookup_of(key: &Value) -> Option<Text> {
    let key = key.as_text()?;
    Some(key.derive(key.strip_prefix("with_")?))
}

/// `action: copy src=a` or `action: {module: copy, src: a}`.
fn split_action(stated: &Stated) -> Result<(Text, Value)> {
    let mut given = stated.value.as_map().cloned().unwrap_or_default();
    let line = given.remove("module").unwrap_or_else(|| stated.value.clone());
    let Some(line) = line.as_text() else {
        return Err(stated.blame(Diagnostic::new("It names no module.").hint("add 'module: NAME'")));
    };
    let line = line.derive(line.trim_start());
    let start = if line.starts_with("{{") { line.find("}}").unwrap_or(0) } else { 0 };
    let end = line[start..].find(char::is_whitespace).map_or(line.len(), |length| start + length);
    let (name, rest) = (line.derive(&line[..end]), line.derive(line[end..].trim_start()));
    if given.is_empty() {
        return Ok((name, rest.into()));
    }
    if let Some(Value::Map(nested)) = given.remove("args") {
        given.update(&nested);
    }
    let (pairs, free_form) = crate::parse_key_values(&rest)?;
    given.update(&pairs);
    if let Some(text) = free_form {
        given.insert("_raw_params", text);
    }
    Ok((name, given.into()))
}

/// Refuses keywords and actions that would mean nothing where they stand.
fn check_placement(task: &Task, statement: &Statement) -> Result<()> {
    let misplaced = |stated: &&Stated| match stated.keyword {
        Keyword::Listen => !task.context.handler,
        keyword => task.action.is_inclusion() && Keyword::find(keyword.name(), Place::Include).is_none(),
    };
    if let Some(Stated { keyword, origin, .. }) = statement.keywords.iter().find(misplaced) {
        let (noun, hint) = match keyword {
            Keyword::Listen => (Place::Task.noun(), "only handlers listen"),
            _ => (Place::Include.noun(), "put it under the include's 'apply', or on a block around it"),
        };
        let cause = format!("'{}' is not a valid attribute for a {noun}", keyword.name());
        return Err(Diagnostic::new(cause).at(origin).hint(hint));
    }
    if task.context.handler
        && matches!(task.action.builtin(), Some(Builtin::ImportRole | Builtin::IncludeRole))
    {
        let cause = Diagnostic::new(format!("Using '{}' as a handler is not supported.", task.action.name));
        return Err(cause.at(&task.origin).hint("use include_tasks"));
    }
    let cause = match task.action.meta() {
        Some(Meta::EndRole) if task.context.handler => "Cannot execute 'end_role' from a handler",
        Some(Meta::EndRole) if task.context.role.is_none() => {
            "Cannot execute 'end_role' from outside of a role"
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::new(cause).at(&task.origin))
}
