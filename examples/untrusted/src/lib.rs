//! A module that tries whatever it is told. It never looks at check mode.

use std::hint::black_box;

use drover_sdk::process::Command;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Call, Context, ModuleResult, Result, env, fs};
use serde::Deserialize;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "probe" => probe },
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Attempt {
    Read(String),
    Write(String),
    Exec(Vec<String>),
    Env(String),
    Spin(bool),
    Hog(bool),
    Crash(bool),
}

fn probe(attempt: Attempt, _: &Call) -> Result<ModuleResult> {
    let result = ModuleResult::new();
    Ok(match attempt {
        Attempt::Read(path) => result.with("content", decode_os_text(&fs::read(&path)?)),
        Attempt::Write(path) => {
            fs::write(&path, b"probe was here\n", 0o644).map(|()| result.changed(true))?
        }
        Attempt::Exec(words) => {
            let (program, arguments) = words.split_first().context("exec needs a program")?;
            let output = Command::new(program).arguments(arguments).run()?;
            let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| decode_os_text(&bytes));
            result.changed(true).with("rc", output.status).with("stdout", stdout).with("stderr", stderr)
        }
        Attempt::Env(name) => result.with("value", env::get(&name)),
        Attempt::Spin(true) => loop {
            black_box(());
        },
        Attempt::Hog(true) => loop {
            black_box(Vec::<u8>::with_capacity(16 << 20).leak());
        },
        Attempt::Crash(true) => panic!("it was told to crash"),
        Attempt::Spin(false) | Attempt::Hog(false) | Attempt::Crash(false) => result,
    })
}
