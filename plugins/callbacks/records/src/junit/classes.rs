//! A test case's class, which says where its task is written.

use drover_files::path;
use drover_output::task;
use drover_sdk::events::Location;
use drover_sdk::{Result, fs};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Classes {
    task_class: bool,
    task_relative_path: Option<String>,
    replace_out_of_tree_path: Option<String>,
}

impl Classes {
    /// Makes `task_relative_path` absolute, as tasks' paths are.
    pub fn anchor(&mut self) -> Result<()> {
        self.task_relative_path = match self.task_relative_path.as_deref() {
            None | Some("") => None,
            Some(base) if base.starts_with('/') => Some(path::normalise(base)),
            Some(base) => Some(fs::real_path(base)?),
        };
        Ok(())
    }

    pub fn of(&self, location: &Location) -> String {
        let file = self.file(&location.path);
        if !self.task_class {
            return task::path(&Location { path: file, ..*location });
        }
        file.strip_suffix(".yml").or(file.strip_suffix(".yaml")).unwrap_or(&file).to_owned()
    }

    fn file(&self, file: &str) -> String {
        let Some(base) = &self.task_relative_path else { return file.to_owned() };
        let relative = relative(&path::normalise(file), base);
        match &self.replace_out_of_tree_path {
            Some(folder) if relative.starts_with("../") => format!("{folder}{}", path::file_name(file)),
            _ => relative,
        }
    }
}

fn relative(file: &str, base: &str) -> String {
    let [file, base] =
        [file, base].map(|path| Vec::from_iter(path.split('/').filter(|part| !part.is_empty())));
    let shared = file.iter().zip(&base).take_while(|(ours, theirs)| ours == theirs).count();
    "../".repeat(base.len() - shared) + &file[shared..].join("/")
}
