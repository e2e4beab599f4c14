//! The command line of `drover vault`.

use std::path::PathBuf;

use clap::{ArgAction, Args, Subcommand};

#[derive(Args)]
pub struct Flags {
    #[command(subcommand)]
    pub command: Command,
    /// Taken, as by ansible-vault; there is no more to show
    #[arg(short, long, global = true, action = ArgAction::Count)]
    verbose: u8,
}

#[derive(Subcommand)]
#[command(rename_all = "snake_case")]
pub enum Command {
    /// Write a new vault in your editor
    Create {
        file: PathBuf,
        /// Open the editor even with no terminal
        #[arg(long = "skip-tty-check")]
        skip_tty_check: bool,
        #[command(flatten)]
        keys: Sealing,
    },
    /// Turn vaults into plain files
    Decrypt {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        keys: crate::flags::vault::Flags,
    },
    /// Change vaults in your editor
    Edit {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        keys: Sealing,
    },
    /// Show what vaults hold
    View {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        keys: crate::flags::vault::Flags,
    },
    /// Turn plain files into vaults
    Encrypt {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        keys: Sealing,
    },
    /// Encrypt texts, as values to paste into YAML
    EncryptString(Strings),
    /// Give vaults another password
    Rekey(Rekey),
}

#[derive(Args)]
pub struct Sealing {
    #[command(flatten)]
    pub passwords: crate::flags::vault::Flags,
    /// The id whose password encrypts, where there are several
    #[arg(long, value_name = "ID")]
    pub encrypt_vault_id: Option<String>,
}

#[derive(Args)]
pub struct Files {
    /// Each is changed in place [default: stdin to stdout]
    pub files: Vec<PathBuf>,
    /// Write the result here, or to stdout for '-'
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Strings {
    /// [default: stdin]
    pub texts: Vec<String>,
    /// Ask for the text
    #[arg(short, long, conflicts_with = "stdin_name")]
    pub prompt: bool,
    /// Show that text as it is typed
    #[arg(long)]
    pub show_input: bool,
    /// A variable's name for each text, in order
    #[arg(short, long)]
    pub name: Vec<String>,
    /// A variable's name for the text on stdin
    #[arg(long, value_name = "NAME")]
    pub stdin_name: Option<String>,
    /// Write the result here
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub keys: Sealing,
}

#[derive(Args)]
pub struct Rekey {
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The new password, as [ID@]SOURCE
    #[arg(long, value_name = "ID@SOURCE", conflicts_with = "new_vault_password_file")]
    pub new_vault_id: Option<String>,
    /// Read the new password from this file or program
    #[arg(long, value_name = "FILE")]
    pub new_vault_password_file: Option<String>,
    #[command(flatten)]
    pub keys: Sealing,
}
