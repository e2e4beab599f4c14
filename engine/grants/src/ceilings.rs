//! The bounds on third parties' roles.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_value::{Author, Diagnostic, Map, Result};

use crate::Capability::{Env, Read, Vars};
use crate::variables::{is_credential, is_supplied};
use crate::{ANY, Grant, GrantsFile, Intent, Layer, Reach, Rights, Side, real_path, steers_controller};

/// A folder with one of these in it is taken for a role.
const ROLE_FOLDERS: [&str; 4] = ["tasks", "meta", "defaults", "vars"];

/// What bundled modules consult on a target, whatever their task.
const MODULES_ENVIRONMENT: [&str; 2] = ["HOME", "PATH"];
pub const SELINUX: &str = "/sys/fs/selinux/enforce";

#[derive(Default)]
pub struct Ceilings {
    pub file: GrantsFile,
    /// The playbook's folder.
    pub project: PathBuf,
}

impl Ceilings {
    pub fn bound(&self, author: &Author) -> bool {
        self.over(author).next().is_some()
    }

    /// A warning for each ceiling whose role is in none of the usual places, since a misspelt one bounds nothing.
    pub fn strays(&self, roles_path: &[PathBuf]) -> Vec<Diagnostic> {
        let folders = [&[self.project.join("roles"), self.project.clone()], roles_path].concat();
        let is_stray = |ceiling: &&Grant| !folders.iter().any(|folder| folder.join(&ceiling.name).is_dir());
        let warning = |ceiling: &Grant| {
            let known = folders.iter().flat_map(std::fs::read_dir).flatten().flatten();
            Diagnostic::new(format!("the ceiling '{}' names no role that is installed", ceiling.name))
                .at(&ceiling.origin)
                .hint("it holds only for a role whose folder has that name")
                .suggest(&ceiling.name, known.map(|entry| entry.file_name().to_string_lossy().into_owned()))
        };
        self.file.roles.iter().filter(is_stray).map(warning).collect()
    }

    /// Who wrote a file that `reader` asks for. One inside a role that has a ceiling is that role's,
    /// whoever reads it.
    pub fn author_of(&self, path: &Path, reader: &Author) -> Author {
        if self.file.roles.is_empty() {
            return reader.clone();
        }
        let spellings = [std::path::absolute(path), real_path(path)];
        let folders = spellings.iter().flatten().flat_map(|path| path.ancestors());
        let roles = folders.filter(|folder| {
            self.file.roles.iter().any(|ceiling| folder.ends_with(&ceiling.name))
                && !self.project.starts_with(folder)
                && is_role(folder)
        });
        roles.fold(reader.clone(), |author, folder| author.within(folder))
    }

    pub fn layers(&self, author: &Author, side: Side) -> Vec<Layer> {
        let layer = |(ceiling, folders): (&Grant, &[PathBuf])| {
            let mut lists = ceiling.terms.allowed(side);
            // Variables are judged as templates read them.
            lists.add(Vars, [ANY]);
            match side {
                Side::Main => {
                    lists.add(Env, MODULES_ENVIRONMENT);
                    lists.add(Read, [SELINUX]);
                }
                Side::Controller => lists.add(Read, self.own_files(folders)),
            }
            Layer {
                lists,
                wary: true,
                remedy: self.file.remedy("roles", &ceiling.name, &ceiling.terms, side),
            }
        };
        self.over(author).map(layer).collect()
    }

    /// For the files that the engine reads on a role's behalf.
    pub fn check_file(&self, path: &Path, author: &Author) -> Result<()> {
        let Some((ceiling, _)) = self.over(author).next() else { return Ok(()) };
        let rights = Rights { layers: self.layers(author, Side::Controller), ..Rights::unbounded() };
        Reach::check_file(Arc::new(rights), &self.project, path, Intent::Read)
            .map_err(|cause| denied(ceiling, cause))
    }

    /// Refuses what no ceiling allows. `deed` follows "it may not".
    pub fn forbid(&self, author: &Author, deed: &str) -> Result<()> {
        let Some((ceiling, _)) = self.over(author).next() else { return Ok(()) };
        let hint = "no role under a ceiling may; if it is needed, do it in the playbook";
        Err(denied(ceiling, Diagnostic::denied(format!("it may not {deed}")).hint(hint)))
    }

    /// The same, for what no third party's plugin may do either.
    pub fn reserve(&self, author: &Author, deed: &str) -> Result<()> {
        match author {
            Author::Plugin => {
                Err(Diagnostic::denied(format!("a file that a plugin could have written may not {deed}")))
            }
            _ => self.forbid(author, deed),
        }
    }

    pub fn check_reading(&self, author: &Author, name: &str) -> Result<()> {
        if is_credential(name) {
            self.forbid(author, &format!("read the variable '{name}'"))?;
        }
        if is_supplied(name) { Ok(()) } else { self.check_listed(author, name) }
    }

    pub fn check_setting(&self, author: &Author, name: &str) -> Result<()> {
        if steers_controller(name) {
            self.forbid(author, &format!("set the variable '{name}'"))?;
        }
        if name == "item" { Ok(()) } else { self.check_listed(author, name) }
    }

    pub fn check_definitions(&self, author: &Author, variables: &Map) -> Result<()> {
        variables.keys().filter(|_| self.bound(author)).try_for_each(|name| {
            self.check_setting(author, &name.to_string()).map_err(|cause| cause.at(name.origin()))
        })
    }

    /// A ceiling without `vars` leaves them all.
    fn check_listed(&self, author: &Author, name: &str) -> Result<()> {
        for (ceiling, _) in self.over(author) {
            let lists = ceiling.terms.allowed(Side::Controller);
            if lists.0.contains_key(&Vars) && !lists.covers(Vars, name) {
                let side =
                    if ceiling.terms.main.0.contains_key(&Vars) { Side::Main } else { Side::Controller };
                let remedy = self.file.remedy("roles", &ceiling.name, &ceiling.terms, side);
                return Err(denied(ceiling, remedy.denial(Vars, name)));
            }
        }
        Ok(())
    }

    /// Each ceiling, with the folder of its role and then those of the roles that it brought in.
    fn over<'a>(&'a self, author: &'a Author) -> impl Iterator<Item = (&'a Grant, &'a [PathBuf])> {
        self.file.roles.iter().filter_map(|ceiling| {
            let folders = author.roles();
            Some((ceiling, &folders[folders.iter().position(|folder| folder.ends_with(&ceiling.name))?..]))
        })
    }

    /// Any folder can be named as a role, so only those in the first, and real roles beside it, count.
    fn own_files(&self, folders: &[PathBuf]) -> Vec<String> {
        let real = |folder: &PathBuf| real_path(folder).unwrap_or_default();
        let is_near = |folder: &&PathBuf| {
            folder.parent() == folders[0].parent() && is_role(folder)
                || real(folder).starts_with(real(&folders[0]))
        };
        let shared = ["files", "templates"].map(|name| self.project.join(name));
        folders.iter().filter(is_near).chain(&shared).map(|folder| folder.display().to_string()).collect()
    }
}

fn is_role(folder: &Path) -> bool {
    ROLE_FOLDERS.iter().any(|part| folder.join(part).is_dir())
}

fn denied(ceiling: &Grant, cause: Diagnostic) -> Diagnostic {
    cause.during(format_args!("the role '{}' was denied", ceiling.name))
}
