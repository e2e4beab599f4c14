//! `body` and `body_format`.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use drover_files::path;
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{Context, Map, Result, Value, bail, error, random};
use drover_web::Client;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::upload;

pub const FORM: &str = "application/x-www-form-urlencoded";

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const BASE64_LINE: usize = 76;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    FormMultipart,
    FormUrlencoded,
    Json,
    Raw,
}

/// It sets the client's `Content-Type` too.
pub fn encode(
    body: Option<&Value>,
    format: Format,
    remote_src: bool,
    client: &mut Client,
) -> Result<Vec<u8>> {
    match format {
        Format::Json => client.suggest_header("Content-Type", "application/json"),
        Format::FormUrlencoded => client.suggest_header("Content-Type", FORM),
        Format::FormMultipart => return multipart(body, remote_src, client),
        Format::Raw => {}
    }
    match (format, body) {
        (Format::Json, None) => Ok(b"null".into()),
        (_, None) => Ok(Vec::new()),
        (_, Some(Value::Bytes(bytes))) => Ok(bytes.clone()),
        (_, Some(body)) if body.as_str().is_some() => Ok(encode_os_text(&body.to_string())),
        (Format::Json, Some(body)) => {
            let mut bytes = Vec::new();
            body.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Spaced))?;
            Ok(bytes)
        }
        (Format::FormUrlencoded, Some(body)) => form(body).map(String::into_bytes),
        (_, Some(body)) => {
            Err(error!("a raw body can't be a {}", body.type_name()).hint("set body_format, or give text"))
        }
    }
}

/// Python's spacing and escapes.
struct Spaced;

impl serde_json::ser::Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        text.encode_utf16().try_for_each(|unit| match u8::try_from(unit).ok().filter(u8::is_ascii) {
            Some(byte) => out.write_all(&[byte]),
            None => write!(out, "\\u{unit:04x}"),
        })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

fn form(body: &Value) -> Result<String> {
    let pair = |pair: &'_ Value| match pair.as_list() {
        Some([name, value]) => Ok((name.clone(), value.clone())),
        _ => bail!("failed to parse body as form_urlencoded: each item must be a name and a value"),
    };
    let pairs: Vec<_> = match body.as_map() {
        Some(fields) => fields.clone().into_iter().collect(),
        None => body.clone().into_list()?.iter().map(pair).collect::<Result<_>>()?,
    };
    let escape =
        |text: &Value| utf8_percent_encode(&text.to_string(), RESERVED).to_string().replace("%20", "+");
    let fields = pairs.iter().flat_map(|(name, value)| {
        let values = value.as_list().unwrap_or(std::slice::from_ref(value));
        values
            .iter()
            .filter(|value| !value.is_null())
            .map(move |value| format!("{}={}", escape(name), escape(value)))
    });
    Ok(Vec::from_iter(fields).join("&"))
}

/// The file whose contents a multipart form's field takes.
pub fn file_to_read(field: &Map) -> Option<String> {
    field.get("filename").filter(|_| !field.is_set("content")).map(Value::to_string)
}

fn multipart(body: Option<&Value>, remote_src: bool, client: &mut Client) -> Result<Vec<u8>> {
    let fields = body.and_then(Value::as_map).context("the body of a multipart form must be a mapping")?;
    let boundary = hex::encode(random::bytes::<16>());
    client.headers.retain(|name, _| !name.to_string().eq_ignore_ascii_case("content-type"));
    client.suggest_header("Content-Type", format!("multipart/form-data; boundary=\"{boundary}\""));
    let mut sorted = Vec::from_iter(fields.iter().map(|(name, field)| (name.to_string(), field)));
    sorted.sort_by(|one, other| one.0.cmp(&other.0));
    let mut bytes = Vec::new();
    for (name, field) in sorted {
        let described = field
            .as_map()
            .cloned()
            .unwrap_or_else(|| Map::new().with("content", field).with("mime_type", "text/plain"));
        bytes.extend(
            format!("--{boundary}\r\n").bytes().chain(part(&name, &described, remote_src)?).chain(*b"\r\n"),
        );
    }
    bytes.extend(format!("--{boundary}--\r\n").bytes());
    Ok(bytes)
}

fn part(name: &str, field: &Map, remote_src: bool) -> Result<Vec<u8>> {
    let text = |key| field.get(key).filter(|value| !value.is_null()).map(Value::to_string);
    let escape = |text: &str| text.replace('"', "%22").replace('\r', "%0D").replace('\n', "%0A");
    let mut head = format!("Content-Disposition: form-data; name=\"{}\"", escape(name));
    head.extend(text("filename").map(|file| format!("; filename=\"{}\"", escape(path::file_name(&file)))));
    head += &format!(
        "\r\nContent-Type: {}",
        escape(&text("mime_type").unwrap_or("application/octet-stream".into()))
    );
    let content = match (file_to_read(field), text("multipart_encoding").as_deref()) {
        (None, _) => {
            encode_os_text(&text("content").context("at least one of filename or content must be provided")?)
        }
        (Some(file), Some("7or8bit")) => upload::open(&file, remote_src)?.read_all()?,
        (Some(file), None | Some("base64")) => {
            head += "\r\nContent-Transfer-Encoding: base64";
            let encoded = BASE64_STANDARD.encode(upload::open(&file, remote_src)?.read_all()?);
            Vec::from_iter(encoded.as_bytes().chunks(BASE64_LINE)).join(&b"\r\n"[..])
        }
        (_, Some(other)) => bail!("multipart_encoding is base64 or 7or8bit, not {other}"),
    };
    Ok([head.as_bytes(), b"\r\n\r\n", &content].concat())
}
