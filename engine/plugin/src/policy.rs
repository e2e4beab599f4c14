//! Works out a call's rights from the manifest, the operator's grants and any ceilings.

mod binding;

use std::path::PathBuf;
use std::sync::Arc;

use drover_grants::{
    Capability, Ceilings, Grant, Layer, Limit, Limits, Lists, Remedy, Rights, SELINUX, Side, Terms, quoted,
};
use drover_value::{Author, Diagnostic, Result};

pub use self::binding::Binding;
use crate::{Catalog, Kind, Place, Plugin};

/// Trusts every package.
const ALL: &str = "all";

/// CPython's own frames are on the guest's stack.
const SCRIPT_STACK_KIB: u32 = 2048;

/// Where the operator lets a script run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confinement {
    Sandbox,
    /// It may leave the sandbox if it can't load there.
    Trusted,
    Native,
}

#[derive(Clone)]
pub struct Policy {
    pub ceilings: Arc<Ceilings>,
    /// The packages and plugins that get all that they request.
    pub trusted: Vec<String>,
    /// drover's own files on the controller, apart from the plugin folders.
    pub reserved: Vec<PathBuf>,
    pub catalog: Arc<Catalog>,
    pub audited: bool,
}

impl Policy {
    /// Refuses a grant that would silently apply to nothing.
    pub fn check(&self) -> Result<()> {
        for grant in self.ceilings.file.plugins.iter().filter(|grant| grant.is_unbound()) {
            let name = format!("ansible.builtin.{}", grant.name.rsplit('.').next().unwrap_or_default());
            let mut bundled = Kind::ALL.into_iter().filter_map(|kind| self.catalog.find(kind, &name));
            if !bundled.any(|plugin| narrows(grant, &plugin)) {
                let cause = format!("the grant '{}' has neither 'path' nor 'sha256'", grant.name);
                let hint =
                    "only a bundled plugin is known by its name; `drover plugin grant FILE` writes both";
                return Err(Diagnostic::new(cause).at(&grant.origin).hint(hint));
            }
        }
        Ok(())
    }

    /// `author` wrote the task or template that calls the plugin.
    pub fn rights(
        &self,
        plugin: &Plugin,
        place: Place,
        author: &Author,
        binding: &Binding,
    ) -> Result<Rights> {
        let (package, grant) = (&plugin.package, self.grant(plugin)?);
        let is_split = if package.bundled { plugin.kind == Kind::Module } else { package.has_modules() };
        let side = if place == Place::Controller && is_split { Side::Controller } else { Side::Main };
        if let Some(grant) = grant.filter(|grant| grant.native && !can_be_native(plugin)) {
            let cause =
                format!("{plugin} can't have 'native': only a module in library/ or a collection can");
            return Err(Diagnostic::new(cause).at(&grant.origin).hint("remove that line"));
        }
        let is_trusted = package.bundled || self.trusts(plugin) || grant.is_some_and(|grant| grant.native);

        let mut layers = vec![request(plugin, place, binding)];
        let mut limits = Limits::usual(package.bundled);
        package.script.iter().for_each(|_| limits.set(Limit::StackKib, SCRIPT_STACK_KIB));
        let requested = plugin.declaration().requests.limits.iter().filter(|_| is_trusted);
        for (limit, amount) in requested.chain(grant.iter().flat_map(|grant| &grant.terms.limits)) {
            limits.set(*limit, *amount);
        }
        let remedy = self.remedy(plugin, grant, side);
        let limits_lead = remedy.lead.clone();
        let granted = match (grant, package.bundled) {
            (Some(grant), true) => Some(narrowed(&grant.terms, side)),
            _ => (!is_trusted).then(|| remedy.written.clone()),
        };
        if let Some(mut lists) = granted {
            // Without knowing, a script would put files in place with its scratch folder's label.
            package.script.iter().for_each(|_| lists.add(Capability::Look, [SELINUX]));
            layers.push(Layer { lists: binding.as_given(&lists, plugin, place), wary: true, remedy });
        }
        let side = if place == Place::Controller { Side::Controller } else { Side::Main };
        layers.extend(self.ceilings.layers(author, side));

        let read_only = binding.check_mode && !package.bundled;
        let mut rights = Rights {
            layers,
            read_only,
            reserved: Vec::new(),
            limits,
            limits_lead,
            audited: self.audited,
            masks_freely: is_trusted && !self.ceilings.bound(author),
        };
        if rights.is_wary() && (place == Place::Controller || binding.is_local) {
            let all = self.reserved.iter().cloned().chain(self.catalog.folders());
            rights.reserved = all.map(PathBuf::into_os_string).collect();
        }
        Ok(rights)
    }

    /// A manifest can claim any name, so one that it declares brings trust to that plugin alone.
    fn trusts(&self, plugin: &Plugin) -> bool {
        let full_name = plugin.full_name();
        let names = [ALL, &plugin.package.name, plugin.name(), &full_name];
        self.trusted.iter().any(|name| names.contains(&name.as_str()))
    }

    pub fn confinement(&self, plugin: &Plugin) -> Result<Confinement> {
        Ok(match self.grant(plugin)? {
            Some(grant) if grant.native => Confinement::Native,
            _ if self.trusts(plugin) => Confinement::Trusted,
            _ => Confinement::Sandbox,
        })
    }

    /// The lines that let a module out of the sandbox.
    pub fn native_remedy(&self, plugin: &Plugin) -> Result<String> {
        Ok(format!("{}\n  native = true", self.remedy(plugin, self.grant(plugin)?, Side::Main).lead))
    }

    /// The error is for a file that is not the one that was granted.
    pub fn grant(&self, plugin: &Plugin) -> Result<Option<&Grant>> {
        let (file, package) = (&self.ceilings.file, &plugin.package);
        let Some(path) = &package.path else {
            return Ok(file.plugins.iter().find(|grant| narrows(grant, plugin)));
        };
        let Some(grant) = file.find(path, &package.digest) else { return Ok(None) };
        if grant.sha256.as_ref().is_some_and(|pinned| *pinned != package.digest) {
            let (path, digest) = (path.display(), &package.digest);
            let cause = format!("{path} has changed since it was granted: its sha256 digest is now {digest}");
            let hint = match package.script {
                Some(_) => "if you trust the new code, put that digest in its grant".to_owned(),
                None => format!("if you trust the new file, run `drover plugin grant {path}`"),
            };
            return Err(Diagnostic::denied(cause).at(&grant.origin).hint(hint));
        }
        Ok(Some(grant))
    }

    fn remedy(&self, plugin: &Plugin, grant: Option<&Grant>, side: Side) -> Remedy {
        let (file, package) = (&self.ceilings.file, &plugin.package);
        if let Some(grant) = grant {
            return file.remedy("plugins", &grant.name, &grant.terms, side);
        }
        let name = if package.bundled { plugin.name() } else { &package.name };
        let mut remedy = file.remedy("plugins", name, &Terms::default(), side);
        if let Some(path) = &package.path {
            let (path, digest) = (quoted(&file.spelling(path)), quoted(&package.digest));
            remedy.lead += &format!("\n  path = {path}\n  sha256 = {digest}");
        }
        remedy
    }
}

fn request(plugin: &Plugin, place: Place, binding: &Binding) -> Layer {
    let written = plugin.declaration().requested(place);
    let table = format!("[{}.{}.requests]", plugin.kind.plural(), plugin.name());
    Layer {
        lists: binding.as_checked(&written, plugin, place),
        wary: !plugin.package.bundled,
        remedy: Remedy {
            lead: format!("no grant can allow what the manifest doesn't request; it would need:\n  {table}"),
            side_is_named: plugin.kind == Kind::Module && place == Place::Controller,
            written,
        },
    }
}

fn can_be_native(plugin: &Plugin) -> bool {
    plugin.package.script.is_some() && plugin.declaration().has_target_half()
}

fn narrows(grant: &Grant, plugin: &Plugin) -> bool {
    grant.is_unbound() && (grant.name == plugin.name() || *grant.name == *plugin.full_name())
}

/// A bundled plugin keeps each capability that its table doesn't mention.
fn narrowed(terms: &Terms, side: Side) -> Lists {
    let mut lists = match side {
        Side::Main => terms.main.clone(),
        Side::Controller => terms.controller.clone().unwrap_or_default(),
    };
    // Whatever may be written may be read, so a bound on reading bounds writing too.
    if let Some(read) = lists.0.get(&Capability::Read).cloned() {
        lists.0.entry(Capability::Write).or_insert(read);
    }
    // An unconfined program would reach all files again.
    if lists.0.contains_key(&Capability::Write) {
        lists.0.entry(Capability::Exec).or_insert_with(|| vec!["/".to_owned()]);
    }
    for capability in Capability::ALL.into_iter().filter(|capability| *capability != Capability::Look) {
        lists.0.entry(capability).or_insert_with(|| vec![capability.everything().to_owned()]);
    }
    lists
}
