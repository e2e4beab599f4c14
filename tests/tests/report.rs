//! The `report` callback's page, as Chromium renders it.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use drover_tests::{Project, Run, expect};
use fancy_regex::Regex;
use serde_json::json;

const PAGE: &str = "drover-report.html";

const SITE: &str = r#"
- hosts: all
  gather_facts: false
  tasks:
    - {name: Reach, ping: }
    - {name: Configure, copy: {content: "port=443\n", dest: "{{ inventory_hostname }}.conf"}, notify: Reload}
    - {name: Greet, debug: {msg: "hello {{ item }}"}, loop: [Ada, Grace]}
    - {name: Hide, copy: {content: "{{ item }}", dest: "{{ inventory_hostname }}.key"}, loop: "{{ keys }}", no_log: true}
    - {name: Hide badly, shell: "echo {{ keys[0] }}; false", no_log: true, ignore_errors: true}
    - block: [{name: Try, fail: {msg: not yet}, when: inventory_hostname == 'web1'}]
      rescue: [{name: Recover, debug: }]
    - {name: Migrate, shell: echo disk full >&2; exit 3, when: inventory_hostname == 'db'}
  handlers:
    - {name: Reload, command: "true"}
"#;

const HOSTILE: &str = r#"</script><!--<script>document.title='owned'</script>"'><img src=x>&amp;"#;

fn project(inventory: &str, playbook: &str) -> Project {
    let project = Project::new();
    let settings = "[defaults]\ncallbacks_enabled = report\n[ssh_connection]\nssh_executable = false\n";
    project.write("ansible.cfg", settings).write("inventory.yml", inventory).write("site.yml", playbook);
    project
}

fn local(host: &str, tasks: &str) -> Project {
    let inventory = json!({"all": {"hosts": {host: {"ansible_connection": "local"}}}});
    project(&inventory.to_string(), &format!("- hosts: all\n  gather_facts: false\n  tasks:{tasks}"))
}

fn run(project: &Project) -> Run {
    project.playbook(&["-i", "inventory.yml", "--diff", "site.yml"])
}

/// The document after its script has run.
struct Page(String);

impl Page {
    /// `view` is the URL's fragment, where the page keeps its search and its open result.
    fn load(project: &Project, view: &str) -> Self {
        let mut chromium = Command::new("chromium");
        chromium.env("HOME", project.home()).args([
            "--headless",
            "--dump-dom",
            "--disable-gpu",
            "--no-first-run",
        ]);
        chromium.args(["--disable-background-networking", "--disable-component-update"]);
        chromium.args(["--disable-sync", "--disable-quic"]);
        chromium.arg(format!("--user-data-dir={}", project.home().join("chromium").display()));
        chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let run = project.run(chromium.arg(format!("file://{}#{view}", project.path().join(PAGE).display())));
        expect(&run, 0, "</html>");
        Self(run.stdout)
    }

    /// The text of the element with this id, with one space wherever there were tags. Empty if there is none.
    fn text(&self, id: &str) -> String {
        let element = Regex::new(&format!(r#"<([a-z]+) id="{id}""#)).unwrap();
        let Some(found) = element.captures(self.0.as_str()).unwrap() else { return String::new() };
        let rest = &self.0[found.get(0).unwrap().start()..];
        let markup = &rest[..rest.find(&format!("</{}>", &found[1])).unwrap()];
        let text = Regex::new(r#"(?:<(?:[^">]|"[^"]*")*>)+"#).unwrap().replace_all(markup, " ");
        text.trim().replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    }

    #[track_caller]
    fn shows(&self, id: &str, pieces: &[&str]) {
        let text = self.text(id);
        for piece in pieces {
            assert!(text.contains(piece), "#{id} lacks {piece:?}:\n{text}");
        }
    }

    /// Where a bar of the timeline leads, by the start of its title.
    fn link(&self, title: &str) -> String {
        let bar = Regex::new(&format!(r##"href="#(result=[0-9]+)" title="{title}"##)).unwrap();
        bar.captures(self.0.as_str()).unwrap().unwrap_or_else(|| panic!("no bar for {title}"))[1].into()
    }

    /// Outside the values of attributes, in which a browser may leave `<` as it is.
    fn count(&self, markup: &str) -> usize {
        Regex::new(r#"="[^"]*""#).unwrap().replace_all(&self.0, "").matches(markup).count()
    }
}

#[test]
fn a_failed_run_is_shown_and_can_be_searched() {
    let inventory = "
all:
  hosts: {web1: , web2: , db: , far: {ansible_connection: ssh}}
  vars: {ansible_connection: local, keys: [hunter2]}
";
    let project = project(inventory, SITE);
    project.write("web1.conf", "port=80\n").write("web2.conf", "port=443\n").write("db.conf", "port=443\n");
    expect(&run(&project), 4, "PLAY RECAP");
    assert!(!project.read(PAGE).contains("hunter2"));
    assert_eq!(project.path().join(PAGE).metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let page = Page::load(&project, "");
    page.shows("summary", &["site.yml ✕ Failed", "Exit code 4", "Hosts 4"]);
    page.shows("failures", &["unreachable Reach", "far", "failed Migrate", "db", "disk full"]);
    page.shows("diffs", &["Configure", "web1", "-port=80\n +port=443"]);
    page.shows("handlers", &["Reload 1 host Δ 1 changed web1"]);
    page.shows("recap", &["db 5 2 0 1 1 0 1", "far 0 0 1 0 0 0 0", "web1 7 4 0 0 1 1 1"]);
    for bar in ["web1 · Try · rescued", "web2 · Try · skipped", "db · Hide badly · ignored"] {
        page.link(bar);
    }
    assert!(!page.text("failures").contains("not yet") && !page.text("summary").contains("Not kept"));

    let page = Page::load(&project, &format!("q=GRACE+web2&{}", page.link("web2 · Greet · ok")));
    assert_eq!(page.text("matches"), "1 of 24 results");
    page.shows("results", &["ok web2 Greet 2 items"]);
    page.shows("result", &["Host web2", "Ada", "msg hello Ada", "msg hello Grace"]);
    assert_eq!(page.text("failures") + &page.text("diffs"), "");

    let page = Page::load(&project, "status=unreachable,rescued");
    assert_eq!(page.text("matches"), "2 of 24 results");
    page.shows("results", &["unreachable far Reach", "rescued web1 Try"]);
}

#[test]
fn hostile_text_stays_text() {
    let tasks = r#"
    - name: "{{ text }}"
      copy: {content: "{{ item }}\n", dest: file}
      loop: ["{{ text }}"]
    - shell: cat file >&2; printf 'a\000\033[2J\342\200\256\342\200\250\355\240\200z' >&2; false
"#;
    let project = local(HOSTILE, tasks);
    project.write("group_vars/all.json", json!({"text": HOSTILE}).to_string());
    expect(&run(&project), 2, "failed=1");

    let page = Page::load(&project, "result=0");
    page.shows("recap", &[HOSTILE]);
    page.shows("timeline", &[HOSTILE]);
    page.shows("diffs", &[&format!("changed {HOSTILE}"), &format!("+{HOSTILE}")]);
    page.shows("result", &[&format!("changed {HOSTILE} Close"), &format!("Items Δ changed {HOSTILE}")]);
    page.shows("failures", &[&format!("{HOSTILE}\na\\x00\\x1b[2J\\u202e\\u2028\\xed\\xa0\\x80z")]);
    assert!(page.0.contains("<title>Failed: site.yml – drover</title>"));
    assert_eq!([page.count("<script"), page.count("<img"), page.count("<!--")], [2, 0, 0]);
    assert!(page.0.contains(r#"content="default-src 'none'; "#));
}

#[test]
fn what_is_cut_is_marked() {
    let tasks = r#"
    - command: seq 10000
    - {debug: {msg: "{{ 'x' * 15000 }}"}, loop: "{{ range(30) | list }}", failed_when: item == 29}
"#;
    let project = local("web", tasks);
    expect(&run(&project), 2, "failed=1");
    let page = Page::load(&project, "result=0");
    page.shows("summary", &["Not kept, and so not searched: the middle of 1 long text, part of 1 result."]);
    page.shows("result", &["1\n2\n3\n", " bytes not kept ", "9999\n10000"]);
    Page::load(&project, "result=1")
        .shows("result", &["Items ✕ failed 29", "11 items, retries or diffs not kept"]);
}

/// The copy is what would be left if the run were killed at that point.
#[test]
fn an_earlier_page_does_not_outlive_the_start_of_a_run() {
    let tasks = "\n    - shell: until grep -q site.yml other.html; do sleep 0.05; done; cp other.html drover-report.html\n";
    let project = local("web", tasks);
    project.write("other.html", "an earlier run");
    project.write("ansible.cfg", project.read("ansible.cfg") + "[callback_report]\npath = other.html\n");
    expect(&run(&project), 0, "changed=1");
    Page::load(&project, "").shows("summary", &["site.yml ? Unfinished"]);
}

#[test]
fn an_error_that_ends_the_run_is_shown() {
    let project = local("web", " [debug: ]\n- hosts: '{{ missing }}'\n");
    assert_eq!(run(&project).code, 4);
    let page = Page::load(&project, "");
    page.shows("summary", &["Aborted"]);
    page.shows("errors", &["'missing' is undefined"]);
    page.shows("results", &["ok web debug Hello world!"]);
}
