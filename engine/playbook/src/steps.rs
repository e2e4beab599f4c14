//! Lists of tasks, with the blocks and roles that give them structure.

use std::path::Path;
use std::sync::Arc;

use drover_value::{Diagnostic, Origin, Result, Value};

use crate::keyword::Place;
use crate::reader::Reading;
use crate::statement::Statement;
use crate::{Builtin, Context, Keyword, Role, Task};

/// How deeply includes, imports and roles may nest.
const MAX_NESTING: usize = 500;
/// How many tasks one play or inclusion may have, once its imports are expanded.
const MAX_TASKS: usize = 200_000;

pub type Steps = Arc<[Step]>;

#[derive(Clone)]
pub enum Step {
    Task(Arc<Task>),
    Block(Block),
    /// A role's own tasks, which a host runs once unless the role allows duplicates.
    Role(Arc<Role>, Steps),
}

#[derive(Clone, Default)]
pub struct Block {
    pub body: Steps,
    pub rescue: Steps,
    pub always: Steps,
}

impl Step {
    pub(crate) fn role(&self) -> Option<&Arc<Role>> {
        match self {
            Self::Role(role, _) => Some(role),
            _ => None,
        }
    }

    /// Every task in it, as they are written.
    pub fn tasks(&self) -> Vec<Arc<Task>> {
        match self {
            Self::Task(task) => vec![task.clone()],
            Self::Block(Block { body, rescue, always }) => {
                body.iter().chain(&**rescue).chain(&**always).flat_map(Self::tasks).collect()
            }
            Self::Role(_, steps) => steps.iter().flat_map(Self::tasks).collect(),
        }
    }
}

fn is_block(value: &Value) -> bool {
    value.as_map().is_some_and(|map| ["block", "rescue", "always"].into_iter().any(|key| map.contains(key)))
}

impl Reading<'_> {
    pub(crate) fn steps(&mut self, values: &[Value], context: &Context, near: &Origin) -> Result<Vec<Step>> {
        let mut steps = Vec::with_capacity(values.len());
        for value in values {
            self.reader.tolerate(self.step(value, context, near, &mut steps))?;
            if self.tasks > MAX_TASKS {
                break;
            }
        }
        Ok(steps)
    }

    fn step(&mut self, value: &Value, context: &Context, near: &Origin, steps: &mut Vec<Step>) -> Result<()> {
        if is_block(value) {
            return self.block(value, context, near).map(|block| steps.push(Step::Block(block)));
        }
        let task = self.task(value, context, near)?;
        self.count(&task.origin)?;
        match task.action.builtin() {
            Some(Builtin::ImportTasks | Builtin::ImportRole) => steps.extend(self.import(&task)?),
            _ => steps.push(Step::Task(Arc::new(task))),
        }
        Ok(())
    }

    /// The steps in a file of tasks, which `origin` asks for.
    pub(crate) fn file(&mut self, path: &Path, context: &Context, origin: &Origin) -> Result<Vec<Step>> {
        if context.files.len() > MAX_NESTING {
            let cause = format!("Includes, imports and roles nest more than {MAX_NESTING} deep.");
            return Err(Diagnostic::new(cause).at(origin).hint("does a file include itself without end?"));
        }
        let author = self.reader.loader.ceilings.author_of(path, &context.author);
        let whole = Origin::new(path, String::new(), author.clone());
        match self.reader.loader.load(path, &context.author).map_err(|cause| cause.at(origin))? {
            Value::Null => Ok(Vec::new()),
            Value::List(values) => self.steps(&values, &Context { author, ..context.in_file(path) }, &whole),
            other => Err(Diagnostic::new("A file of tasks must hold a list.")
                .at(other.origin())
                .at(&whole)
                .hint("begin each task with '- '")),
        }
    }

    pub(crate) fn add_handlers(&mut self, steps: &[Step]) {
        let handlers: Arc<[_]> = steps.iter().flat_map(Step::tasks).collect();
        if !handlers.is_empty() {
            self.additions.handlers.push(handlers);
        }
    }

    fn block(&mut self, value: &Value, outer: &Context, near: &Origin) -> Result<Block> {
        let statement = Statement::read_strictly(value, Place::Block, near)?;
        let context = self.enter(outer, &statement)?;
        let mut section = |keyword| -> Result<Steps> {
            if context.handler && statement.list(keyword)?.iter().any(is_block) {
                let cause =
                    Diagnostic::new("Using a block as a handler is not supported.").at(&statement.origin);
                return Err(cause.hint("give each handler the same 'listen'"));
            }
            Ok(self.steps(statement.list(keyword)?, &context, &statement.origin)?.into())
        };
        let block = Block {
            body: section(Keyword::Block)?,
            rescue: section(Keyword::Rescue)?,
            always: section(Keyword::Always)?,
        };
        if statement.list(Keyword::Block)?.is_empty() && !(block.rescue.is_empty() && block.always.is_empty())
        {
            let cause = "'rescue' and 'always' cannot be used without 'block'";
            return Err(Diagnostic::new(cause).at(&statement.origin));
        }
        Ok(block)
    }

    /// Imports and dependencies can multiply, so reading stops at a bound.
    pub(crate) fn count(&mut self, origin: &Origin) -> Result<()> {
        self.tasks += 1;
        if self.tasks > MAX_TASKS {
            let cause = format!("With its imports, this has more than {MAX_TASKS} tasks.");
            return Err(Diagnostic::new(cause).at(origin).hint("use a loop or an include"));
        }
        Ok(())
    }
}
