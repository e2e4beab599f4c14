//! `examples/plugins`, as its README has it.

use drover_tests::{Project, WebServer, expect};
use serde_json::{Value, json};

const NAMES: [&str; 5] = ["duration", "crc32", "dotenv", "json_setting", "webhook"];

pub fn all_work_in_one_playbook() {
    let (project, server) = (Project::new(), WebServer::plain());
    project.import("examples/plugins", ".");
    for name in NAMES {
        expect(&project.author(&["test", name]), 0, " passed");
        expect(&project.author(&["build", name, "-o", &format!("library/{name}.wasm")]), 0, "built");
    }
    let granted =
        project.read("drover.toml").replace("hooks.example.com:443", &format!("127.0.0.1:{}", server.port));
    project.write("drover.toml", granted);
    let play = || {
        let mut command = project.command();
        command.env("ANSIBLE_CALLBACKS_ENABLED", "webhook").env("WEBHOOK_URL", server.url() + "secret");
        project.run(command.args(["playbook", "site.yml"]))
    };

    expect(&play(), 0, "ok=2    changed=2");
    let settings: Value = serde_json::from_str(&project.read("out/settings.json")).unwrap();
    // zlib's CRC-32 of "localhost" is 2663516195.
    let expected = json!({
        "database": {"url": "postgres://db.example.com/shop"}, "session": {"seconds": 5400}, "backup": {"minute": 35}
    });
    assert_eq!(settings, expected);
    expect(&play(), 0, "ok=2    changed=0");
    project.write("app.env", "DATABASE_URL=x\nSESSION=soon\n");
    expect(&play(), 2, "is not a period");

    let requests = server.requests();
    assert!(requests.iter().all(|request| request.method == "POST" && request.path == "/secret"));
    let posts =
        Vec::from_iter(requests.iter().map(|request| serde_json::from_str::<Value>(&request.body).unwrap()));
    let events = Value::from_iter(posts.iter().map(|post| json!([post["event"], post["exit_code"]])));
    assert_eq!(events, json!([["summary", 0], ["summary", 0], ["failed", null], ["summary", 2]]));
}
