//! What a task does, and the arguments that it is written with.

use drover_plugin::{Catalog, Kind, Plugin, home_of};
use drover_template::short_name;
use drover_value::{Diagnostic, Map, Result, Text, Value};

use crate::Context;
use crate::key_values::{parse_command, parse_key_values};

#[derive(Clone)]
pub struct Action {
    /// As it is written.
    pub name: Text,
    pub kind: ActionKind,
}

#[derive(Clone)]
pub enum ActionKind {
    Builtin(Builtin),
    Meta(Meta),
    Module(Plugin),
    /// A module that is looked for when the task runs: its name is a template, or lies in a
    /// collection, which a play may lack as long as it skips the task.
    Deferred,
}

#[derive(Clone, Debug, Default)]
pub struct Arguments {
    pub given: Map,
    /// What is left of a one-line form: a command, a file's name, or a template that gives a mapping.
    pub free_form: Option<Text>,
}

macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $($variant,)*
        }

        impl $type {
            const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            fn find(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|known| known.name() == name)
            }
        }
    };
}

named! {
    /// The actions that are no plugins: they inspect or change the engine's own state, or need no agent.
    Builtin {
        AddHost "add_host",
        Assert "assert",
        Debug "debug",
        Fail "fail",
        GroupBy "group_by",
        ImportRole "import_role",
        ImportTasks "import_tasks",
        IncludeRole "include_role",
        IncludeTasks "include_tasks",
        IncludeVars "include_vars",
        Pause "pause",
        Raw "raw",
        Script "script",
        SetFact "set_fact",
        SetStats "set_stats",
        ValidateArgumentSpec "validate_argument_spec",
    }
}

named! {
    Meta {
        ClearFacts "clear_facts",
        ClearHostErrors "clear_host_errors",
        EndBatch "end_batch",
        EndHost "end_host",
        EndPlay "end_play",
        EndRole "end_role",
        FlushHandlers "flush_handlers",
        Noop "noop",
        RefreshInventory "refresh_inventory",
        ResetConnection "reset_connection",
    }
}

impl Builtin {
    fn shapes_the_play(self) -> bool {
        matches!(self, Self::ImportRole | Self::ImportTasks | Self::IncludeRole | Self::IncludeTasks)
    }
}

impl Meta {
    /// Whether one host decides for all.
    pub fn acts_on_play(self) -> bool {
        use Meta::*;
        matches!(self, ClearFacts | ClearHostErrors | EndBatch | EndPlay | RefreshInventory)
    }

    pub fn takes_condition(self) -> bool {
        !matches!(self, Self::Noop | Self::RefreshInventory | Self::ResetConnection)
    }

    fn read(value: &Value) -> Result<Self> {
        let name = value.to_string();
        Self::find(name.trim()).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|meta| meta.name()).collect();
            Diagnostic::not_found(format!("invalid meta action requested: {name}"))
                .at(value.origin())
                .hint(format!("use one of {}", known.join(", ")))
                .suggest(&name, known)
        })
    }
}

impl Action {
    pub(crate) fn read(
        name: &Text,
        value: &Value,
        context: &Context,
        catalog: &Catalog,
    ) -> Result<(Self, Arguments)> {
        if short_name(name) == "meta" {
            let kind = ActionKind::Meta(Meta::read(value).map_err(|cause| cause.at(name.origin()))?);
            return Ok((Self { name: name.clone(), kind }, Arguments::default()));
        }
        let action = Self { name: name.clone(), kind: Self::resolve(name, context, catalog)? };
        let arguments = action.read_arguments(value)?;
        Ok((action, arguments))
    }

    /// Whether a task could have this key as its action.
    pub(crate) fn exists(name: &Text, context: &Context, catalog: &Catalog) -> bool {
        short_name(name) == "meta" || Self::resolve(name, context, catalog).is_ok()
    }

    /// The module that a name means in a context, whose `collections` are searched first.
    pub fn find_module(name: &str, context: &Context, catalog: &Catalog) -> Option<Plugin> {
        let mut names =
            context.collections().map(|collection| format!("{collection}.{name}")).chain([name.to_owned()]);
        names.find_map(|name| catalog.find(Kind::Module, &name))
    }

    /// Such as `ansible.builtin.copy`.
    pub fn full_name(&self) -> String {
        match &self.kind {
            ActionKind::Builtin(builtin) => format!("ansible.builtin.{}", builtin.name()),
            ActionKind::Meta(_) => "ansible.builtin.meta".to_owned(),
            ActionKind::Module(plugin) => plugin.full_name().to_string(),
            ActionKind::Deferred => self.name.to_string(),
        }
    }

    /// Whether an entry of `module_defaults` under this name is for this action.
    pub fn answers_to(&self, name: &str) -> bool {
        [&self.name, self.full_name().as_str()].into_iter().any(|own| short_name(own) == short_name(name))
    }

    pub fn builtin(&self) -> Option<Builtin> {
        match self.kind {
            ActionKind::Builtin(builtin) => Some(builtin),
            _ => None,
        }
    }

    pub fn meta(&self) -> Option<Meta> {
        match self.kind {
            ActionKind::Meta(meta) => Some(meta),
            _ => None,
        }
    }

    /// Whether one host runs it for all, even without `run_once`.
    pub fn runs_for_all(&self) -> bool {
        matches!(self.builtin(), Some(Builtin::AddHost | Builtin::Pause))
    }

    /// The engine's other actions only compute.
    pub fn waits_on_target(&self) -> bool {
        use ActionKind::{Builtin as Own, Deferred, Module};
        matches!(self.kind, Module(_) | Deferred | Own(Builtin::Raw | Builtin::Script))
    }

    pub fn is_inclusion(&self) -> bool {
        matches!(self.builtin(), Some(Builtin::IncludeRole | Builtin::IncludeTasks))
    }

    fn resolve(name: &Text, context: &Context, catalog: &Catalog) -> Result<ActionKind> {
        let short = short_name(name);
        let is_replaced = || {
            Self::find_module(name, context, catalog)
                .is_some_and(|own| own.declaration().has_controller_half() && own.package.bounded().is_none())
        };
        if let Some(builtin) =
            Builtin::find(short).filter(|builtin| builtin.shapes_the_play() || !is_replaced())
        {
            return Ok(ActionKind::Builtin(builtin));
        }
        let module = if short == "gather_facts" { "setup" } else { name };
        match Self::find_module(module, context, catalog) {
            Some(plugin) => Ok(ActionKind::Module(plugin)),
            None if name.is_template() || may_be_in_collection(short, context) => Ok(ActionKind::Deferred),
            None => {
                let builtins = Builtin::ALL.iter().map(|builtin| builtin.name());
                Err(catalog.unknown(Kind::Module, name).at(name.origin()).suggest(short, builtins))
            }
        }
    }

    /// What a templated name turns out to mean. It is too late for one that changes the play's steps.
    pub fn resolve_late(name: Text, context: &Context, catalog: &Catalog) -> Result<Self> {
        let action = Self { kind: Self::resolve(&name, context, catalog)?, name };
        let is_import = matches!(action.builtin(), Some(Builtin::ImportRole | Builtin::ImportTasks));
        match action.kind {
            ActionKind::Deferred => Err(catalog.unknown(Kind::Module, &action.name)),
            _ if is_import || action.is_inclusion() || action.runs_for_all() => {
                Err(Diagnostic::new(format!("The action '{}' can't be named by a template.", action.name)))
            }
            _ => Ok(action),
        }
    }

    fn read_arguments(&self, value: &Value) -> Result<Arguments> {
        let (given, free_form) = match value {
            Value::Null => (Map::new(), None),
            Value::Map(given) => (given.clone(), None),
            Value::Str(line) if !self.takes_file() && self.free_form_parameter().is_some() => {
                parse_command(line)
            }
            Value::Str(line) => parse_key_values(line)?,
            other => {
                let cause = format!("The arguments of '{}' are a {}.", self.name, other.type_name());
                let hint = "give a mapping or a string; a bare true or number needs quotes";
                return Err(Diagnostic::new(cause).at(self.name.origin()).hint(hint));
            }
        };
        if let Some(key) =
            given.keys().find(|key| key.as_str().is_some_and(|key| key.starts_with("_ansible_")))
        {
            let cause = format!(
                "Invalid parameter specified beginning with keyword '_ansible_' for action '{}': '{key}'. \
                 The prefix '_ansible_' is reserved for internal use only.",
                self.name
            );
            return Err(Diagnostic::new(cause).at(key.origin()).hint("give it another name"));
        }
        if matches!(self.builtin(), Some(Builtin::ImportRole | Builtin::IncludeRole)) {
            let is_file = |key: &Value| key.as_str().is_some_and(|key| key.ends_with("_from"));
            if let Some((key, value)) =
                given.iter().find(|(key, value)| is_file(key) && value.as_str().is_none())
            {
                let cause = format!("Expected a string for {key} but got {} instead", value.type_name());
                return Err(Diagnostic::new(cause).at(key.origin()).hint("name one file"));
            }
        }
        Ok(Arguments { given, free_form })
    }

    /// The parameter that the rest of a one-line form stands for.
    pub fn free_form_parameter(&self) -> Option<&str> {
        match &self.kind {
            ActionKind::Module(plugin) => plugin.declaration().free_form.as_deref(),
            ActionKind::Builtin(Builtin::Raw | Builtin::Script) => Some("cmd"),
            _ => self.takes_file().then_some("file"),
        }
    }

    /// Whether its free form is a file's name.
    pub fn takes_file(&self) -> bool {
        matches!(self.builtin(), Some(Builtin::ImportTasks | Builtin::IncludeTasks | Builtin::IncludeVars))
    }
}

fn may_be_in_collection(name: &str, context: &Context) -> bool {
    let is_elsewhere =
        |collection: &Value| !matches!(collection.as_str(), Some("ansible.builtin" | "ansible.legacy"));
    name.matches('.').count() >= 2
        || home_of(Kind::Module, name).is_some()
        || context.collections().any(is_elsewhere)
}
