use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_plugin::{Kind, Project, RenderOptions, Sandbox};
use drover_value::{Diagnostic, Fault, Map, Origin, Result, Value};

use crate::engine::{RUNTIME, Transcript, plugin};

/// Has the variable `greeting`, and templates that do as their names say.
pub struct Playbook;

impl Project for Playbook {
    fn variable(&self, name: &str) -> Option<Value> {
        (name == "greeting").then(|| "hello".into())
    }

    fn variable_names(&self) -> Vec<String> {
        vec!["greeting".into()]
    }

    fn base_directory(&self) -> PathBuf {
        env!("CARGO_TARGET_TMPDIR").into()
    }

    fn task_action(&self) -> Option<String> {
        None
    }

    fn find_file(&self, folder: &str, name: &Path) -> Result<PathBuf, Vec<PathBuf>> {
        let path = self.base_directory().join(format!("{folder}-{}", name.display()));
        std::fs::write(&path, name.to_str().unwrap()).unwrap();
        Ok(path)
    }

    fn decrypt(&self, _: &Path, contents: Vec<u8>, _: bool) -> Result<Vec<u8>> {
        Ok(contents)
    }

    fn render_file(&self, _: &Path, contents: Vec<u8>, _: RenderOptions, _: bool) -> Result<Value, Fault> {
        let cause = Diagnostic::new("it went wrong").at(&Origin::labelled("template"));
        match str::from_utf8(&contents).unwrap() {
            "undefined" => Err(Fault::undefined(cause)),
            "broken" => Err(cause.into()),
            text => Ok(text.to_uppercase().into()),
        }
    }

    fn match_hosts(&self, _: &str) -> Result<Vec<Arc<str>>> {
        Ok(vec![])
    }

    fn setting(&self, _: &str) -> Result<Option<Value>> {
        Ok(None)
    }
}

fn lookup(name: &str, term: &str) -> Result<Vec<Value>, Fault> {
    RUNTIME.lookup(
        &plugin(Kind::Lookup, name),
        vec![term.into()],
        Map::new(),
        Arc::new(Playbook),
        Transcript::new().permit(),
    )
}

#[test]
fn a_lookup_reads_variables_and_renders_files() {
    assert_eq!(lookup("variable", "greeting").unwrap(), ["hello".into()]);
    assert_eq!(lookup("rendered", "motd").unwrap(), ["MOTD".into()]);
}

#[test]
fn a_templates_fault_keeps_its_kind_and_origin() {
    for (name, is_undefined) in [("undefined", true), ("broken", false)] {
        let fault = lookup("rendered", name).unwrap_err();
        assert_eq!(fault.is_undefined(), is_undefined);
        assert_eq!(fault.cause.to_string(), "it went wrong\nOrigin: <template>");
    }
}

#[test]
fn each_call_has_a_fresh_instance() {
    assert_eq!([(); 2].map(|()| lookup("calls", "").unwrap()), [[1.into()], [1.into()]]);
}
