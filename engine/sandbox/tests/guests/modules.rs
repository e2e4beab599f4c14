use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use drover_grants::Rights;
use drover_plugin::{Attachment, Content, Kind, Modes, Platform, Sandbox, Target};
use drover_sandbox::{ModuleCall, Modules};
use drover_value::{Diagnostic, Map, Origin, Result, Value, cbor};
use tempfile::{tempdir, tempfile};

use crate::engine::{RUNTIME, Transcript, plugin};
use crate::lookups::Playbook;

static MODULES: LazyLock<Modules> = LazyLock::new(Modules::default);

/// Does the agent's part, in this process.
struct Machine {
    folder: PathBuf,
    log: Arc<Transcript>,
}

impl Target for Machine {
    fn run_module(&self, name: &str, arguments: Map, attachments: Vec<Attachment>) -> Result<Map> {
        let module = plugin(Kind::Module, name);
        // SAFETY: the runtime has just compiled it.
        let package = unsafe {
            MODULES.load(
                &RUNTIME.artifact(&module.package, &Rights::unbounded(), &Platform::own())?.path,
                &Rights::unbounded().limits,
            )
        }?;
        let attach = |Attachment { name, content }| {
            let Content::Bytes(bytes) = content else { panic!("the sampler attaches no files") };
            let mut file = tempfile().unwrap();
            file.write_all(&bytes).unwrap();
            (name, file)
        };
        let call = ModuleCall {
            sources: None,
            is_heard: true,
            name: name.into(),
            arguments,
            path_parameters: module.path_parameters(),
            modes: Modes::default(),
            environment: vec![("NAME".into(), "note".into())],
            directory: Some(self.folder.clone()),
            attachments: attachments.into_iter().map(attach).collect(),
            scratch_root: self.folder.clone(),
        };
        let result = MODULES.run(&package, call, self.log.permit())?.result;
        Ok(cbor::decode(&result).unwrap().as_map().unwrap().clone())
    }

    fn try_module(
        &self,
        name: &str,
        arguments: Map,
        _: std::time::Duration,
    ) -> Result<drover_plugin::Attempt> {
        self.run_module(name, arguments, Vec::new()).map(drover_plugin::Attempt::Ran)
    }

    fn is_local(&self) -> bool {
        true
    }

    fn receive(&self, _: &Path, _: &Path) -> Result<()> {
        Err(Diagnostic::new("the sampler receives no files"))
    }

    fn reconnect(&self) {}
}

#[test]
fn both_halves_run_on_many_threads_at_once() {
    let write_note = || {
        let folder = tempdir().unwrap();
        let machine = Arc::new(Machine { folder: folder.path().into(), log: Transcript::new() });
        let text = Value::from("hello").trusted(&Origin::labelled("task"));
        let arguments = Map::new().with("path", "$NAME.txt").with("text", text);
        let (note, project) = (plugin(Kind::Module, "note"), Arc::new(Playbook));
        let result = RUNTIME
            .control(&note, arguments, Modes::default(), project, machine.clone(), Transcript::new().permit())
            .unwrap();
        assert_eq!(result, Map::new().with("changed", true).with("calls", 1).with("sent", "hello"));
        assert!(result.get("sent").unwrap().origin().is_none());
        assert_eq!(std::fs::read_to_string(folder.path().join("note.txt")).unwrap(), "HELLO");
        assert_eq!(machine.log.text(), "Info: wrote note.txt\n");
    };
    std::thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(write_note)));
}

#[test]
fn misbehaviour_is_an_error_and_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    let machine = Machine { folder: folder.path().into(), log: Transcript::new() };
    let cases = [
        ("fly", "can't fly"),
        ("panic", "the module 'misbehave' crashed: panicked at"),
        ("vars", "the module 'misbehave' was denied: modules on the target may not use the 'vars' interface"),
        ("scratch", "the result of the module 'misbehave' must be a mapping, not str"),
        ("marker", "the module 'misbehave' returned a bad value: CBOR tag 41001 has no meaning here"),
    ];
    for (how, start) in cases {
        let error = machine.run_module("misbehave", Map::new().with("how", how), vec![]).unwrap_err();
        assert!(error.message.starts_with(start), "{error}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
