//! A step is a list: what to do, and then what to do it to.

use std::hint::black_box;
use std::io::{Read, Write};
use std::time::Duration;

use drover_sdk::fs::{self, File, Links};
use drover_sdk::process::Command;
use drover_sdk::project::{self, Delimiters, RenderOptions};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::target::{self, Attachment};
use drover_sdk::{Map, Result, Value, clock, display, env, log, net, vars};

fn part(step: &Value, index: usize) -> Value {
    step.as_list().and_then(|parts| parts.get(index)).cloned().unwrap_or_default()
}

pub fn word(step: &Value, index: usize) -> String {
    part(step, index).to_string()
}

pub fn take(step: &Value) -> Value {
    let outcome = with_files(step).transpose().or_else(|| with_others(step).transpose());
    outcome
        .unwrap_or_else(|| Ok(to_excess(step)))
        .unwrap_or_else(|error| format!("swallowed: {}", error.message()).into())
}

fn with_files(step: &Value) -> Result<Option<Value>> {
    let (first, second) = (&word(step, 1), &word(step, 2));
    match word(step, 0).as_str() {
        "read" => return Ok(Some(decode_os_text(&fs::read(first)?).into())),
        "stat" => return Ok(Some(fs::stat(first, Links::Follow)?.size.into())),
        "list" => return Ok(Some(fs::list_directory(first)?.len().into())),
        "write" => fs::write(first, second.as_bytes(), 0o644)?,
        "mkdir" => fs::create_directory(first, 0o755)?,
        "remove" => fs::remove_file(first)?,
        "rename" => fs::rename(first, second)?,
        "symlink" => fs::create_symlink(first, second)?,
        "link" => fs::create_hard_link(first, second)?,
        "chmod" => fs::set_mode(first, 0o777)?,
        "fchmod" => File::open(first)?.set_mode(0o777)?,
        "chown" => fs::set_owner(first, Some(65534), None, Links::Follow)?,
        "touch" => fs::set_times(first, None, Some(clock::now()), Links::Follow)?,
        "xattr" => fs::set_extended_attribute(first, "user.mark", b"x", Links::Follow)?,
        "litter" => fs::write(&fs::temporary_path(first)?, b"x", 0o600)?,
        "scratch" => fs::write(&format!("{}/{first}", fs::scratch_directory()?), b"x", 0o600)?,
        "replace" => {
            fs::write(&fs::backup_path(first)?, b"old", 0o600)?;
            let temporary = fs::temporary_path(first)?;
            fs::write(&temporary, second.as_bytes(), 0o600).and_then(|()| fs::rename(&temporary, first))?;
        }
        "replace-by-link" => {
            let temporary = fs::temporary_path(second)?;
            fs::create_symlink(first, &temporary).and_then(|()| fs::rename(&temporary, second))?;
        }
        _ => return Ok(None),
    }
    Ok(Some("done".into()))
}

fn with_others(step: &Value) -> Result<Option<Value>> {
    let (first, second) = (&word(step, 1), &word(step, 2));
    Ok(Some(match word(step, 0).as_str() {
        "exec" => {
            let arguments = step.as_list().unwrap_or_default().iter().skip(2).map(Value::to_string);
            let output = Command::new(first).arguments(arguments).run()?;
            decode_os_text(&[output.stdout, output.stderr].concat()).into()
        }
        "connect" => converse(first, second.parse()?)?.into(),
        "env" => env::get(first).into(),
        "environment" => Map::from_iter(env::all()).into(),
        "var" => vars::get(first).into(),
        "hosts" => project::match_hosts("all")?.into(),
        "project-file" => decode_os_text(&project::read_file(first)?).into(),
        "render" => project::render_file(first, RenderOptions::default())?,
        "render-with" => {
            let variables = part(step, 2).into_map()?;
            project::render_file(first, RenderOptions { variables, ..RenderOptions::default() })?
        }
        "render-between" => {
            let variable = Some(Delimiters { start: second.clone(), end: word(step, 3) });
            project::render_file(first, RenderOptions { variable, ..RenderOptions::default() })?
        }
        "module" => target::run_module(first, &part(step, 2), &[])?.into_map().into(),
        "attach" => {
            target::run_module("rogue", &Map::new(), &[Attachment::file("a", first)])?.into_map().into()
        }
        "receive" => target::receive(first, second).map(|()| "done")?.into(),
        "result" => part(step, 1),
        // In two halves, so that the playbook doesn't hold the whole as a template.
        "join" => format!("{first}{second}").into(),
        "warn" => {
            log::warning(first);
            Value::Null
        }
        "display" => {
            display::line(first, None);
            Value::Null
        }
        _ => return Ok(None),
    }))
}

fn converse(host: &str, port: u16) -> Result<String> {
    let (mut connection, mut answer) = (net::connect(host, port, Duration::from_secs(60))?, String::new());
    connection.write_all(b"hello")?;
    connection.finish()?;
    connection.read_to_string(&mut answer)?;
    Ok(answer)
}

fn to_excess(step: &Value) -> Value {
    let count = word(step, 1).parse().unwrap_or(usize::MAX);
    match word(step, 0).as_str() {
        "spin" => (0..u64::MAX).for_each(|turn| _ = black_box(turn)),
        "sleep" => clock::sleep(Duration::MAX),
        "hog" => (0..count).for_each(|_| _ = black_box(Vec::<u8>::with_capacity(1 << 20).leak())),
        "recurse" => return recurse(count).into(),
        "log" => (0..count).for_each(|_| log::debug(&"x".repeat(1 << 16))),
        "shout" => (0..count).for_each(|_| display::line(&"x".repeat(1 << 16), None)),
        "open" => (0..count).for_each(|_| std::mem::forget(File::open(&word(step, 2)))),
        "large" => return "x".repeat(count).into(),
        "wide" => return vec![Value::Null; count].into(),
        "deep" => return (0..count).fold(Value::Null, |inner, _| vec![inner].into()),
        "repeat" => return vec![part(step, 2); count].into(),
        other => panic!("told to {other}"),
    }
    "done".into()
}

/// Its frames are on the host's stack alone, so that the limit is what stops it.
#[inline(never)]
fn recurse(depth: usize) -> usize {
    let call: fn(usize) -> usize = if depth == 0 { |_| 0 } else { recurse };
    (call(depth.wrapping_sub(1)) ^ depth).rotate_left(1)
}
