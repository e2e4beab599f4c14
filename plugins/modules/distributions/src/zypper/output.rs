//! What `zypper --xmlout` writes.

use drover_sdk::{Context, Result};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

#[derive(Default)]
pub struct Output {
    /// What a search found.
    pub installed: Vec<String>,
    pub changes: Vec<Change>,
    pub messages: Vec<String>,
}

pub struct Change {
    /// The summary's list that it is in, such as `to-install`.
    list: String,
    name: String,
    old_edition: String,
    edition: String,
}

impl Output {
    pub fn parse(xml: &str) -> Result<Self> {
        Self::read(xml).context("Could not read zypper's output")
    }

    fn read(xml: &str) -> Result<Self> {
        let (mut output, mut list) = (Self::default(), String::new());
        let mut reader = Reader::from_str(xml);
        loop {
            match reader.read_event()? {
                Event::Start(element) | Event::Empty(element) if element.name().0 == "solvable" => {
                    output.add_solvable(&element, &list)?;
                }
                Event::Start(element) if element.name().0 == "message" => {
                    let span = reader.read_to_end(element.name())?;
                    let text = xml.get(usize::try_from(span.start)?..usize::try_from(span.end)?);
                    output.messages.push(unescape(text.unwrap_or_default())?.into_owned());
                }
                Event::Start(element) if element.name().0 != "description" => {
                    list = element.name().0.to_owned()
                }
                Event::Eof => return Ok(output),
                _ => {}
            }
        }
    }

    fn add_solvable(&mut self, element: &BytesStart, list: &str) -> Result<()> {
        let attribute = |name: &str| -> Result<String> {
            let found = element.try_get_attribute(name)?;
            Ok(found.map(|attribute| attribute.value.into_owned()).unwrap_or_default())
        };
        if list.starts_with("to-") {
            self.changes.push(Change {
                list: list.to_owned(),
                name: attribute("name")?,
                old_edition: attribute("edition-old")?,
                edition: attribute("edition")?,
            });
        } else if attribute("status")? == "installed" {
            self.installed.push(attribute("name")?);
        }
        Ok(())
    }

    /// The text of the diff.
    pub fn describe(&self) -> String {
        let mut text = String::new();
        for (list, label) in [("to-install", "installed"), ("to-remove", "removed")] {
            let names = Vec::from_iter(self.listed(list).map(|change| change.name.as_str()));
            if !names.is_empty() {
                text += &format!("{label}: {}\n", names.join(", "));
            }
        }
        for Change { name, old_edition, edition, .. } in self.listed("to-upgrade") {
            text += &format!("upgraded: {name} ({old_edition} => {edition})\n");
        }
        text
    }

    fn listed(&self, list: &str) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.list == list)
    }
}
