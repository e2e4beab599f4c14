//! `generate_ssh_key`.

use drover_files::{Tool, directory, path};
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::system::{self, User};
use drover_sdk::{Call, ModuleResult, Result, error};
use serde::Deserialize;

/// Hands ssh-keygen the passphrase, which must not be on a command line.
const ASKPASS: &str = "#!/bin/sh\nprintf '%s\\n' \"$DROVER_PASSPHRASE\"\n";

#[derive(Deserialize)]
pub struct SshKey {
    generate_ssh_key: bool,
    ssh_key_type: String,
    ssh_key_bits: Option<u32>,
    ssh_key_file: Option<String>,
    ssh_key_comment: Option<String>,
    ssh_key_passphrase: Option<String>,
}

impl SshKey {
    pub fn ensure(&self, user: &User, force: bool, call: &Call, result: &mut ModuleResult) -> Result<()> {
        if !self.generate_ssh_key {
            return Ok(());
        }
        let file = path::join(
            &user.home,
            &self.ssh_key_file.clone().unwrap_or(format!(".ssh/id_{}", self.ssh_key_type)),
        );
        let public = format!("{file}.pub");
        let is_there =
            fs::find(&file, Links::NoFollow)?.is_some() || fs::find(&public, Links::NoFollow)?.is_some();
        if force || !is_there {
            result.insert("changed", true);
            if !call.check_mode {
                self.generate(user, &file)?;
            }
        }
        result.insert("ssh_key_file", &file);
        let key = fs::read(&public).ok().map(|key| decode_os_text(&key).trim().to_owned());
        let fingerprint = key.as_ref().and_then(|_| keygen(&["-l", "-f", &public], &[]).ok());
        result.insert("ssh_public_key", key);
        result.insert("ssh_fingerprint", fingerprint.unwrap_or_default().trim());
        Ok(())
    }

    /// The key is made elsewhere, since the user could have laid links in its folder.
    fn generate(&self, user: &User, file: &str) -> Result<()> {
        let (scratch, folder) = (fs::scratch_directory()?, path::parent(file));
        let draft = path::join(&scratch, "key");
        let comment = self
            .ssh_key_comment
            .clone()
            .unwrap_or(format!("ansible-generated on {}", system::kernel().node_name));
        let bits = self.ssh_key_bits.filter(|bits| *bits > 0).map(|bits| format!("-b{bits}"));
        let mut arguments = Vec::from_iter(
            ["-q", "-t", &self.ssh_key_type, "-C", &comment, "-f", &draft].into_iter().chain(bits.as_deref()),
        );
        let askpass = path::join(&scratch, "askpass");
        match &self.ssh_key_passphrase {
            Some(passphrase) => {
                fs::write(&askpass, ASKPASS.as_bytes(), 0o700)?;
                keygen(
                    &arguments,
                    &[
                        ("SSH_ASKPASS", &askpass),
                        ("SSH_ASKPASS_REQUIRE", "force"),
                        ("DROVER_PASSPHRASE", passphrase),
                    ],
                )?;
                if keygen(&["-y", "-P", "", "-f", &draft], &[]).is_ok() && !passphrase.is_empty() {
                    return Err(error!("ssh-keygen did not take the passphrase")
                        .hint("it needs OpenSSH 8.4, and a /tmp that allows programs"));
                }
            }
            None => {
                arguments.extend(["-N", ""]);
                keygen(&arguments, &[])?;
            }
        }
        if !directory::is_directory(folder) {
            fs::create_directory(folder, 0o700)?;
            fs::set_owner(folder, Some(user.uid), Some(user.gid), Links::NoFollow)?;
        }
        for (ending, mode) in [("", 0o600), (".pub", 0o644)] {
            let (path, temporary) = (format!("{file}{ending}"), fs::temporary_path(file)?);
            let new = fs::File::create_new(&temporary, mode)?;
            new.write_bytes(&fs::read(&format!("{draft}{ending}"))?)?;
            new.set_owner(Some(user.uid), Some(user.gid))?;
            fs::rename(&temporary, &path)?;
        }
        Ok(())
    }
}

fn keygen(arguments: &[&str], environment: &[(&str, &str)]) -> Result<String> {
    let tool = Tool::require("ssh-keygen")?.with(arguments);
    tool.configure(|command| {
        environment.iter().fold(command, |command, (name, value)| command.env(*name, *value))
    })
    .read()
}
