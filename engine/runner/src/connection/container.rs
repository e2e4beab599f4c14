//! The targets that a program on the controller enters.

use drover_playbook::Keyword;
use drover_transport::Container;
use drover_value::{Diagnostic, Result, Value};

use super::{Names, Sources, split, variable};

/// kubectl's options, each with its variables and its environment variables.
const KUBECTL_OPTIONS: [(&str, Names, Names); 10] = [
    ("--kubeconfig", &["kubectl_config", "kubectl_kubeconfig"], &["K8S_AUTH_KUBECONFIG"]),
    ("--context", &["kubectl_context"], &["K8S_AUTH_CONTEXT"]),
    ("--namespace", &["kubectl_namespace"], &["K8S_AUTH_NAMESPACE"]),
    ("--server", &["kubectl_server", "kubectl_host"], &["K8S_AUTH_SERVER", "K8S_AUTH_HOST"]),
    ("--username", &["kubectl_user", "kubectl_username"], &["K8S_AUTH_USERNAME"]),
    ("--password", &["kubectl_password"], &["K8S_AUTH_PASSWORD"]),
    ("--token", &["kubectl_api_key", "kubectl_token"], &["K8S_AUTH_API_KEY", "K8S_AUTH_TOKEN"]),
    ("--client-certificate", &["kubectl_client_cert", "kubectl_cert_file"], &["K8S_AUTH_CERT_FILE"]),
    ("--client-key", &["kubectl_client_key", "kubectl_key_file"], &["K8S_AUTH_KEY_FILE"]),
    ("--certificate-authority", &["kubectl_ca_cert", "kubectl_ssl_ca_cert"], &["K8S_AUTH_SSL_CA_CERT"]),
];

impl Sources<'_> {
    pub(super) fn docker(&self) -> Result<Container> {
        let (name, user) = (self.container(&["docker_host", "host"])?, self.user(&["docker_user", "user"])?);
        let mut words = self.extra(&["docker_extra_args"], &[])?;
        words.extend(["exec".into(), "--interactive".into()]);
        words.extend(user.iter().map(|user| format!("--user={user}")));
        words.extend(self.text(&["docker_working_dir"], None)?.map(|folder| format!("--workdir={folder}")));
        words.extend(
            self.typed(&["docker_privileged"], None, Value::to_flag)?
                .map(|flag| format!("--privileged={flag}")),
        );
        let environment = self.typed(&["docker_extra_env"], None, |value| value.as_map().cloned())?;
        words.extend(environment.iter().flatten().map(|(name, value)| format!("--env={name}={value}")));
        words.push(name.clone());
        Ok(container("docker".into(), words, name, user))
    }

    pub(super) fn podman(&self) -> Result<Container> {
        let (name, user) = (self.container(&["podman_host", "host"])?, self.user(&["user"])?);
        let program = self.configured(&["podman_executable"], &["ANSIBLE_PODMAN_EXECUTABLE"])?;
        let mut words = self.extra(&["podman_extra_args"], &["ANSIBLE_PODMAN_EXTRA_ARGS"])?;
        words.extend(["exec".into(), "--interactive".into()]);
        words.extend(user.iter().map(|user| format!("--user={user}")));
        words.push(name.clone());
        Ok(container(program.unwrap_or("podman".into()), words, name, user))
    }

    pub(super) fn kubectl(&self) -> Result<Container> {
        self.refuse(&["kubectl_local_env_vars"], "set them in drover's own environment")?;
        self.password(&["kubectl_password"]).and(self.password(&["kubectl_api_key", "kubectl_token"]))?;
        if variable(self.view, KUBECTL_OPTIONS[0].1)?.is_some_and(|(_, value)| value.as_map().is_some()) {
            return Err(Diagnostic::new("drover takes a kubeconfig only as a file's path."));
        }
        let name = match self.configured(&["kubectl_pod"], &["K8S_AUTH_POD"])? {
            Some(pod) => checked(pod)?,
            None => self.container(&["host"])?,
        };
        let mut words = Vec::new();
        for (option, variables, environment) in KUBECTL_OPTIONS {
            words.extend(self.configured(variables, environment)?.map(|value| format!("{option}={value}")));
        }
        let verify =
            self.configured(&["kubectl_validate_certs", "kubectl_verify_ssl"], &["K8S_AUTH_VERIFY_SSL"])?;
        let is_lax = verify.is_some_and(|verify| Value::from(verify).to_flag() == Some(false));
        words.extend(is_lax.then(|| "--insecure-skip-tls-verify=true".into()));
        words.extend(self.extra(&["kubectl_extra_args"], &["K8S_AUTH_EXTRA_ARGS"])?);
        words.extend(["exec".into(), "--stdin".into(), name.clone()]);
        words.extend(
            self.configured(&["kubectl_container"], &["K8S_AUTH_CONTAINER"])?
                .map(|name| format!("--container={name}")),
        );
        words.push("--".into());
        Ok(container("kubectl".into(), words, name, None))
    }

    pub(super) fn chroot(&self) -> Result<Container> {
        let folder = self.container(&["host"])?;
        let program = self.configured(&["chroot_exe"], &["ANSIBLE_CHROOT_EXE"])?;
        Ok(container(program.unwrap_or("chroot".into()), vec![folder.clone()], folder, Some("root".into())))
    }

    fn container(&self, names: Names) -> Result<String> {
        checked(self.text(names, None)?.unwrap_or_else(|| self.name.to_owned()))
    }

    fn user(&self, names: Names) -> Result<Option<String>> {
        Ok(self
            .text(names, Some(Keyword::RemoteUser))?
            .or_else(|| self.run.settings().connection.remote_user.clone()))
    }

    /// A variable, or else one of the environment's.
    fn configured(&self, variables: Names, environment: Names) -> Result<Option<String>> {
        let value = self
            .text(variables, None)?
            .or_else(|| environment.iter().find_map(|name| std::env::var(name).ok()));
        Ok(value.filter(|value| !value.is_empty()))
    }

    fn extra(&self, variables: Names, environment: Names) -> Result<Vec<String>> {
        split(&self.configured(variables, environment)?.unwrap_or_default(), variables[0])
    }
}

fn checked(name: String) -> Result<String> {
    if name.is_empty() || name.starts_with('-') {
        return Err(Diagnostic::new(format!("{name:?} is not a valid name for a container"))
            .hint("check ansible_host"));
    }
    Ok(name)
}

fn container(program: String, words: Vec<String>, name: String, user: Option<String>) -> Container {
    Container { program, arguments: words.into_iter().map(Into::into).collect(), name, user }
}
