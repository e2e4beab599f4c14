//! Where a user's keys are, and how root writes there without being led elsewhere.

use drover_files::{Attributes, Replacement, Writing, directory, path, selinux};
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::{encode_os_text, repr_str};
use drover_sdk::system::{self, User};
use drover_sdk::{Context, Result, bail, error};

use super::AuthorizedKey;

/// As many as Linux follows in one path.
const MOST_LINKS: u32 = 40;

pub struct Location {
    pub file: String,
    /// The folder of the path as it was given, which `file` is not in if a link was followed.
    folder: String,
    /// In check mode the user need not exist yet.
    user: Option<User>,
}

impl Location {
    pub fn find(arguments: &AuthorizedKey, check_mode: bool) -> Result<Self> {
        let name = &arguments.user;
        let user = system::user_by_name(name)?;
        let given = match (&user, &arguments.path) {
            (None, _) if !check_mode => {
                let cause = format!("getpwnam(): name not found: {}", repr_str(name));
                bail!("Failed to lookup user {name}: {}", repr_str(&cause))
            }
            (_, Some(path)) => path.clone(),
            (Some(user), None) => path::join(&user.home, ".ssh/authorized_keys"),
            (None, None) => {
                bail!("Either user must exist or you must provide full path to key file in check mode")
            }
        };
        if system::identity().effective_uid == 0 {
            let mut links_left = MOST_LINKS;
            check_links(&given, &mut links_left)?;
        }
        let folder = Some(path::parent(&given)).filter(|folder| !folder.is_empty()).unwrap_or(".").to_owned();
        let file = if arguments.follow { fs::real_path(&given)? } else { given };
        Ok(Self { file, folder, user })
    }

    pub fn write(&self, text: &str, manages_folder: bool) -> Result<()> {
        let user = self.user.as_ref().context("the user does not exist")?;
        if manages_folder {
            self.secure_folder(user)?;
        }
        directory::create_all(path::parent(&self.file), &Attributes::default())?;
        // Only root can give a file away, and a user's own is theirs already.
        let is_root = system::identity().effective_uid == 0;
        let attributes = Attributes {
            mode: Some("0600".into()),
            owner: is_root.then(|| user.uid.to_string()),
            group: is_root.then(|| user.gid.to_string()),
            ..Attributes::default()
        };
        let writing = Writing { attributes, ..Writing::default() };
        let replacement = Replacement::begin(&self.file, &writing)?;
        replacement.write(&encode_os_text(text))?;
        replacement.commit()?;
        Ok(())
    }

    fn secure_folder(&self, user: &User) -> Result<()> {
        let folder = &self.folder;
        if fs::find(folder, Links::Follow)?.is_none() {
            fs::create_directory(folder, 0o700)
                .with_context(|| format!("Failed to create directory {folder} "))?;
            // sshd can't read a folder that has the context of the home around it.
            if let Some(context) = selinux::context(folder).and_then(|_| selinux::default_context(folder)) {
                selinux::set_context(folder, &context)?;
            }
        }
        // A link of root's stays root's, or the next run would not trust it.
        if !fs::stat(folder, Links::NoFollow)?.is_symlink() {
            fs::set_owner(folder, Some(user.uid), Some(user.gid), Links::NoFollow)?;
        }
        Ok(fs::set_mode(folder, 0o700)?)
    }
}

/// A user's link may lead only to what is theirs. Otherwise they could have root copy any file into
/// their keys, or hand them any folder.
fn check_links(whole: &str, links_left: &mut u32) -> Result<()> {
    let folders = whole.match_indices('/').map(|(end, _)| &whole[..end]).filter(|part| !part.is_empty());
    for part in folders.chain([whole]) {
        let Some(link) = fs::find(part, Links::NoFollow)?.filter(|found| found.is_symlink()) else {
            continue;
        };
        *links_left = links_left.checked_sub(1).with_context(|| format!("{part} is a loop of links"))?;
        let destination = fs::real_path(part)?;
        if link.uid != 0 && nearest_owner(&destination)? != link.uid {
            return Err(error!("{part} is a user's link to {destination}, which is not theirs")
                .hint(format!("remove the link or, if you trust it, run `chown -h root {part}`")));
        }
        let folder = fs::real_path(&path::join(path::parent(part), "."))?;
        check_links(&path::join(&folder, &fs::read_link(part)?), links_left)?;
    }
    Ok(())
}

/// The owner of a path or, if nothing is there, of the folder in which it would be made.
fn nearest_owner(destination: &str) -> Result<u32> {
    let existing = directory::missing(destination)?.first().map_or(destination, |first| path::parent(first));
    Ok(fs::stat(existing, Links::Follow)?.uid)
}
