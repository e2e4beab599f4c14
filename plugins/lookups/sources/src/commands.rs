use drover_sdk::process::Command;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Result, Text, bail, log, project};

pub fn pipe(commands: Vec<Text>, (): ()) -> Result<Vec<String>> {
    commands.iter().map(|command| Ok(run("pipe", command)?.trim_end().to_owned())).collect()
}

pub fn lines(commands: Vec<Text>, (): ()) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for command in commands {
        let output = run("lines", &command)?.replace("\r\n", "\n");
        lines.extend(output.split_terminator(['\n', '\r']).map(String::from));
    }
    Ok(lines)
}

fn run(lookup: &str, command: &str) -> Result<String> {
    let output =
        Command::new("/bin/sh").arguments(["-c", command]).directory(project::base_directory()).run()?;
    let complaints = String::from_utf8_lossy(&output.stderr);
    match (output.status, complaints.trim_end()) {
        (0, "") => {}
        (0, complaints) => log::warning(complaints),
        (status, "") => bail!("lookup_plugin.{lookup}({command}) returned {status}"),
        (status, complaints) => bail!("lookup_plugin.{lookup}({command}) returned {status}: {complaints}"),
    }
    Ok(decode_os_text(&output.stdout))
}
