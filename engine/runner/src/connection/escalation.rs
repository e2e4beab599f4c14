//! `become`.

use drover_playbook::Keyword;
use drover_template::short_name;
use drover_transport::{Endpoint, Escalation, Method};
use drover_value::{Diagnostic, Result, Value};

use super::{Sources, split, variable, whole};

/// The least time that the program gets to prompt, or to judge a password.
const PATIENCE_SECONDS: u32 = 12;

impl Sources<'_> {
    pub(super) fn escalation(&self, endpoint: &Endpoint) -> Result<Option<Escalation>> {
        let settings = &self.run.settings().connection;
        if !self.typed(&["become"], Some(Keyword::Become), Value::to_flag)?.unwrap_or(settings.become_enabled)
        {
            return Ok(None);
        }
        let method = self.method()?;
        // A method's own variable or setting beats the general one.
        let own = |option: &str| format!("{}_{option}", method.name());
        let text =
            |option: &str, keyword| self.text(&[&own(option), &format!("become_{option}")], Some(keyword));
        let (user, executable, flags) = match method {
            Method::Sudo => (&settings.sudo_user, &settings.sudo_exe, &settings.sudo_flags),
            Method::Su => (&settings.su_user, &settings.su_exe, &settings.su_flags),
            Method::Doas => (&settings.doas_user, &settings.doas_exe, &settings.doas_flags),
        };
        let stated = text("user", Keyword::BecomeUser)?.filter(|user| !user.is_empty());
        let flags = text("flags", Keyword::BecomeFlags)?.or(flags.clone()).or(settings.become_flags.clone());
        let password = self.password(&[&own("pass"), "become_pass", "become_password"])?;
        let words = variable(self.view, &[&own("prompt_l10n")])?
            .map(|(_, words)| words.one_or_many().iter().map(Value::to_string).collect());
        let directory = self.text(&["sudo_chdir"], None)?.or(settings.sudo_chdir.clone());
        Ok(Some(Escalation {
            method,
            user: stated.or(user.clone()).unwrap_or_else(|| settings.become_user.clone()),
            password: password.or_else(|| self.run.options.passwords.escalation.clone()),
            executable: text("exe", Keyword::BecomeExe)?
                .or(executable.clone())
                .or(settings.become_exe.clone()),
            flags: flags.map(|flags| split(&flags, "become_flags")).transpose()?,
            directory: directory.filter(|_| method == Method::Sudo),
            prompt_words: words.unwrap_or_default(),
            timeout_seconds: match endpoint {
                Endpoint::Ssh(ssh) => PATIENCE_SECONDS.max(ssh.timeout_seconds),
                _ => self.typed(&["local_become_success_timeout"], None, whole)?.unwrap_or(PATIENCE_SECONDS),
            },
            allow_same_user: settings.become_allow_same_user,
        }))
    }

    fn method(&self) -> Result<Method> {
        let stated = self.text(&["become_method"], Some(Keyword::BecomeMethod))?;
        method_named(stated.as_deref().unwrap_or(&self.run.settings().connection.become_method))
    }
}

pub(super) fn method_named(name: &str) -> Result<Method> {
    match short_name(name) {
        "sudo" => Ok(Method::Sudo),
        "su" => Ok(Method::Su),
        "doas" | "community.general.doas" => Ok(Method::Doas),
        other => Err(Diagnostic::new(format!("the become method '{other}' is not supported"))
            .hint("drover doesn't run become plugins; it has sudo, su and doas")),
    }
}
