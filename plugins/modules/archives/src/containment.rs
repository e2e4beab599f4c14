//! Proves, before anything is written, that an archive stays in its destination.
//!
//! It follows each member's path through a model of the destination, which has the links that are
//! there and those that the archive adds.

use std::collections::BTreeMap;

use drover_files::path;
use drover_sdk::fs::{self, Access, Links};
use drover_sdk::{Error, Result, error};

use crate::archive::{Kind, Member};

/// As many as Linux follows in one path.
const MAX_LINKS: usize = 40;

/// What the extracting program may do with a link that is where a member goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExistingLinks {
    Replaced,
    Kept,
    Followed,
}

#[derive(Clone, PartialEq, Eq)]
enum Node {
    Missing,
    /// Anything but a link.
    Plain,
    ExistingLink(String),
    /// One of the archive's that leads only downwards.
    AddedLink(String),
    /// One of the archive's that may lead anywhere, or that competes with something for its place.
    Barrier,
}

struct Model {
    root: String,
    existing_links: ExistingLinks,
    nodes: BTreeMap<String, Node>,
}

pub fn check(members: &[Member], destination: &str, existing_links: ExistingLinks) -> Result<()> {
    let mut model = Model { root: fs::real_path(destination)?, existing_links, nodes: BTreeMap::new() };
    // tar and unzip leave some links and modes until the end, so earlier members must meet later links too.
    // A member whose whole name was stripped is not extracted.
    for member in members.iter().chain(members).filter(|member| !member.name.is_empty()) {
        model.add(member).map_err(|reason| refusal(format!("its member '{}' {reason}", member.name)))?;
    }
    Ok(())
}

pub fn refusal(reason: String) -> Error {
    error!("Refusing to unpack an archive that could write outside dest: {reason}").hint(
        "if you trust the archive, `exclude` that member, or unpack it with the place that it leads to as dest",
    )
}

pub fn components(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split('/').filter(|part| !matches!(*part, "" | "."))
}

pub fn climbs(name: &str) -> bool {
    components(name).any(|part| part == "..")
}

pub fn is_within(file: &str, directory: &str) -> bool {
    file == directory || file.starts_with(&path::join(directory, ""))
}

impl Model {
    fn add(&mut self, member: &Member) -> Result<()> {
        let place = self.locate(&member.name)?;
        let old = self.node(&place)?;
        let new = match &member.kind {
            Kind::Directory if old == Node::Barrier => return Err(error!("is also a link")),
            Kind::Directory | Kind::File => Node::Plain,
            Kind::SymbolicLink(text) => added_link(text.as_deref()),
            Kind::HardLink(original) => {
                let original = self.locate(original)?;
                if matches!(self.node(&original)?, Node::Missing | Node::Plain) {
                    Node::Plain
                } else {
                    Node::Barrier
                }
            }
        };
        let outcome = match (old, new) {
            (Node::Missing, new) => new,
            (old, new) if old == new => new,
            (Node::ExistingLink(_), Node::Plain) if self.replaces_link(member, &place) => Node::Plain,
            (old @ Node::ExistingLink(_), Node::Plain) => old,
            (Node::ExistingLink(old), Node::AddedLink(new)) if old == new => Node::AddedLink(new),
            _ => Node::Barrier,
        };
        self.nodes.insert(place, outcome);
        Ok(())
    }

    /// This must be certain, since tar goes on after a member that it can't make.
    fn replaces_link(&self, member: &Member, place: &str) -> bool {
        self.existing_links == ExistingLinks::Replaced
            && member.kind == Kind::Directory
            && place == path::normalise(&path::join(&self.root, &member.name))
            && fs::can_access(path::parent(place), Access::WRITE)
    }

    /// The real path at which something of that name is made.
    fn locate(&mut self, name: &str) -> Result<String> {
        if climbs(name) {
            return Err(error!("has '..' in a name"));
        }
        let mut place = if name.starts_with('/') { "/".to_owned() } else { self.root.clone() };
        let mut rest = Vec::from_iter(components(name).rev().map(str::to_owned));
        let mut links = 0;
        while let Some(part) = rest.pop() {
            let next = path::normalise(&path::join(&place, &part));
            if rest.is_empty() && self.existing_links != ExistingLinks::Followed {
                place = next;
                break;
            }
            match self.node(&next)? {
                Node::Missing if rest.is_empty() => place = next,
                Node::Missing | Node::Plain => {
                    self.nodes.insert(next.clone(), Node::Plain);
                    place = next;
                }
                Node::ExistingLink(text) | Node::AddedLink(text) if links < MAX_LINKS => {
                    links += 1;
                    rest.extend(components(&text).rev().map(str::to_owned));
                    if text.starts_with('/') {
                        place = "/".to_owned();
                    }
                }
                _ => return Err(error!("goes through the link {next}")),
            }
        }
        if is_within(&place, &self.root) { Ok(place) } else { Err(error!("leads to {place}")) }
    }

    fn node(&self, place: &str) -> Result<Node> {
        if let Some(node) = self.nodes.get(place) {
            return Ok(node.clone());
        }
        // What seems to be below a link that is replaced by then is really somewhere else.
        let parent = path::parent(place);
        Ok(match fs::find(place, Links::NoFollow) {
            Ok(Some(_)) | Err(_) if fs::real_path(parent).ok().as_deref() != Some(parent) => Node::Missing,
            Ok(Some(metadata)) if metadata.is_symlink() => Node::ExistingLink(fs::read_link(place)?),
            Ok(Some(_)) => Node::Plain,
            Ok(None) => Node::Missing,
            Err(cause) => return Err(error!("can't be checked: {cause}")),
        })
    }
}

fn added_link(text: Option<&str>) -> Node {
    match text {
        Some(text) if !text.starts_with('/') && !climbs(text) => Node::AddedLink(text.to_owned()),
        _ => Node::Barrier,
    }
}
