use drover_tests::{Project, Run};

use crate::{copy_of, tool};

fn molecule(project: &Project, step: &str, restless: &str) -> Run {
    let mut command = project.with_shims(tool("molecule"));
    project.run(command.arg(step).env_remove("ANSIBLE_CONFIG").env("NO_COLOR", "1").env("RESTLESS", restless))
}

#[test]
fn a_role_converges_is_idempotent_and_verifies() {
    let project = copy_of("molecule");
    for (step, recap) in
        [("converge", "ok=3    changed=1"), ("idempotence", "ok=3    changed=0"), ("verify", "ok=2 ")]
    {
        let run = molecule(&project, step, "no");
        assert!(run.code == 0 && run.stdout.contains(recap), "{step}: {run}");
    }
    assert_eq!(project.read("motd"), "Welcome to instance\n");

    let run = molecule(&project, "idempotence", "yes");
    assert!(
        run.code != 0 && run.to_string().contains("=> acme.motd : Change something on every run"),
        "{run}"
    );
    project.write("motd", "Spoilt\n");
    assert_ne!(molecule(&project, "verify", "no").code, 0);
}
