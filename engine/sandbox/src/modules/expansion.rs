//! `$VARIABLES` and then `~` in a module's paths. As in Ansible, what isn't known stays as written.

use drover_value::{Diagnostic, Map, Result, Value};

use crate::bindings::wit::system::Account;
use crate::host::{Environment, Host};
use crate::os_error::{OsFailure, OsResult};
use crate::os_string;

pub fn expand(mut arguments: Map, parameters: &[String], host: &mut Host) -> Result<Map> {
    for name in parameters {
        let Some(value) = arguments.get(name) else { continue };
        let expanded = expand_value(value, host).map_err(|failure| match failure {
            OsFailure::Reported(error) => Diagnostic::new(format!("can't expand '~' in {name}: {error}")),
            OsFailure::Fatal(cause) => cause,
        })?;
        arguments.insert(name.as_str(), expanded);
    }
    Ok(arguments)
}

fn expand_value(value: &Value, host: &mut Host) -> OsResult<Value> {
    match value {
        Value::Str(path) => Ok(expand_home(expand_variables(path, &host.environment), host)?.into()),
        Value::List(paths) => paths.iter().map(|path| expand_value(path, host)).collect(),
        other => Ok(other.clone()),
    }
}

fn expand_variables(mut path: &str, environment: &Environment) -> String {
    let mut expanded = String::new();
    while let Some((before, after)) = path.split_once('$') {
        let (name, length) = variable_name(after);
        expanded += before;
        match environment.get(name) {
            Some(value) => expanded += &os_string::encode(value),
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

fn expand_home(path: String, host: &mut Host) -> OsResult<String> {
    let Some(tail) = path.strip_prefix('~') else { return Ok(path) };
    let (user, rest) = tail.split_at(tail.find('/').unwrap_or(tail.len()));
    let Some(home) = home_of(user, host)? else { return Ok(path) };
    let expanded = format!("{}{rest}", home.trim_end_matches('/'));
    Ok(if expanded.is_empty() { "/".into() } else { expanded })
}

fn home_of(user: &str, host: &mut Host) -> OsResult<Option<String>> {
    let account = match (user, host.environment.get("HOME")) {
        ("", Some(home)) => return Ok(Some(os_string::encode(home))),
        ("", None) => Account::Id(rustix::process::getuid().as_raw()),
        (name, _) => Account::Name(name.to_owned()),
    };
    Ok(host.accounts.user(&account)?.map(|user| user.home))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::testing::host;
    use crate::world::World;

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
                expand(arguments, &["one", "many", "absent"].map(String::from), &mut host).unwrap();
            let wanted =
                Map::new().with("one", expected).with("many", vec![expected.into()]).with("text", path);
            assert_eq!(expanded, wanted);
        }
    }
}
