use serde_json::json;

use drover_tests::{Fleet, expect};

#[test]
fn a_job_outlives_the_connection() {
    let fleet = Fleet::new();
    expect(&fleet.play("job.yml", json!({})), 0, "changed=1");
    fleet.machine.cut_connections();
    fleet.machine.wait_until("! grep -qsx sudo /proc/[0-9]*/comm");
    fleet.machine.shell("touch /tmp/go");
    fleet.machine.wait_for_agents_to_exit();
    assert_eq!(fleet.machine.shell("cat /tmp/ran; stat -c %a /root/.ansible_async/*"), "root\n600");
    assert!(fleet.machine.shell("cat /root/.ansible_async/*").contains(r#""rc":0"#));
}
