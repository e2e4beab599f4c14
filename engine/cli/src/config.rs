//! `drover config`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{ArgAction, Args, Subcommand, ValueEnum};
use drover_plugin::{Catalog, Color, Kind};
use drover_runner::{Abort, Events, Exit};
use drover_settings::{Environment, Setting, Settings, Survey};
use drover_value::{Diagnostic, Map, Result, Value};

use crate::terminal::{Terminal, print, report};
use crate::writing;

#[derive(Args)]
pub struct Flags {
    #[command(subcommand)]
    command: Command,
    /// Read this file in place of ansible.cfg
    #[arg(short, long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Which settings: all, or those that are general in Ansible
    #[arg(short = 't', long = "type", global = true, default_value = "all", value_parser = ["all", "base"])]
    kind: String,
    /// Taken, as by ansible-config; there is no more to show
    #[arg(short, long, global = true, action = ArgAction::Count)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    /// Describe every setting
    List {
        #[arg(short, long, default_value = "yaml")]
        format: Data,
    },
    /// Show each setting's value, and where it comes from
    Dump {
        /// Leave out those that nothing sets
        #[arg(long, alias = "changed-only")]
        only_changed: bool,
        #[arg(short, long, default_value = "display")]
        format: Data,
    },
    /// Show the file
    View,
    /// Print a file with the default of each setting that takes effect
    Init {
        #[arg(short, long, default_value = "ini")]
        format: Place,
        /// Make every line a comment
        #[arg(long)]
        disabled: bool,
    },
    /// Look for unknown, invalid and refused settings
    Validate {
        #[arg(short, long, default_value = "ini")]
        format: Place,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Data {
    Display,
    Json,
    Yaml,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Place {
    Ini,
    Env,
}

pub fn run(flags: &Flags) -> Exit {
    crate::engine::reporting(&Terminal::new(None), |events| show(flags, events))
}

fn show(flags: &Flags, events: &Events) -> Result<Exit, Abort> {
    let (mut environment, warn) = (Environment::of_process()?, events.warner());
    if let Some(path) = &flags.config {
        if !path.is_file() {
            return Err(Abort::usage(format!(
                "The provided configuration file is missing: {}",
                path.display()
            )));
        }
        environment.variables.insert("ANSIBLE_CONFIG".into(), path.display().to_string());
    }
    let plugins = match flags.command {
        Command::Validate { .. } => option_names(&crate::catalog::browse(
            ".".as_ref(),
            &Settings::load_in(&environment, &warn)?,
            warn.clone(),
        )?),
        _ => Vec::new(),
    };
    let Survey { file, mut settings, strays: [in_file, in_environment] } =
        Survey::take(&environment, &plugins, &warn)?;
    settings.retain(|setting| setting.is_general || flags.kind == "all");
    let text = match flags.command {
        Command::List { format } => data(&list(&settings), format)?,
        Command::Dump { only_changed, format } => dump(file, &settings, only_changed, format)?,
        Command::Init { format, disabled } => init(&settings, format, disabled),
        Command::View => {
            let path = file.ok_or_else(|| Diagnostic::new("Invalid or no config file was supplied"))?;
            std::fs::read_to_string(path).map_err(Diagnostic::new)?
        }
        Command::Validate { format } => {
            let strays = if format == Place::Ini { in_file } else { in_environment };
            strays.iter().for_each(|stray| report(&Terminal::new(None), "ERROR", stray, Color::Red));
            if !strays.is_empty() {
                return Ok(Exit::Error);
            }
            "All configurations seem valid!\n".into()
        }
    };
    print(text.as_bytes())?;
    Ok(Exit::Success)
}

fn option_names(catalog: &Catalog) -> Vec<String> {
    [Kind::Callback, Kind::Lookup]
        .into_iter()
        .flat_map(|kind| catalog.all(kind))
        .flat_map(|plugin| plugin.setting_names())
        .collect()
}

fn data(value: &Value, format: Data) -> Result<String> {
    match format {
        Data::Json => writing::json(value),
        Data::Yaml | Data::Display => writing::yaml(value),
    }
}

fn list(settings: &[Setting]) -> Value {
    let entry = |setting: &Setting| {
        let keys = setting.names.iter().filter_map(|name| name.split_once('.'));
        let variables = setting.names.iter().filter(|name| !name.contains('.'));
        let entry = Map::new()
            .with("description", setting.description.as_str())
            .with("default", setting.default)
            .with(
                "ini",
                Value::from_iter(
                    keys.map(|(section, key)| Map::new().with("section", section).with("key", key)),
                ),
            )
            .with("env", Value::from_iter(variables.map(|name| Map::new().with("name", *name))));
        (setting.title, entry)
    };
    Map::from_iter(settings.iter().map(entry)).into()
}

fn dump(file: Option<PathBuf>, settings: &[Setting], only_changed: bool, format: Data) -> Result<String> {
    let shown = settings.iter().filter(|setting| !only_changed || setting.origin.is_some());
    let rows = shown.filter_map(|setting| {
        Some((setting.title, setting.origin.as_deref().unwrap_or("default"), setting.value.clone()?))
    });
    let mut rows =
        Vec::from_iter(rows.chain([("CONFIG_FILE", "", file.map(|path| path.display().to_string()).into())]));
    rows.sort_by_key(|(title, ..)| *title);
    let entry = |(name, origin, value): (&str, &str, Value)| {
        Map::new().with("name", name).with("origin", origin).with("value", value)
    };
    match format {
        Data::Display => {
            Ok(rows.iter().map(|(title, origin, value)| format!("{title}({origin}) = {value}\n")).collect())
        }
        _ => data(&rows.into_iter().map(entry).collect(), format),
    }
}

/// A default that is empty, or that depends on another setting, is always a comment.
fn init(settings: &[Setting], format: Place, disabled: bool) -> String {
    let mut sections = BTreeMap::<&str, BTreeMap<&str, String>>::new();
    for Setting { names, description, default, .. } in settings {
        let name = names.iter().find(|name| name.contains('.') == (format == Place::Ini));
        let (Some(name), Some(default)) = (name, default) else { continue };
        let (section, key) = name.split_once('.').unwrap_or(("", name));
        let (comment, line) = match format {
            Place::Ini => (";", format!("{key}={default}")),
            Place::Env => ("#", format!("{key}='{default}'")),
        };
        let comment = if disabled || default.is_empty() || default.contains('$') { comment } else { "" };
        sections.entry(section).or_default().insert(key, format!("# {description}\n{comment}{line}\n\n"));
    }
    let header = |section: &str| if section.is_empty() { String::new() } else { format!("[{section}]\n") };
    sections
        .into_iter()
        .map(|(section, keys)| header(section) + &String::from_iter(keys.into_values()))
        .collect()
}
