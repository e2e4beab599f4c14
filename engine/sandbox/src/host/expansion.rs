//! `$VARIABLES` and then `~` in a module's paths. As in Ansible, what isn't known stays as written.

use std::ffi::OsString;

use drover_grants::{Capability, FROM_TASK};
use drover_value::{Map, Result, Value};

use super::Host;
use crate::bindings::wit::system::Account;
use crate::os_error::OsResult;
use crate::os_string;
use crate::world::World;

impl Host {
    pub fn expand_arguments(&mut self, mut arguments: Map, parameters: &[String]) -> Result<Map> {
        for name in parameters {
            let Some(value) = arguments.get(name) else { continue };
            let context = || format!("can't expand '~' in {name}");
            let expanded = self.expand_value(value).map_err(|failure| failure.explain(context))?;
            arguments.insert(name.as_str(), expanded);
        }
        Ok(arguments)
    }

    /// A path in the call's rights.
    pub(super) fn expand_granted(&mut self, path: &str) -> OsResult<String> {
        let Some(argument) = path.strip_prefix(FROM_TASK) else {
            return expand_home(path.to_owned(), std::env::var_os("HOME"), self);
        };
        let expands = matches!(self.world, World::Module | World::Callback);
        let value = |name: &str| self.environment.get(name).filter(|_| expands).map(os_string::encode);
        expand_home(expand_variables(argument, value), self.environment.get("HOME"), self)
    }

    /// A manifest's default or a controller half may name a variable, so each must be granted.
    fn expand_value(&mut self, value: &Value) -> OsResult<Value> {
        match value {
            Value::Str(path) => {
                let mut used = Vec::new();
                let expanded = expand_variables(path, |name| {
                    self.environment.get(name).inspect(|_| used.push(name.to_owned())).map(os_string::encode)
                });
                used.iter().try_for_each(|name| self.gate.check(Capability::Env, name))?;
                Ok(expand_home(expanded, self.environment.get("HOME"), self)?.into())
            }
            Value::List(paths) => paths.iter().map(|path| self.expand_value(path)).collect(),
            other => Ok(other.clone()),
        }
    }
}

fn expand_variables(mut path: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
    let mut expanded = String::new();
    while let Some((before, after)) = path.split_once('$') {
        let (name, length) = variable_name(after);
        expanded += before;
        match value(name) {
            Some(value) => expanded += &value,
            None => expanded.extend(["$", &after[..length]]),
        }
        path = &after[length..];
    }
    expanded + path
}

/// The name at the start of the text, and how much of the text spells it.
fn variable_name(text: &str) -> (&str, usize) {
    if let Some(braced) = text.strip_prefix('{') {
        return braced.split_once('}').map_or(("", text.len()), |(name, _)| (name, name.len() + 2));
    }
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    (&text[..length], length)
}

fn expand_home(path: String, home: Option<OsString>, host: &mut Host) -> OsResult<String> {
    let Some(tail) = path.strip_prefix('~') else { return Ok(path) };
    let (user, rest) = tail.split_at(tail.find('/').unwrap_or(tail.len()));
    let Some(home) = home_of(user, home, host)? else { return Ok(path) };
    let expanded = format!("{}{rest}", home.trim_end_matches('/'));
    Ok(if expanded.is_empty() { "/".into() } else { expanded })
}

fn home_of(user: &str, home: Option<OsString>, host: &mut Host) -> OsResult<Option<String>> {
    let account = match (user, home) {
        ("", Some(home)) => return Ok(Some(os_string::encode(home))),
        ("", None) => Account::Id(rustix::process::getuid().as_raw()),
        (name, _) => Account::Name(name.to_owned()),
    };
    Ok(host.accounts.user(&account)?.map(|user| user.home))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Environment;
    use crate::host::testing::host;

    #[test]
    fn paths_expand_as_in_ansible() {
        let mut host = host(World::Module);
        let variables = [("FOO", "bar"), ("TILDE", "~"), ("HOME", "/h/"), ("AGAIN", "$FOO")];
        host.environment =
            Environment::new(variables.map(|(name, value)| (name.into(), value.into())).into());
        let root = host.accounts.user(&Account::Id(0)).unwrap().unwrap().home;
        let cases = [
            ("~", "/h"),
            ("~/x", "/h/x"),
            ("a/~", "a/~"),
            ("~root/x", &format!("{root}/x")),
            ("~drover-no-such-user/x", "~drover-no-such-user/x"),
            ("$TILDE/x", "/h/x"),
            ("$DROVER_UNSET/${FOO}/$FOO-x/${FOO", "$DROVER_UNSET/bar/bar-x/${FOO"),
            ("$$FOO$", "$bar$"),
            ("${}${A B}", "${}${A B}"),
            ("$FOOé", "baré"),
            ("$AGAIN", "$FOO"),
        ];
        for (path, expected) in cases {
            let arguments = Map::new().with("one", path).with("many", vec![path.into()]).with("text", path);
            let expanded =
                host.expand_arguments(arguments, &["one", "many", "absent"].map(String::from)).unwrap();
            let wanted =
                Map::new().with("one", expected).with("many", vec![expected.into()]).with("text", path);
            assert_eq!(expanded, wanted);
        }
    }
}
