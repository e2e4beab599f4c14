use drover_sdk::{Map, Result, Value, env, project, vars};

pub fn environment(names: Vec<String>, options: Map) -> Result<Vec<Value>> {
    let read = |term: &String| match env::get(term.split_whitespace().next().unwrap_or_default()) {
        Some(value) => Ok(value.into()),
        None => Value::from(options.get("default")).defined(),
    };
    names.iter().map(read).collect()
}

pub fn variables(names: Vec<String>, options: Map) -> Result<Vec<Value>> {
    let read = |name: &String| {
        let value = vars::get(name).or_else(|| options.get("default").cloned());
        value.unwrap_or_else(|| Value::undefined(format!("No variable named '{name}' was found.")))
    };
    Ok(names.iter().map(read).collect())
}

pub fn inventory_hostnames(patterns: Vec<String>, (): ()) -> Result<Vec<String>> {
    project::match_hosts(&patterns.join(","))
}
