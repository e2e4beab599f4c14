use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::json;

use drover_tests::{Fleet, expect};

#[test]
fn a_closed_port_is_unreachable_and_other_hosts_go_on() {
    let fleet = Fleet::new();
    // The near end of a connection is a port that nothing listens on and nobody else can take.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let holder = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let port = holder.local_addr().unwrap().port();
    fleet.project.write("host_vars/node2.yml", format!("ansible_port: {port}"));
    let run = fleet.play_everywhere("whoami.yml", json!({}));
    expect(&run, 4, "fatal: [node2]: UNREACHABLE!");
    expect(
        &run,
        4,
        &format!("Failed to connect to the host via ssh: ssh: connect to host 127.0.0.1 port {port}"),
    );
    expect(&run, 4, "I am deploy");
}

#[test]
fn a_task_whose_connection_is_cut_is_unreachable_and_runs_once() {
    for escalate in [false, true] {
        let fleet = Fleet::new();
        let run = thread::scope(|scope| {
            let run = scope.spawn(|| fleet.play("cut.yml", json!({"ansible_become": escalate})));
            while !run.is_finished() && fleet.machine.shell("ls /tmp").is_empty() {
                thread::sleep(std::time::Duration::from_millis(100));
            }
            fleet.machine.cut_connections();
            run.join().unwrap()
        });
        expect(&run, 0, "The ssh connection to the host was lost");
        assert_eq!(fleet.machine.shell("cat /tmp/steps"), "started\nreconnected");
        assert_eq!(fleet.machine.connections(), 2);
        fleet.machine.wait_for_agents_to_exit();
    }
}

#[test]
fn a_damaged_cache_is_repaired() {
    let fleet = Fleet::new();
    expect(&fleet.play("whoami.yml", json!({})), 0, "I am deploy");
    let sizes = || fleet.machine.shell("wc -c /home/deploy/.cache/drover-*/*");
    let whole = sizes();
    fleet.machine.wait_for_agents_to_exit();
    fleet.machine.shell("truncate -s 1000 /home/deploy/.cache/drover-*/*");
    expect(&fleet.play("whoami.yml", json!({})), 0, "I am deploy");
    assert_eq!(sizes(), whole);
}

#[test]
fn a_task_may_remove_the_cache() {
    expect(&Fleet::new().play("tidy.yml", json!({})), 0, "failed=0");
}

#[test]
fn a_home_that_is_noexec_read_only_or_full_is_passed_over() {
    let fleet = Fleet::new();
    for options in ["noexec", "ro", "nr_inodes=3"] {
        fleet
            .machine
            .shell(&format!("mount -t tmpfs -o uid=$(id -u guest),mode=700,{options} tmpfs /home/guest"));
        expect(&fleet.play("whoami.yml", json!({"ansible_user": "guest"})), 0, "I am guest");
        assert_eq!(fleet.machine.shell("stat -c %U /var/tmp/*/agent-* && rm -r /var/tmp/*"), "guest");
    }
}
