//! A Galaxy server: version 3 of its API for collections, and version 1 for roles.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use drover_value::{Class, Diagnostic, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::Method;

use crate::Watcher;
use crate::web::{self, Call, Download, Web, escape, join};

/// The `source` of a pin that any server may serve. Its digest is what counts.
pub(crate) const GALAXY: &str = "galaxy";

const MOST_PAGES: usize = 200;

pub struct Server {
    pub(crate) name: String,
    pub(crate) url: String,
    login: Option<Login>,
    web: Web,
    authorization: OnceCell<Result<Option<String>>>,
    /// Where each version of the API starts.
    roots: OnceCell<Result<BTreeMap<String, String>>>,
}

pub enum Login {
    Token(String),
    Password {
        user: String,
        password: String,
    },
    /// An offline token, which a single sign-on service trades for a short-lived one.
    SingleSignOn {
        url: String,
        client: String,
        token: String,
    },
}

#[derive(Deserialize)]
struct Page<T> {
    #[serde(alias = "results")]
    data: Vec<T>,
    links: Option<Links>,
    next_link: Option<String>,
    next: Option<String>,
}

#[derive(Deserialize)]
struct Links {
    next: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Release {
    pub download_url: String,
    pub artifact: Artifact,
    pub metadata: Metadata,
}

#[derive(Deserialize)]
pub(crate) struct Artifact {
    pub sha256: String,
}

#[derive(Deserialize)]
pub(crate) struct Metadata {
    #[serde(default)]
    pub dependencies: BTreeMap<String, String>,
}

#[derive(Deserialize)]
pub(crate) struct Role {
    id: u64,
    pub github_user: Option<String>,
    pub github_repo: Option<String>,
    pub github_branch: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct RoleVersion {
    pub name: String,
    pub download_url: Option<String>,
}

impl Server {
    pub fn new(name: &str, url: &str, login: Option<Login>, web: Web) -> Self {
        let url = format!("{}/", url.trim_end_matches('/'));
        Self { name: name.into(), url, login, web, authorization: OnceCell::new(), roots: OnceCell::new() }
    }

    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.url.trim_end_matches('/') == name.trim_end_matches('/')
    }

    pub(crate) fn collection_versions(&self, name: &str) -> Result<Vec<String>> {
        #[derive(Deserialize)]
        struct Listed {
            version: String,
        }
        let listed = self
            .pages::<Listed>("v3", &format!("collections/{}/versions/?limit=100", name.replace('.', "/")))?;
        Ok(listed.into_iter().map(|listed| listed.version).collect())
    }

    pub(crate) fn release(&self, name: &str, version: &str) -> Result<Release> {
        let path = format!("collections/{}/versions/{version}/", name.replace('.', "/"));
        let url = self.root("v3")?.unwrap_or_default() + &path;
        let release: Release = self.get(&url)?;
        Ok(Release { download_url: join(&url, &release.download_url)?, ..release })
    }

    pub(crate) fn role(&self, owner: &str, name: &str) -> Result<Option<(Role, Vec<RoleVersion>)>> {
        let search = format!("roles/?owner__username={}&name={}", escape(owner), escape(name));
        let Some(role) = self.pages::<Role>("v1", &search)?.into_iter().next() else { return Ok(None) };
        let versions = self.pages("v1", &format!("roles/{}/versions/?page_size=50", role.id))?;
        Ok(Some((role, versions)))
    }

    pub(crate) fn download(&self, url: &str, watcher: &dyn Watcher) -> Result<Download> {
        self.web.download(&self.call(&join(&self.url, url)?)?, watcher)
    }

    /// Nothing, where the server lacks the thing or that version of the API.
    fn pages<T: DeserializeOwned>(&self, api: &str, path: &str) -> Result<Vec<T>> {
        let (mut all, mut next) = (Vec::new(), self.root(api)?.map(|root| root + path));
        for _ in 0..MOST_PAGES {
            let Some(url) = next else { return Ok(all) };
            let page: Page<T> = match self.get(&url) {
                Err(cause) if cause.class == Class::NotFound && all.is_empty() => return Ok(all),
                page => page?,
            };
            all.extend(page.data);
            let link = page.links.and_then(|links| links.next).or(page.next_link).or(page.next);
            next = link.map(|link| join(&url, &link)).transpose()?;
        }
        Err(Diagnostic::new(format!(
            "{} lists more than {MOST_PAGES} pages for {path}",
            web::shown(&self.url)
        )))
    }

    fn root(&self, api: &str) -> Result<Option<String>> {
        #[derive(Deserialize)]
        struct Description {
            available_versions: BTreeMap<String, String>,
        }
        let at = |url: &str| {
            let versions = self.get::<Description>(url)?.available_versions.into_iter();
            versions
                .map(|(name, path)| Ok((name, join(url, &format!("{}/", path.trim_end_matches('/')))?)))
                .collect()
        };
        let discover = || match at(&self.url) {
            Err(_) if !self.url.ends_with("/api/") => at(&format!("{}api/", self.url)),
            found => found,
        };
        Ok(self.roots.get_or_init(discover).as_ref().map_err(Clone::clone)?.get(api).cloned())
    }

    fn get<T: DeserializeOwned>(&self, url: &str) -> Result<T> {
        web::parse(url, &web::document(url, self.web.send(&self.call(url)?)?)?)
    }

    fn call<'a>(&'a self, url: &'a str) -> Result<Call<'a>> {
        let authorization =
            self.authorization.get_or_init(|| self.authorize()).as_ref().map_err(Clone::clone)?;
        Ok(Call { login: authorization.as_deref().map(|value| (&*self.url, value)), ..Call::get(url) })
    }

    fn authorize(&self) -> Result<Option<String>> {
        #[derive(Deserialize)]
        struct Grant {
            access_token: String,
        }
        Ok(Some(match &self.login {
            None => return Ok(None),
            Some(Login::Token(token)) => format!("Token {token}"),
            Some(Login::Password { user, password }) => web::basic(user, password),
            Some(Login::SingleSignOn { url, client, token }) => {
                let form = format!(
                    "grant_type=refresh_token&client_id={}&refresh_token={}",
                    escape(client),
                    escape(token)
                );
                let headers = &[("content-type", "application/x-www-form-urlencoded")];
                let reply = self.web.send(&Call {
                    method: Method::POST,
                    headers,
                    body: form.as_bytes(),
                    ..Call::get(url)
                })?;
                format!("Bearer {}", web::parse::<Grant>(url, &web::document(url, reply)?)?.access_token)
            }
        }))
    }
}
