//! The settings of `drover galaxy`.

use crate::declare::settings;
use crate::read::*;

settings! {
    Galaxy {}

    /// The Galaxy server, where there is no list.
    server: String = string, "https://galaxy.ansible.com", "galaxy.server ANSIBLE_GALAXY_SERVER";
    /// The names of the [servers](galaxy.md#servers) to ask, in order.
    server_list: Vec<String> = list, "", "galaxy.server_list ANSIBLE_GALAXY_SERVER_LIST";
    /// How long a server may take to answer, in seconds.
    server_timeout: u32 = number, "60", "galaxy.server_timeout ANSIBLE_GALAXY_SERVER_TIMEOUT";
    /// Whether servers' certificates go unchecked.
    ignore_certs: bool = flag, "false", "galaxy.ignore_certs ANSIBLE_GALAXY_IGNORE";
    /// Whether a download has a progress bar on a terminal.
    display_progress: bool = flag, "true", "galaxy.display_progress ANSIBLE_GALAXY_DISPLAY_PROGRESS";
    /// drover verifies no signatures, so with this it installs no collection, unless the next is set.
    gpg_keyring: Option<String> = unless_empty(string), "", "galaxy.gpg_keyring ANSIBLE_GALAXY_GPG_KEYRING";
    /// Whether collections are installed though there is a keyring.
    disable_gpg_verify: bool = flag, "false", "galaxy.disable_gpg_verify ANSIBLE_GALAXY_DISABLE_GPG_VERIFY";
}
