//! Runs a module that is a script: in the sandbox, or outside it where the operator allows that.

use drover_plugin::{Confinement, Plugin, Script};
use drover_transport::{ModuleRequest, TransportError};
use drover_value::{Diagnostic, Map, Result, Value};

use super::TaskTarget;

/// An interpreter's result has this if the module lacks a library, and has changed nothing yet.
const MISSING_LIBRARY: &str = "missing_library";

impl TaskTarget {
    pub(super) async fn run_script(&self, script: &Script, arguments: Map) -> Result<Map, TransportError> {
        let (plugin, policy) = (&self.plugin, &self.run.services.policy);
        let confinement = policy.confinement(plugin)?;
        if !script.is_program && confinement != Confinement::Native {
            let request = ModuleRequest {
                sources: Some(script.sandboxed.packed()?),
                ..self.request(&plugin.package, arguments.clone())
            };
            let mut result = self.send(request, self.is_last && confinement == Confinement::Sandbox).await?;
            let Some(library) = result.remove(MISSING_LIBRARY).filter(|_| result.is_set("failed")) else {
                return Ok(result);
            };
            if confinement == Confinement::Sandbox {
                let hint = format!(
                    "if '{library}' is pure Python, install it in the setting python_path; if not, the module must \
                     leave the sandbox; {}",
                    policy.native_remedy(plugin)?
                );
                return Ok(result.with("hint", hint));
            }
        }
        self.run.services.record_native(plugin, &self.occasion, confinement != Confinement::Sandbox);
        if confinement == Confinement::Sandbox {
            let cause =
                format!("{plugin} was denied: it is a program, which can run only outside the sandbox");
            return Err(Diagnostic::denied(cause).hint(policy.native_remedy(plugin)?).into());
        }
        let mut arguments = Map::new().with("name", plugin.name()).with("arguments", arguments);
        arguments.extend(self.interpreter(script)?.map(|program| ("interpreter".into(), program)));
        let (name, sources) =
            (Plugin::first_of(&script.launcher).name().to_owned(), Some(script.native.packed()?));
        self.send(ModuleRequest { name, sources, ..self.request(&script.launcher, arguments) }, self.is_last)
            .await
    }

    fn interpreter(&self, script: &Script) -> Result<Option<Value>> {
        let Some((language, around)) = script.language.as_ref().zip(self.surroundings.as_ref()) else {
            return Ok(None);
        };
        let named = around.variable(&format!("ansible_{language}_interpreter"))?;
        Ok(named.filter(|program| !program.is_null() && !program.to_string().starts_with("auto")))
    }
}
