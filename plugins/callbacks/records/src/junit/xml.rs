//! The JUnit format.

use std::io;

use quick_xml::escape::partial_escape;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};
use quick_xml::name::QName;

use super::{Case, Verdict};

type Writer = quick_xml::Writer<Vec<u8>>;

pub fn document(suite: &str, cases: &[&Case]) -> io::Result<Vec<u8>> {
    let count = |is_counted: fn(&Verdict) -> bool| {
        cases.iter().filter(|case| is_counted(&case.verdict)).count().to_string()
    };
    let errors = count(|verdict| matches!(verdict, Verdict::Error { .. }));
    let failures = count(|verdict| matches!(verdict, Verdict::Failure { .. }));
    let skipped = count(|verdict| matches!(verdict, Verdict::Skipped { .. }));
    let (tests, time) =
        (cases.len().to_string(), seconds(cases.iter().fold(0.0, |sum, case| sum + case.seconds)));
    let problems = [("disabled", "0"), ("errors", &errors), ("failures", &failures)];
    let totals = [("tests", tests.as_str()), ("time", &time)];

    let mut writer = Writer::new_with_indent(Vec::new(), '\t', 1);
    writer.write_event(Event::Decl(BytesDecl::from_start(BytesStart::from_content(
        r#"xml version="1.0" "#,
        3,
    ))))?;
    let suites = writer.create_element("testsuites").with_attributes(problems).with_attributes(totals);
    suites.write_inner_content(|writer| {
        let suite = writer
            .create_element("testsuite")
            .with_attributes(problems)
            .with_attributes([("name", legal(suite).as_str()), ("skipped", &skipped)])
            .with_attributes(totals);
        suite
            .write_inner_content(|writer| cases.iter().try_for_each(|case| write_case(writer, case)))
            .map(drop)
    })?;
    writer.get_mut().push(b'\n');
    Ok(writer.into_inner())
}

fn write_case(writer: &mut Writer, case: &Case) -> io::Result<()> {
    let attributes = [
        attribute("classname", &case.class),
        attribute("name", &case.name),
        attribute("time", &seconds(case.seconds)),
    ];
    let element = writer.create_element("testcase").with_attributes(attributes);
    element.write_inner_content(|writer| write_verdict(writer, &case.verdict)).map(drop)
}

fn write_verdict(writer: &mut Writer, verdict: &Verdict) -> io::Result<()> {
    let (tag, message, text) = match verdict {
        Verdict::Passed { output } => ("system-out", None, output),
        Verdict::Skipped { reason } => ("skipped", None, reason),
        Verdict::Failure { message, output } => ("failure", Some(message), output),
        Verdict::Error { message, output } => ("error", Some(message), output),
    };
    let mut element = writer.create_element(tag);
    if let Some(message) = message {
        element = element.with_attributes([attribute("message", message), attribute("type", tag)]);
    }
    element.write_text_content(BytesText::from_escaped(partial_escape(legal(text)))).map(drop)
}

/// An apostrophe stays as it is, as in Ansible's files.
fn attribute(name: &'static str, value: &str) -> Attribute<'static> {
    let value = partial_escape(legal(value))
        .replace('"', "&quot;")
        .replace('\n', "&#10;")
        .replace('\r', "&#13;")
        .replace('\t', "&#9;");
    Attribute { key: QName(name), value: value.into() }
}

fn seconds(seconds: f64) -> String {
    format!("{seconds:.6}")
}

/// XML 1.0 has no way to write some characters, not even as references, so they are spelled as JSON would.
fn legal(text: &str) -> String {
    let mut legal = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' | '\n' | '\r' => legal.push(character),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => legal += &format!("\\u{:04x}", u32::from(character)),
            _ => legal.push(character),
        }
    }
    legal
}
