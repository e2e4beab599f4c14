use drover_files::checksum::{self, Md5};
use drover_files::diff::Differences;
use drover_files::{Writing, describe_outcome};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, ModuleResult, Result, Value, clock};
use drover_web::{Body, Client, Response};
use serde::Deserialize;

use crate::checksum::Checksum;
use crate::destination::{self, Arrival};

#[derive(Deserialize)]
pub struct GetUrl {
    url: String,
    dest: String,
    checksum: String,
    tmp_dest: Option<String>,
    #[serde(flatten)]
    client: Client,
    #[serde(flatten)]
    writing: Writing,
}

pub fn get_url(wanted: GetUrl, call: &Call) -> Result<ModuleResult> {
    let outcome =
        wanted.converge(call).map_err(|error| error.with("url", &wanted.url).with("dest", &wanted.dest));
    Ok(describe_outcome(&wanted.dest, Ok(outcome?))?.with("url", &wanted.url))
}

impl GetUrl {
    fn converge(&self, call: &Call) -> Result<ModuleResult> {
        self.writing.attributes.check()?;
        let mut client = self.client.clone();
        let given = Some(self.checksum.as_str()).filter(|given| !given.is_empty());
        let checksum = given.map(|given| Checksum::read(given, &self.url, &client)).transpose()?;
        let exists = fs::find(&self.dest, Links::Follow)?.is_some_and(|old| old.is_file());
        match &checksum {
            Some(checksum) if exists && !client.force && checksum.matches(&self.dest)? => {
                return self.keep(call);
            }
            Some(_) => client.force |= exists,
            None => destination::ask_if_newer(&mut client, &self.dest)?,
        }
        let start = clock::monotonic();
        let method = if call.check_mode { "HEAD" } else { "GET" };
        let mut response = client
            .open(method, &self.url, Body::EMPTY)
            .map_err(|error| error.with("elapsed", 0).with("status", -1))?;
        let result = ModuleResult::new().with("dest", &self.dest).with("status_code", response.status);
        let result = match response.status {
            None | Some(200) => self.save(&mut response, checksum.as_ref(), result, call)?,
            Some(304) => result.changed(false).message(response.message()),
            Some(_) => {
                let reason = response.message();
                result.failed(format!("Request failed with msg {reason}")).with("response", reason)
            }
        };
        Ok(result.with("elapsed", (clock::monotonic() - start).as_secs()))
    }

    fn keep(&self, call: &Call) -> Result<ModuleResult> {
        let changed = self.settle(&self.dest, call)?;
        let remark = if changed { " but file attributes changed" } else { "" };
        let mut result = ModuleResult::new().changed(changed).message(format!("file already exists{remark}"));
        result.extend(["checksum_dest", "checksum_src"].map(|key| (key, Value::Null)));
        Ok(result.with("dest", &self.dest).with("elapsed", 0))
    }

    fn save(
        &self,
        response: &mut Response,
        checksum: Option<&Checksum>,
        result: ModuleResult,
        call: &Call,
    ) -> Result<ModuleResult> {
        let dest = destination::choose(&self.dest, response);
        let arrival =
            Arrival::receive(response, self.tmp_dest.as_deref().filter(|folder| !folder.is_empty()), &dest)?;
        let mut result = result.message(response.message()).with("dest", &dest).with("src", &arrival.path);
        result.insert("checksum_src", &arrival.checksum);
        result.insert("checksum_dest", arrival.old_checksum.clone());
        // Only the headers were asked for, so the file is taken to differ.
        if call.check_mode {
            result.remove("status_code");
            return Ok(result.changed(arrival.differs()));
        }
        checksum.iter().try_for_each(|checksum| checksum.verify(&arrival.path))?;
        if arrival.differs() {
            result.extend(arrival.install(&dest, &self.writing)?.map(|backup| ("backup_file", backup)));
        }
        let changed = arrival.differs() || self.settle(&dest, call)?;
        Ok(result.changed(changed).with("md5sum", checksum::of_path::<Md5>(&arrival.path)?))
    }

    fn settle(&self, dest: &str, call: &Call) -> Result<bool> {
        self.writing.attributes.ensure(dest, call.check_mode, &mut Differences::at(dest))
    }
}
