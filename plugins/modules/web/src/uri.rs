use drover_files::diff::Differences;
use drover_files::{Writing, describe};
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Call, Map, ModuleResult, Result, Value, bail, clock};
use drover_web::{Body, Client, Response};
use serde::Deserialize;

use crate::body::{self, Format};
use crate::destination::{self, Arrival};
use crate::upload;

/// The status where there is no response.
const UNREACHED: i64 = -1;

#[derive(Deserialize)]
pub struct Uri {
    url: String,
    method: String,
    body: Option<Value>,
    body_format: Format,
    src: Option<String>,
    remote_src: bool,
    dest: Option<String>,
    return_content: bool,
    status_code: Vec<i64>,
    creates: Option<String>,
    removes: Option<String>,
    #[serde(flatten)]
    client: Client,
    #[serde(flatten)]
    writing: Writing,
}

pub fn uri(wanted: Uri, _: &Call) -> Result<ModuleResult> {
    for (path, stops_it, state) in
        [(&wanted.creates, true, "exists"), (&wanted.removes, false, "does not exist")]
    {
        if let Some(path) = path
            && fs::find(path, Links::Follow)?.is_some() == stops_it
        {
            return Ok(ModuleResult::new()
                .changed(false)
                .with("stdout", format!("skipped, since '{path}' {state}")));
        }
    }
    let start = clock::monotonic();
    let mut result = match wanted.request()? {
        Ok(mut response) => wanted.report(&mut response)?,
        Err(cause) => {
            let mut result = ModuleResult::new().with("status", UNREACHED).message(cause.message());
            result.extend(wanted.return_content.then_some(("content", "")));
            result.with("url", &wanted.url).with("redirected", false)
        }
    };
    result.insert("elapsed", (clock::monotonic() - start).as_secs());
    let status = result.get("status").and_then(Value::as_int).map(|status| status as i64);
    match status.filter(|status| !wanted.status_code.contains(status)) {
        Some(status) => {
            let message = result.get("msg").map(Value::to_string).unwrap_or_default();
            Ok(result.failed(format!("Status code was {status} and not {:?}: {message}", wanted.status_code)))
        }
        None => Ok(result),
    }
}

impl Uri {
    /// The inner error is the server's, which `status_code` can excuse.
    fn request(&self) -> Result<Result<Response>> {
        let method = self.method.to_uppercase();
        if !method.chars().all(|letter| letter.is_ascii_uppercase()) {
            bail!("Parameter 'method' needs to be a single word in uppercase, like GET or POST.");
        }
        let mut client = self.client.clone();
        client.check()?;
        self.dest.iter().try_for_each(|dest| destination::ask_if_newer(&mut client, dest))?;
        let bytes = body::encode(self.body.as_ref(), self.body_format, self.remote_src, &mut client)?;
        let file = self.src.as_deref().map(|src| upload::open(src, self.remote_src)).transpose()?;
        if file.is_some() || !bytes.is_empty() {
            client.suggest_header("Content-Type", body::FORM);
        }
        Ok(client.open(&method, &self.url, file.as_ref().map_or(Body::Bytes(&bytes), Body::File)))
    }

    fn report(&self, response: &mut Response) -> Result<ModuleResult> {
        let status = response.status.unwrap_or(200);
        let mut result = ModuleResult::from(headers(response)).changed(false).message(response.message());
        result.extend([("url", Value::from(&response.url)), ("redirected", response.redirected.into())]);
        result.insert("status", status);
        result.extend(response.location().map(|location| ("location", location)));
        if response.is_success() {
            result.insert("cookies_string", response.cookie_line());
            result.insert("cookies", response.cookies.clone());
        }
        let is_json = response.header("content-type").is_some_and(is_json);
        let is_wanted = self.return_content || is_json;
        let is_expected = status != 304 && self.status_code.contains(&status.into());
        let dest = self.dest.as_deref().map(|dest| destination::choose(dest, response));
        let content = match dest.as_deref().filter(|_| is_expected) {
            Some(dest) => {
                self.save(response, dest)?;
                result.insert("changed", true);
                if is_wanted { fs::read(dest)? } else { Vec::new() }
            }
            None if is_wanted || !response.is_success() => response.read_all()?,
            None => Vec::new(),
        };
        result.extend(dest.iter().flat_map(|dest| describe(dest).with("path", dest)));
        let text = decode(&content, response.header("content-type").unwrap_or_default());
        result.extend(drover_json::read(&text).ok().filter(|_| is_json).map(|json| ("json", json)));
        if self.return_content {
            result.insert("content", text);
        } else if !is_json && !response.is_success() && is_expected {
            result.insert("body", text);
        }
        Ok(result)
    }

    fn save(&self, response: &mut Response, dest: &str) -> Result<()> {
        let arrival = Arrival::receive(response, None, dest)?;
        match arrival.differs() {
            true => arrival.install(dest, &self.writing).map(drop),
            false => self.writing.attributes.ensure(dest, false, &mut Differences::at(dest)).map(drop),
        }
    }
}

/// Each becomes a key of the result, so a server could otherwise fail the task or set facts.
fn headers(response: &Response) -> Map {
    const RESERVED: [&str; 8] =
        ["failed", "skipped", "unreachable", "rc", "warnings", "diff", "json", "content"];
    let mut keys = Map::new();
    for (name, value) in &response.headers {
        let key = name.replace('-', "_");
        let earlier = keys.get(&key).map(|earlier| format!("{earlier}, ")).unwrap_or_default();
        if !RESERVED.contains(&key.as_str()) && !key.trim_start_matches('_').starts_with("ansible_") {
            keys.insert(key, earlier + value);
        }
    }
    keys
}

fn is_json(content_type: &str) -> bool {
    let kind = content_type.split(';').next().unwrap_or_default().trim().to_lowercase();
    ["/json", "+json", "/javascript"].iter().any(|ending| kind.ends_with(ending))
}

fn decode(bytes: &[u8], content_type: &str) -> String {
    let charset = content_type.split(';').find_map(|field| field.trim().strip_prefix("charset="));
    let encoding = charset.and_then(|name| drover_files::Encoding::named(name.trim_matches('"')).ok());
    encoding.and_then(|encoding| encoding.decode(bytes).ok()).unwrap_or_else(|| decode_os_text(bytes))
}
