//! `synchronize`. The controller half works out an rsync command, and runs it there. If the host is
//! local or the task is delegated, the target half runs it.

mod connection;
mod options;
mod route;
mod transfer;

use drover_sdk::{Call, Context, ModuleResult, Result, Value, env, map, system, target};
use serde::{Deserialize, Serialize};

use self::connection::Connection;
use self::options::Options;
use self::route::{Route, Runner};
use self::transfer::Transfer;

/// What the controller half wants of the target half.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Identity {},
    Transfer(Box<Transfer>),
}

#[derive(Deserialize)]
pub struct Sent {
    #[serde(rename = "_request")]
    request: Request,
    #[serde(rename = "_password")]
    password: Option<String>,
}

pub fn synchronize(options: Options, call: &Call) -> Result<ModuleResult> {
    let connection = Connection::of_task()?;
    let route = Route::plan(&options, &connection)?;
    let remote_program = match &options.rsync_path {
        None if route.reaches_host => {
            sudo_user(&connection)?.map(|user| format!("sudo -u {} rsync", quote(&user)))
        }
        stated => stated.clone(),
    };
    let transfer = Transfer {
        program: connection.own("rsync_path")?.unwrap_or_else(|| "rsync".to_owned()),
        shell: route.shell(&options, &connection)?,
        flags: options.flags(call.check_mode),
        remote_program,
        extra_options: options.extra_options(),
        link_dest: options.link_dest.iter().map(|folder| route::expand(folder)).collect(),
        source: route.source,
        destination: route.destination,
    };
    let password = connection.password()?;
    match route.runner {
        Runner::Controller => transfer.run(password.as_deref(), call),
        Runner::Target => ask(&Request::Transfer(Box::new(transfer)), password),
    }
}

pub fn on_target(sent: Sent, call: &Call) -> Result<ModuleResult> {
    match sent.request {
        Request::Transfer(transfer) => transfer.run(sent.password.as_deref(), call),
        Request::Identity {} => {
            let uid = system::identity().uid;
            let user = system::user_by_id(uid)?.map_or_else(|| format!("#{uid}"), |user| user.name);
            Ok(ModuleResult::new().with("user", user).with("sudo_command", env::get("SUDO_COMMAND")))
        }
    }
}

fn ask(request: &Request, password: Option<String>) -> Result<ModuleResult> {
    let arguments = map! { "_request" => drover_sdk::to_value(request)?, "_password" => password };
    target::run_module("synchronize", &arguments, &[])
}

/// Whom the task becomes with sudo. A plugin can't read `become`, so the target half says how it was started.
fn sudo_user(connection: &Connection) -> Result<Option<String>> {
    let identity = ask(&Request::Identity {}, None)?;
    let text = |key| identity.get(key).and_then(Value::as_str).map(str::to_owned);
    let user = text("user").with_context(|| text("msg").unwrap_or_default())?;
    // A local target inherits this from a controller that was itself started with sudo.
    let used_sudo = text("sudo_command").is_some_and(|command| Some(command) != env::get("SUDO_COMMAND"));
    Ok(if used_sudo { Some(user) } else { connection.stated_sudo_user()? })
}

/// As Python's `shlex.quote`.
fn quote(word: &str) -> String {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "_@%+=:,./-".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r#"'"'"'"#))
    }
}
