//! `urlencode` and `urlize`.

use std::net::Ipv4Addr;

use super::html::{escape, escaped};
use super::text::is_word;
use crate::arguments::Arguments;
use crate::marker::{Result, fail};
use crate::methods;
use crate::object::Object;
use drover_pytext::is_space;

pub fn url_encode(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none()?;
    if input.as_text().is_some() || !input.is_iterable() {
        return Ok(quote(&input, "/")?.into());
    }
    let field = |pair: &Object| match &pair.items()?[..] {
        [key, value] => Ok(format!("{}={}", quote(key, "")?, quote(value, "")?).replace("%20", "+")),
        _ => fail!("each item must be a pair of name and value"),
    };
    let pairs = if input.is_mapping() { methods::pairs(&input)? } else { input };
    Ok(pairs.items()?.iter().map(field).collect::<Result<Vec<_>>>()?.join("&").into())
}

fn quote(value: &Object, also_safe: &str) -> Result<String> {
    let spell = |byte: u8| match char::from(byte) {
        safe if safe.is_ascii_alphanumeric() || "_.-~".contains(safe) || also_safe.contains(safe) => {
            safe.to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    Ok(value.to_text()?.bytes().map(spell).collect())
}

struct Linker {
    longest: usize,
    attributes: String,
    schemes: Vec<String>,
}

pub fn urlize(input: Object, arguments: Arguments) -> Result<Object> {
    let [longest, no_follow, target, relation, schemes] =
        arguments.bind(["trim_url_limit", "nofollow", "target", "rel", "extra_schemes"])?;
    let given = relation.text()?.unwrap_or_else(|| "".into());
    let mut relations: Vec<_> = given.split_whitespace().chain(["noopener"]).collect();
    relations.extend(no_follow.flag(false)?.then_some("nofollow"));
    relations.sort_unstable();
    relations.dedup();
    let target = target.text()?.map(|target| format!(" target=\"{}\"", escape(&target))).unwrap_or_default();
    let schemes = schemes.given().map_or(Ok(Vec::new()), |schemes| schemes.items())?;
    let linker = Linker {
        longest: longest.integer()?.map_or(usize::MAX, |longest| longest.max(0) as usize),
        attributes: format!(" rel=\"{}\"{target}", escape(&relations.join(" "))),
        schemes: schemes.iter().map(|scheme| Ok(scheme.text()?.to_string())).collect::<Result<_>>()?,
    };
    Ok(escaped(&input)?.split_inclusive(is_space).map(|word| linker.word(word)).collect::<String>().into())
}

impl Linker {
    fn word(&self, word: &str) -> String {
        let mut middle = word.trim_end_matches(is_space);
        while let Some(rest) = ["(", "&lt;"].iter().find_map(|lead| middle.strip_prefix(lead)) {
            middle = rest;
        }
        let head = &word[..word.trim_end_matches(is_space).len() - middle.len()];
        // A closing bracket belongs to the address if it was opened there.
        let mut unopened = middle.matches(')').count().saturating_sub(middle.matches('(').count());
        while let Some(tail) = [".", ",", "&gt;", ")"]
            .into_iter()
            .find(|tail| middle.ends_with(tail) && (*tail != ")" || unopened > 0))
        {
            unopened -= usize::from(tail == ")");
            middle = &middle[..middle.len() - tail.len()];
        }
        format!(
            "{head}{}{}",
            self.link(middle).as_deref().unwrap_or(middle),
            &word[head.len() + middle.len()..]
        )
    }

    fn link(&self, text: &str) -> Option<String> {
        let attributes = &self.attributes;
        if is_web_address(&text.to_lowercase()) {
            let scheme =
                if text.starts_with("http://") || text.starts_with("https://") { "" } else { "https://" };
            let shown = text
                .char_indices()
                .nth(self.longest)
                .map_or_else(|| text.into(), |(at, _)| format!("{}...", &text[..at]));
            return Some(format!("<a href=\"{scheme}{text}\"{attributes}>{shown}</a>"));
        }
        let mailbox = text
            .strip_prefix("mailto:")
            .or(Some(text).filter(|text| !text.contains(':') && !text.starts_with("www.")));
        if let Some(mailbox) = mailbox.filter(|mailbox| is_mailbox(mailbox)) {
            return Some(format!("<a href=\"mailto:{mailbox}\">{mailbox}</a>"));
        }
        let has_scheme = self.schemes.iter().any(|scheme| text != scheme && text.starts_with(scheme));
        has_scheme.then(|| format!("<a href=\"{text}\"{attributes}>{text}</a>"))
    }
}

fn is_web_address(text: &str) -> bool {
    let after_scheme = text.strip_prefix("http://").or(text.strip_prefix("https://"));
    let authority = after_scheme.unwrap_or(text).split(['/', '?', '#']).next().unwrap_or_default();
    let host = authority
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(authority, |(host, _)| host);
    if after_scheme.is_some()
        && (host.parse::<Ipv4Addr>().is_ok() || (host.starts_with('[') && host.ends_with(']')))
    {
        return true;
    }
    let labels: Vec<_> = host.split('.').collect();
    let is_label =
        |label: &&str| !label.is_empty() && label.chars().all(|each| is_word(each) || "%-".contains(each));
    let Some((top, below)) = labels.split_last().filter(|_| labels.iter().all(is_label)) else {
        return false;
    };
    if after_scheme.is_some() || below.first() == Some(&"www") {
        return top.starts_with("xn--")
            || (top.len() >= 2 && top.bytes().all(|letter| letter.is_ascii_lowercase()));
    }
    let is_familiar = ["com", "net", "int", "edu", "gov", "org", "info", "mil"].contains(top);
    is_familiar && !below.is_empty() && below.iter().all(|label| label.len() >= 2)
}

fn is_mailbox(text: &str) -> bool {
    let Some((user, domain)) = text.rsplit_once('@') else { return false };
    let is_name =
        domain.starts_with(is_word) && domain.chars().all(|each| is_word(each) || ".-".contains(each));
    let top = domain.rsplit_once('.').map(|(_, top)| top);
    !user.is_empty() && is_name && top.is_some_and(|top| !top.is_empty() && !top.contains('-'))
}
