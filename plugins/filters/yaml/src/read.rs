use drover_sdk::{Error, Map, Result, Value, bail, error, log};
use drover_yaml::{Data, Document, Node};

pub fn from_yaml(input: Value) -> Result<Value> {
    match input {
        Value::Str(text) => document(&drover_yaml::parse(&text).map_err(syntax_error)?),
        Value::Null => Ok(Value::Null),
        other => Ok(pass_through("from_yaml", other)),
    }
}

pub fn from_yaml_all(input: Value) -> Result<Value> {
    match input {
        Value::Str(text) => {
            drover_yaml::parse_all(&text).map_err(syntax_error)?.iter().map(document).collect()
        }
        Value::Null => Ok(Value::List(Vec::new())),
        other => Ok(pass_through("from_yaml_all", other)),
    }
}

fn pass_through(filter: &str, input: Value) -> Value {
    log::warning(&format!("The {filter} filter ignored non-string input of type '{}'.", input.type_name()));
    input
}

fn syntax_error(cause: drover_yaml::Error) -> Error {
    let error = error!(
        "{} (line {}, column {} of the text)",
        cause.message, cause.position.line, cause.position.column
    );
    cause.hint.into_iter().fold(error, Error::hint)
}

fn document(document: &Document) -> Result<Value> {
    for key in &document.duplicate_keys {
        log::warning(&format!("Found duplicate mapping key {:?}.", value(key)?));
    }
    value(&document.root)
}

fn value(node: &Node) -> Result<Value> {
    Ok(match &node.data {
        _ if node.is_unsafe => bail!("could not determine a constructor for the tag '!unsafe'"),
        Data::Vault(_) => bail!("could not determine a constructor for the tag '!vault'"),
        Data::HugeInt(digits) => Value::parse_integer(digits).unwrap_or_default(),
        Data::Null => Value::Null,
        Data::Bool(flag) => Value::Bool(*flag),
        Data::Int(number) => Value::Int(*number),
        Data::Float(number) => Value::Float(*number),
        Data::Str(text) => Value::Str(text.to_string()),
        Data::Bytes(bytes) => Value::Bytes(bytes.to_vec()),
        Data::Timestamp(text) => Value::Timestamp(text.to_string()),
        Data::List(items) => items.iter().map(value).collect::<Result<_>>()?,
        Data::Map(entries) => {
            entries.iter().map(|(key, item)| Ok((value(key)?, value(item)?))).collect::<Result<Map>>()?.into()
        }
    })
}
