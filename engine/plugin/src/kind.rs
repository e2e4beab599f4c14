use std::fmt;

/// What a plugin is for. Each kind has names of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    Filter,
    Test,
    Lookup,
    Callback,
    #[default]
    Module,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Filter, Self::Test, Self::Lookup, Self::Callback, Self::Module];

    /// The manifest's table of this kind.
    pub fn plural(self) -> &'static str {
        match self {
            Self::Filter => "filters",
            Self::Test => "tests",
            Self::Lookup => "lookups",
            Self::Callback => "callbacks",
            Self::Module => "modules",
        }
    }

    /// Where a project or role keeps this kind.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Filter => "filter_plugins",
            Self::Test => "test_plugins",
            Self::Lookup => "lookup_plugins",
            Self::Callback => "callback_plugins",
            Self::Module => "library",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.plural().trim_end_matches('s'))
    }
}
