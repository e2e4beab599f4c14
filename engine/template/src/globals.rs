//! The names that every template has, unless a variable hides them.

use std::cell::Cell;
use std::rc::Rc;

use drover_value::Diagnostic;

use crate::arguments::Arguments;
use crate::marker::{Marker, Result, fail};
use crate::object::{Dict, Helper, Moment, Object, Range};
use crate::render::Renderer;
use crate::{Scope, lookup, methods};

pub fn find(name: &str, scope: &Scope) -> Option<Object> {
    Some(match name {
        "omit" => Object::Omit,
        "vars" => {
            let warning = Diagnostic::deprecation("The internal \"vars\" dictionary is deprecated.");
            scope.templar().warn(warning.hint("use the `vars` and `varnames` lookups"));
            Object::read(&scope.as_mapping("dict"), None)
        }
        "lookup" => {
            Object::tolerant_function(|renderer, arguments| lookup::lookup(renderer.scope, arguments))
        }
        "query" | "q" => {
            Object::tolerant_function(|renderer, arguments| lookup::query(renderer.scope, arguments))
        }
        "dict" => Object::helper(DictType),
        "range" => Object::function(range),
        "namespace" => Object::function(|arguments| Ok(Object::helper(Namespace(dict(arguments)?)))),
        "cycler" => Object::function(cycler),
        "joiner" => Object::function(joiner),
        "undef" => Object::function(undef),
        "now" => {
            scope.plugins().reads_clock();
            Object::function(now)
        }
        "lipsum" => Object::function(|_| fail!("drover doesn't implement lipsum()")),
        _ => return None,
    })
}

fn range(arguments: Arguments) -> Result<Object> {
    let bound = |given: &Object| match given.index()? {
        clamped if clamped.abs() == i64::MAX => fail!("range() takes no integer of over 63 bits"),
        exact => Ok(exact),
    };
    let bounds = arguments.positional.iter().map(bound).collect::<Result<Vec<_>>>()?;
    let (start, stop, step) = match bounds[..] {
        _ if !arguments.keywords.is_empty() => fail!("range() takes no keyword arguments"),
        [stop] => (0, stop, 1),
        [start, stop] => (start, stop, 1),
        [_, _, 0] => fail!("range() arg 3 must not be zero"),
        [start, stop, step] => (start, stop, step),
        _ => fail!("range expected 1 to 3 arguments, got {}", bounds.len()),
    };
    Ok(Object::Range(Range { start, stop, step }))
}

fn undef(arguments: Arguments) -> Result<Object> {
    let [hint] = arguments.bind(["hint"])?;
    let hint = hint.text()?.filter(|hint| !hint.is_empty());
    Err(Marker::undefined(hint.as_deref().unwrap_or("Mandatory variable has not been overridden")))
}

fn now(arguments: Arguments) -> Result<Object> {
    let [utc, format] = arguments.bind(["utc", "fmt"])?;
    let now = Moment::now(utc.flag(false)?);
    match format.text()?.filter(|format| !format.is_empty()) {
        Some(format) => Ok(now.strftime(&format)?.into()),
        None => Ok(Object::Moment(now)),
    }
}

fn dict(arguments: Arguments) -> Result<Dict> {
    let dict = Dict::default();
    methods::update(&dict, arguments)?;
    Ok(dict)
}

struct DictType;

impl Helper for DictType {
    fn type_name(&self) -> &'static str {
        "type"
    }

    fn attribute(self: Rc<Self>, name: &str) -> Option<Object> {
        methods::find(&Dict::default().into(), name).filter(|_| name == "fromkeys")
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, _: &Renderer, arguments: Arguments) -> Result<Object> {
        arguments.check_defined()?;
        dict(arguments).map(Object::Dict)
    }
}

struct Namespace(Dict);

impl Helper for Namespace {
    fn type_name(&self) -> &'static str {
        "Namespace"
    }

    fn attribute(self: Rc<Self>, name: &str) -> Option<Object> {
        self.0.get(&name.into())
    }

    fn namespace(&self) -> Option<&Dict> {
        Some(&self.0)
    }
}

fn joiner(arguments: Arguments) -> Result<Object> {
    let [separator] = arguments.bind(["sep"])?;
    let (separator, used) = (separator.value.unwrap_or_else(|| ", ".into()), Cell::new(false));
    Ok(Object::function(move |_| Ok(if used.replace(true) { separator.clone() } else { "".into() })))
}

fn cycler(arguments: Arguments) -> Result<Object> {
    if arguments.positional.is_empty() {
        fail!("a cycler needs at least one item");
    }
    Ok(Object::helper(Cycler { items: arguments.positional, position: Cell::new(0) }))
}

struct Cycler {
    items: Vec<Object>,
    position: Cell<usize>,
}

impl Helper for Cycler {
    fn type_name(&self) -> &'static str {
        "Cycler"
    }

    fn attribute(self: Rc<Self>, name: &str) -> Option<Object> {
        Some(match name {
            "current" => self.items[self.position.get()].clone(),
            "next" => Object::function(move |_| {
                let current = self.position.replace((self.position.get() + 1) % self.items.len());
                Ok(self.items[current].clone())
            }),
            "reset" => Object::function(move |_| {
                self.position.set(0);
                Ok(Object::None)
            }),
            _ => return None,
        })
    }
}
