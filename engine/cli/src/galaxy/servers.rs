//! Which Galaxy servers are asked, and how.

use std::time::Duration;

use clap::Args;
use drover_galaxy::{Login, Server, Web};
use drover_settings::Settings;
use drover_value::{Diagnostic, Result, Value};

#[derive(Args)]
pub struct Flags {
    /// The Galaxy server to use: its URL, or its name in server_list
    #[arg(short, long)]
    server: Option<String>,
    /// Its API key
    #[arg(long, alias = "api-key")]
    token: Option<String>,
    /// Don't check servers' certificates
    #[arg(short = 'c', long)]
    ignore_certs: bool,
    /// How long a server may take to answer [default: 60]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u32>,
}

impl Flags {
    pub fn web(&self, settings: &Settings) -> Web {
        self.web_with(settings, None, None)
    }

    fn web_with(&self, settings: &Settings, validates: Option<bool>, timeout: Option<u32>) -> Web {
        let seconds = self.timeout.or(timeout).unwrap_or(settings.galaxy.server_timeout);
        Web::new(
            !self.ignore_certs && validates.unwrap_or(!settings.galaxy.ignore_certs),
            Duration::from_secs(seconds.into()),
        )
    }

    pub fn servers(&self, settings: &Settings) -> Result<Vec<Server>> {
        let listed = Vec::from_iter(settings.galaxy.server_list.iter().filter(|name| !name.is_empty()));
        match &self.server {
            Some(name) if listed.contains(&name) => Ok(vec![self.configured(name, settings)?]),
            None if !listed.is_empty() => listed.iter().map(|name| self.configured(name, settings)).collect(),
            url => {
                let url = url.as_ref().unwrap_or(&settings.galaxy.server);
                Ok(vec![Server::new(url, url, self.token.clone().map(Login::Token), self.web(settings))])
            }
        }
    }

    fn configured(&self, name: &str, settings: &Settings) -> Result<Server> {
        let section = format!("galaxy_server.{name}");
        let option = |key: &str| {
            let variable = std::env::var(format!("ANSIBLE_GALAXY_SERVER_{name}_{key}").to_uppercase()).ok();
            variable
                .or_else(|| Some(settings.ini(&section, key)?.to_string()))
                .filter(|value| !value.is_empty())
        };
        let invalid =
            |key: &str, what: &str| Diagnostic::new(format!("'{key}' in [{section}] must be {what}"));
        let url = option("url").ok_or_else(|| invalid("url", "set"))?;
        let validates = option("validate_certs").map(|text| {
            Value::from(text).to_flag().ok_or_else(|| invalid("validate_certs", "true or false"))
        });
        let timeout =
            option("timeout").map(|text| text.parse().map_err(|_| invalid("timeout", "a number of seconds")));
        let login = match (
            option("username"),
            self.token.clone().filter(|_| self.server.is_some()).or(option("token")),
            option("auth_url"),
        ) {
            (Some(user), ..) => {
                Some(Login::Password { user, password: option("password").unwrap_or_default() })
            }
            (_, Some(token), Some(url)) => Some(Login::SingleSignOn {
                url,
                client: option("client_id").unwrap_or("cloud-services".into()),
                token,
            }),
            (_, None, Some(_)) => return Err(invalid("token", "set beside 'auth_url'")),
            (_, token, None) => token.map(Login::Token),
        };
        Ok(Server::new(
            name,
            &url,
            login,
            self.web_with(settings, validates.transpose()?, timeout.transpose()?),
        ))
    }
}
