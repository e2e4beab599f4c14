use drover_sdk::{Map, Result, Value, bail, env, log, project, vars};

pub fn environment(names: Vec<String>, options: Map) -> Result<Vec<Value>> {
    let read = |term: &String| match env::get(term.split_whitespace().next().unwrap_or_default()) {
        Some(value) => Ok(value.into()),
        None => Value::from(options.get("default")).defined(),
    };
    names.iter().map(read).collect()
}

pub fn variables(names: Vec<Value>, options: Map) -> Result<Vec<Value>> {
    // Ansible passes these over.
    for (key, _) in options.iter().filter(|(key, _)| key.as_str() != Some("default")) {
        log::warning(&format!("The lookup 'vars' has no option '{key}'."));
    }
    let read = |name: Value| {
        let Value::Str(name) = &name else {
            bail!("Variable name must be 'str' not '{}'.", name.defined()?.type_name());
        };
        let value = vars::get(name).or_else(|| options.get("default").cloned());
        Ok(value.unwrap_or_else(|| Value::undefined(format!("No variable named '{name}' was found."))))
    };
    names.into_iter().map(read).collect()
}

pub fn inventory_hostnames(patterns: Vec<String>, (): ()) -> Result<Vec<String>> {
    project::match_hosts(&patterns.join(","))
}
