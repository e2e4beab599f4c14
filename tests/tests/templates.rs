//! Templates and YAML documents, with the values that ansible-core 2.22 gave.
//!
//! A line of `tests/templates/*.jsonl` has an `id`, then a `template` with its `vars` or a `yaml` file
//! that defines `v`, and then either what to `expect` or `"error": true`.

use std::fs;
use std::path::Path;

use drover_tests::{Project, WebServer, expect};
use serde_json::{Value, json};

#[test]
fn templates() {
    check("templates.jsonl");
}

/// Apart from the templates, since included variables outrank a case's own.
#[test]
fn documents() {
    check("documents.jsonl");
}

#[test]
fn the_url_lookup_follows_a_redirect_and_logs_in() {
    let (project, server) = (Project::new(), WebServer::plain());
    let look_up = |options: &str| {
        let message = format!("{{{{ lookup('url', '{}moved', {options}) }}}}", server.url());
        let play =
            json!([{"hosts": "localhost", "gather_facts": false, "tasks": [{"debug": {"msg": message}}]}]);
        project.write("play.yml", play.to_string()).playbook(&["play.yml"])
    };
    expect(&look_up("username='ada', password='sesame', headers={'X-Probe': 'hi'}"), 0, "GET hi");
    let paths = Vec::from_iter(server.requests().into_iter().map(|request| request.path));
    assert_eq!(paths, ["/moved", "/private", "/private"]);
    let odd = format!("msg={{{{lookup('url','{}?f[x]=a|b')}}}}", server.url());
    expect(&project.run(project.command().args(["run", "localhost", "-m", "debug", "-a", &odd])), 0, "GET -");
    assert_eq!(server.requests().last().unwrap().path, "/?f%5Bx%5D=a%7Cb");
    expect(&look_up("username='ada', password='guess'"), 2, "HTTP Error 401");
    expect(&look_up("follow_redirects='none'"), 2, "HTTP Error 302");
    project.write(
        "../.netrc",
        "machine other login a password b\r\nmachine 127.0.0.1\r\n\tlogin ada password sesame\r\n",
    );
    expect(&look_up("split_lines=false"), 0, "GET -");
}

fn check(file: &str) {
    let text =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("templates").join(file)).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let project = Project::new();
    let tasks: Vec<_> = cases.iter().map(|case| task(case, &project)).collect();
    project.write(
        "play.yml",
        json!([{"hosts": "localhost", "gather_facts": false, "tasks": tasks}]).to_string(),
    );
    let mut command = project.command();
    let run =
        project.run(command.args(["playbook", "play.yml"]).env("TZ", "UTC").env("CORPUS_ENV", "from-env"));
    assert_eq!(run.code, 0, "{run}");

    let wrong = cases.iter().filter_map(|case| {
        let got = outcome(&run.stdout, case["id"].as_str().unwrap());
        (got.as_ref() != case.get("expect")).then(|| format!("{case}\n  got {got:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn task(case: &Value, project: &Project) -> Value {
    let (id, mut steps) = (&case["id"], Vec::new());
    if let Some(document) = case["yaml"].as_str() {
        let file = format!("{}.yml", id.as_str().unwrap());
        project.write(&file, document);
        steps.push(json!({"name": id, "include_vars": file}));
    }
    let template = case.get("template").cloned().unwrap_or("{{ v }}".into());
    steps.push(json!({"name": id, "debug": {"msg": {"value": template}}, "vars": case["vars"]}));
    json!({"block": steps, "rescue": [{"meta": "noop"}]})
}

/// The value that the case's last task printed, or nothing if it failed.
fn outcome(output: &str, id: &str) -> Option<Value> {
    let (_, rest) = output.rsplit_once(&format!("TASK [{id}]")).unwrap();
    let section = rest.split("\nTASK [").next().unwrap();
    if section.contains("\nfatal: [localhost]: FAILED!") {
        return None;
    }
    let (_, printed) = section.split_once("\nok: [localhost] => ").unwrap();
    let result: Value = serde_json::Deserializer::from_str(printed).into_iter().next().unwrap().unwrap();
    Some(result["msg"]["value"].clone())
}
