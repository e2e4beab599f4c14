//! The lookup that reads URLs.

mod login;

use std::io::Read;
use std::time::Duration;

use drover_sdk::http::{Request, Response};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Context, Map, Result, Text, Value, bail, env, error, from_value, fs, vars};
use iri_string::types::{IriReferenceStr, IriStr, IriString};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde::Deserialize;

use crate::login::Login;

drover_sdk::export! {
    manifest: "plugin.toml",
    lookups: { "url" => url },
}

const MOST_REDIRECTS: usize = 10;

/// Servers take these as they are, but no URL may hold them.
const UNFIT: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// Each parameter that a variable can set, with the end of that variable's name.
const VARIABLES: [(&str, &str); 7] = [
    ("force_basic_auth", "force_basic_auth"),
    ("use_netrc", "use_netrc"),
    ("force", "force"),
    ("timeout", "timeout"),
    ("http_agent", "agent"),
    ("follow_redirects", "follow_redirects"),
    ("unredirected_headers", "unredir_headers"),
];

#[derive(Deserialize)]
struct Options {
    split_lines: bool,
    headers: Map,
    username: Option<String>,
    password: Option<String>,
    force_basic_auth: Option<bool>,
    use_netrc: Option<bool>,
    force: Option<bool>,
    timeout: Option<f64>,
    http_agent: Option<String>,
    follow_redirects: Option<String>,
    unredirected_headers: Option<Vec<String>>,
    validate_certs: bool,
    use_proxy: bool,
}

fn url(terms: Vec<Text>, mut given: Map) -> Result<Vec<String>> {
    for (parameter, ending) in VARIABLES {
        if let Some(value) =
            vars::get(&format!("ansible_lookup_url_{ending}")).filter(|_| !given.contains(parameter))
        {
            given.insert(parameter, value);
        }
    }
    let options: Options = from_value(Value::Map(given))?;
    if !options.use_proxy
        && ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"]
            .into_iter()
            .any(|name| env::get(name).is_some())
    {
        return Err(error!("use_proxy=false is not supported").hint("put the server's name in no_proxy"));
    }
    let mut texts = Vec::new();
    for Text(term) in terms {
        let text = decode_os_text(&read(&term, &options)?);
        match options.split_lines {
            true => texts.extend(text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(String::from)),
            false => texts.push(text),
        }
    }
    Ok(texts)
}

fn read(url: &str, options: &Options) -> Result<Vec<u8>> {
    if let Some(path) = url.strip_prefix("file://") {
        return Ok(fs::read(&percent_decode_str(path).decode_utf8()?)?);
    }
    let (address, login) = Login::find(&escape(url), options)?;
    fetch(address.clone(), login.as_ref(), options)
        .with_context(|| format!("Failed lookup url for {address}"))
}

/// The brackets around a server's address stay.
fn escape(url: &str) -> String {
    let server =
        url.split_once("//").filter(|(scheme, _)| !scheme.contains(['/', '?'])).map(|(_, rest)| rest);
    let path = server.map_or(url, |rest| rest.trim_start_matches(|next| !"/?#".contains(next)));
    format!("{}{}", &url[..url.len() - path.len()], utf8_percent_encode(path, UNFIT))
}

fn fetch(mut address: IriString, login: Option<&Login>, options: &Options) -> Result<Vec<u8>> {
    let origin =
        |address: &IriStr| (address.scheme_str().to_owned(), address.authority_str().map(String::from));
    let first = origin(&address);
    for hop in 0..=MOST_REDIRECTS {
        let login = login.filter(|_| origin(&address) == first);
        let mut response = send(&address, login.filter(|login| login.is_sent_unasked), hop, options)?;
        if response.status == 401 && login.is_some_and(|login| !login.is_sent_unasked) {
            response = send(&address, login, hop, options)?;
        }
        match (response.status, response.header("location")) {
            (200..=299, _) if response.header("content-encoding") == Some("gzip") => {
                let mut body = Vec::new();
                return Ok(flate2::read::MultiGzDecoder::new(&response.body[..])
                    .read_to_end(&mut body)
                    .map(|_| body)?);
            }
            (200..=299, _) => return Ok(response.body),
            (301..=303 | 307 | 308, Some(location))
                if options.follow_redirects.as_deref() != Some("none") =>
            {
                address = IriReferenceStr::new(&escape(location))?
                    .resolve_against(address.to_absolute())
                    .to_string()
                    .parse()?;
            }
            (status, _) => bail!("Received HTTP error {status}"),
        }
    }
    bail!("it redirects over {MOST_REDIRECTS} times")
}

fn send(address: &IriStr, login: Option<&Login>, hop: usize, options: &Options) -> Result<Response> {
    let mut headers =
        Map::new().with("user-agent", options.http_agent.as_deref().unwrap_or("ansible-httpget"));
    headers.extend(login.map(|login| ("authorization", login.header())));
    headers.extend((options.force == Some(true)).then_some(("cache-control", "no-cache")));
    headers.extend(options.headers.iter().map(|(name, value)| (name.to_string().to_lowercase(), value)));
    for name in options.unredirected_headers.iter().flatten().filter(|_| hop > 0) {
        headers.remove(&name.to_lowercase());
    }
    let request = Request::new("GET", address.to_absolute().as_str())
        .timeout(Duration::try_from_secs_f64(options.timeout.unwrap_or(10.0))?);
    let request = headers
        .into_iter()
        .fold(request, |request, (name, value)| request.header(name.to_string(), value.to_string()));
    request.send().map_err(|cause| match (options.validate_certs, address.scheme_str()) {
        (false, "https") => {
            error!("{cause}").hint("certificates are always checked; SSL_CERT_FILE can name an authority")
        }
        _ => cause.into(),
    })
}
