//! Every playbook keyword, declared once.

use drover_value::Value;

/// What a mapping in a playbook stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Play = 1,
    PlaybookImport = 2,
    Role = 4,
    Block = 8,
    Task = 16,
    /// `include_tasks` and `include_role`, which take fewer keywords than other tasks.
    Include = 32,
    LoopControl = 64,
}

impl Place {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Play => "Play",
            Self::PlaybookImport => "PlaybookInclude",
            Self::Role => "Role",
            Self::Block => "Block",
            Self::Task => "Task",
            Self::Include => "TaskInclude",
            Self::LoopControl => "LoopControl",
        }
    }
}

const PLAY: u8 = Place::Play as u8;
const IMPORT: u8 = Place::PlaybookImport as u8;
const ROLE: u8 = Place::Role as u8;
const BLOCK: u8 = Place::Block as u8;
const TASK: u8 = Place::Task as u8;
const INCLUDE: u8 = Place::Include as u8;
const LOOP: u8 = Place::LoopControl as u8;
const NESTING: u8 = PLAY | ROLE | BLOCK | TASK;

/// What a keyword's value must be, once it is templated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Flag,
    Integer,
    Number,
    Text,
    List,
    Mapping,
    Any,
}

impl Shape {
    pub fn fits(self, value: &Value) -> bool {
        match self {
            Self::Flag => value.to_flag().is_some(),
            Self::Integer => value.to_integer().is_some(),
            Self::Number => value.to_number().is_some_and(f64::is_finite),
            Self::Text => !matches!(value, Value::List(_) | Value::Map(_)),
            Self::List => value.as_list().is_some(),
            Self::Mapping => value.as_map().is_some(),
            Self::Any => true,
        }
    }

    /// The name of the Python type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flag => "bool",
            Self::Integer => "int",
            Self::Number => "float",
            Self::Text => "str",
            Self::List => "list",
            Self::Mapping => "dict",
            Self::Any => "object",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// It holds for whatever is nested inside, too.
    Inherited,
    Own,
}

macro_rules! keywords {
    ($($variant:ident $name:literal $shape:ident $reach:ident $places:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $($variant,)*
        }

        impl Keyword {
            const ALL: &[Self] = &[$(Self::$variant,)*];

            fn declaration(self) -> (&'static str, Shape, Reach, u8) {
                match self {
                    $(Self::$variant => ($name, Shape::$shape, Reach::$reach, $places),)*
                }
            }
        }
    };
}

keywords! {
    Name "name" Text Own NESTING | INCLUDE | IMPORT,
    Vars "vars" Mapping Own NESTING | INCLUDE | IMPORT,
    Tags "tags" Any Own NESTING | INCLUDE | IMPORT,
    When "when" Any Inherited ROLE | BLOCK | TASK | INCLUDE | IMPORT,

    AnyErrorsFatal "any_errors_fatal" Flag Inherited NESTING,
    Become "become" Flag Inherited NESTING,
    BecomeExe "become_exe" Text Inherited NESTING,
    BecomeFlags "become_flags" Text Inherited NESTING,
    BecomeMethod "become_method" Text Inherited NESTING,
    BecomeUser "become_user" Text Inherited NESTING,
    CheckMode "check_mode" Flag Inherited NESTING,
    Collections "collections" Any Inherited NESTING | INCLUDE,
    Connection "connection" Text Inherited NESTING,
    Debugger "debugger" Text Inherited NESTING | INCLUDE,
    DelegateFacts "delegate_facts" Flag Inherited ROLE | BLOCK | TASK,
    DelegateTo "delegate_to" Text Inherited ROLE | BLOCK | TASK,
    Diff "diff" Flag Inherited NESTING,
    Environment "environment" Any Inherited NESTING,
    IgnoreErrors "ignore_errors" Flag Inherited NESTING | INCLUDE,
    IgnoreUnreachable "ignore_unreachable" Flag Inherited NESTING,
    ModuleDefaults "module_defaults" Any Inherited NESTING,
    NoLog "no_log" Flag Inherited NESTING | INCLUDE,
    Notify "notify" Any Inherited BLOCK | TASK,
    Port "port" Integer Inherited NESTING,
    RemoteUser "remote_user" Text Inherited NESTING,
    RunOnce "run_once" Flag Inherited NESTING | INCLUDE,
    Throttle "throttle" Integer Inherited NESTING,
    Timeout "timeout" Integer Inherited NESTING | INCLUDE,

    FactPath "fact_path" Text Own PLAY,
    ForceHandlers "force_handlers" Flag Own PLAY,
    GatherFacts "gather_facts" Flag Own PLAY,
    GatherSubset "gather_subset" Any Own PLAY,
    GatherTimeout "gather_timeout" Integer Own PLAY,
    Handlers "handlers" List Own PLAY,
    Hosts "hosts" Any Own PLAY,
    MaxFailPercentage "max_fail_percentage" Text Own PLAY,
    Order "order" Text Own PLAY,
    PostTasks "post_tasks" List Own PLAY,
    PreTasks "pre_tasks" List Own PLAY,
    Roles "roles" List Own PLAY,
    Serial "serial" Any Own PLAY,
    Strategy "strategy" Text Own PLAY,
    Tasks "tasks" List Own PLAY,
    User "user" Text Own PLAY,
    ValidateArgspec "validate_argspec" Any Own PLAY,
    VarsFiles "vars_files" Any Own PLAY,
    VarsPrompt "vars_prompt" Any Own PLAY,

    Role "role" Text Own ROLE,

    Block "block" List Own BLOCK,
    Rescue "rescue" List Own BLOCK,
    Always "always" List Own BLOCK,

    Action "action" Any Own TASK | INCLUDE,
    Args "args" Mapping Own TASK | INCLUDE,
    Async "async" Integer Own TASK,
    ChangedWhen "changed_when" Any Own TASK,
    Delay "delay" Number Own TASK,
    FailedWhen "failed_when" Any Own TASK,
    Listen "listen" Any Own TASK | INCLUDE,
    LocalAction "local_action" Any Own TASK,
    Loop "loop" Any Own TASK | INCLUDE,
    LoopControl "loop_control" Mapping Own TASK | INCLUDE,
    Poll "poll" Integer Own TASK,
    Register "register" Any Own TASK | INCLUDE,
    Retries "retries" Integer Own TASK,
    Until "until" Any Own TASK,

    BreakWhen "break_when" Any Own LOOP,
    Extended "extended" Flag Own LOOP,
    ExtendedAllitems "extended_allitems" Flag Own LOOP,
    IndexVar "index_var" Text Own LOOP,
    Label "label" Any Own LOOP,
    LoopVar "loop_var" Text Own LOOP,
    Parallel "parallel" Integer Own LOOP,
    Pause "pause" Number Own LOOP,
}

impl Keyword {
    /// Whether a variable of this name draws a warning: it is a keyword, or one of Jinja's globals.
    pub fn is_reserved(name: &str) -> bool {
        const GLOBALS: [&str; 12] = [
            "cycler",
            "dict",
            "joiner",
            "lipsum",
            "lookup",
            "namespace",
            "now",
            "omit",
            "q",
            "query",
            "range",
            "undef",
        ];
        let is_keyword = |keyword: &Self| {
            keyword.name() == name
                && keyword.declaration().3 != LOOP
                && !matches!(keyword, Self::GatherSubset | Self::Listen | Self::Role | Self::User)
        };
        GLOBALS.contains(&name) || Self::ALL.iter().any(is_keyword)
    }

    pub fn name(self) -> &'static str {
        self.declaration().0
    }

    pub(crate) fn shape(self) -> Shape {
        self.declaration().1
    }

    pub(crate) fn reach(self) -> Reach {
        self.declaration().2
    }

    pub(crate) fn allowed(place: Place) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |keyword| keyword.declaration().3 & place as u8 != 0)
    }

    pub(crate) fn find(name: &str, place: Place) -> Option<Self> {
        Self::allowed(place).find(|keyword| keyword.name() == name)
    }
}
