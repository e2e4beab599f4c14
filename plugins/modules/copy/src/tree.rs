//! What a directory that is being copied holds, on either machine.

use drover_files::path;
use drover_sdk::fs::{self, Links, Metadata};
use drover_sdk::{Result, bail};

pub struct Item {
    pub source: String,
    /// Its path below `dest`.
    pub name: String,
    pub metadata: Metadata,
}

/// All that is in `directory`, parents first. That directory is itself the first item, unless a last
/// slash asks for its contents alone. A link is an item where links aren't followed, where it leads
/// nowhere, and where it leads back up the tree.
pub fn list(directory: &str, follows_links: bool) -> Result<Vec<Item>> {
    let mut tree = Tree { follows_links, items: Vec::new(), ancestors: Vec::new() };
    let name = path::file_name(directory).to_owned();
    let top = Item { source: directory.to_owned(), name, metadata: fs::stat(directory, Links::Follow)? };
    tree.add(top)?;
    tree.items.retain(|item| !item.name.is_empty());
    Ok(tree.items)
}

struct Tree {
    follows_links: bool,
    items: Vec<Item>,
    /// By device and inode.
    ancestors: Vec<(u64, u64)>,
}

impl Tree {
    fn add(&mut self, item: Item) -> Result<()> {
        let (source, name, metadata) = (item.source.clone(), item.name.clone(), item.metadata);
        self.items.push(item);
        if metadata.is_file() || metadata.is_symlink() {
            return Ok(());
        }
        if !metadata.is_directory() {
            bail!("{source} is not a file, a directory or a link, so it can't be copied");
        }
        let mut entries = fs::list_directory(&source)?;
        // As in Ansible, a directory's files come before those further down.
        entries.sort_by_cached_key(|entry| (entry.kind == fs::FileKind::Directory, entry.name.clone()));
        self.ancestors.push((metadata.device, metadata.inode));
        for entry in entries {
            let source = path::join(&source, &entry.name);
            let metadata = self.look_at(&source)?;
            self.add(Item { source, name: path::join(&name, &entry.name), metadata })?;
        }
        self.ancestors.pop();
        Ok(())
    }

    fn look_at(&self, path: &str) -> Result<Metadata> {
        let own = fs::stat(path, Links::NoFollow)?;
        let target =
            (own.is_symlink() && self.follows_links).then(|| fs::stat(path, Links::Follow).ok()).flatten();
        Ok(target.filter(|target| !self.ancestors.contains(&(target.device, target.inode))).unwrap_or(own))
    }
}
