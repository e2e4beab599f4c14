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
        fleet.machine.wait_until("! pgrep -r S -x sleep >/dev/null");
    }
}

#[test]
fn a_damaged_cache_is_repaired() {
    let fleet = Fleet::new();
    expect(&fleet.play("whoami.yml", json!({})), 0, "I am deploy");
    let sums = || fleet.machine.shell("cksum /home/deploy/.cache/drover-*/[ap]*");
    let whole = sums();
    // Damage in the middle would still load.
    for damage in
        ["truncate -s 1000 $file", "echo damage | dd of=$file bs=1k seek=100 conv=notrunc status=none"]
    {
        fleet.machine.wait_for_agents_to_exit();
        fleet.machine.shell(&format!("for file in /home/deploy/.cache/drover-*/[ap]*; do {damage}; done"));
        expect(&fleet.play("whoami.yml", json!({})), 0, "I am deploy");
        assert_eq!(sums(), whole);
    }
}

#[test]
fn a_full_disk_fails_its_host_and_leaves_the_old_file() {
    let fleet = Fleet::new();
    fleet.project.write("large", vec![b'x'; 3 << 20]);
    fleet.machine.shell(
        "cd /tmp && mkdir -m 777 node1 node2 && mount -t tmpfs -o size=1m,mode=777 tmpfs node1
        echo old >node1/file && chown deploy: node1/file",
    );
    let run = fleet.play_everywhere("place.yml", json!({}));
    expect(&run, 2, "No space left on device");
    expect(&run, 2, "changed: [node2]");
    assert_eq!(
        fleet.machine.shell("ls -A /tmp/node1; cat /tmp/node1/file; wc -c </tmp/node2/file"),
        "file\nold\n3145728"
    );
}

#[test]
fn an_upload_that_is_cut_leaves_the_old_file() {
    let fleet = Fleet::new();
    std::fs::File::create(fleet.project.path().join("large")).unwrap().set_len(1 << 28).unwrap();
    fleet.machine.shell("mkdir -m 777 /tmp/node1 && echo old >/tmp/node1/file");
    let run = thread::scope(|scope| {
        let run = scope.spawn(|| fleet.play("place.yml", json!({})));
        // The file is spooled there, under no name.
        fleet.machine.wait_until("[ $(df --output=used /home | tail -n 1) -gt 40000 ]");
        fleet.machine.cut_connections();
        run.join().unwrap()
    });
    expect(&run, 4, "fatal: [node1]: UNREACHABLE!");
    fleet.machine.wait_for_agents_to_exit();
    assert_eq!(fleet.machine.shell("ls -A /tmp/node1; cat /tmp/node1/file"), "file\nold");
}

#[test]
fn a_task_may_remove_the_cache() {
    expect(&Fleet::new().play("tidy.yml", json!({})), 0, "failed=0");
}

#[test]
fn a_home_that_is_noexec_read_only_or_full_is_passed_over() {
    let fleet = Fleet::new();
    for options in ["noexec", "ro", "nr_inodes=3", "size=1m"] {
        fleet
            .machine
            .shell(&format!("mount -t tmpfs -o uid=$(id -u guest),mode=700,{options} tmpfs /home/guest"));
        expect(&fleet.play("whoami.yml", json!({"ansible_user": "guest"})), 0, "I am guest");
        assert_eq!(fleet.machine.shell("stat -c %U /var/tmp/*/agent-* && rm -r /var/tmp/*"), "guest");
    }
}

#[test]
fn items_that_were_sent_when_the_connection_was_cut_are_not_repeated() {
    let fleet = Fleet::new();
    let task =
        "{shell: 'echo {{ item }} >>/tmp/steps; [ {{ item }} != 2 ] || sleep 600', loop: [1, 2, 3, 4]}";
    fleet.project.write("items.yml", format!("- {{hosts: all, gather_facts: false, tasks: [{task}]}}"));
    let run = thread::scope(|scope| {
        let run = scope.spawn(|| fleet.play("items.yml", json!({})));
        // The agent has a thread for each item that it holds, and three of its own.
        fleet
            .machine
            .wait_until("pgrep -x sleep >/dev/null && [ $(ls /proc/$(pgrep ^agent-)/task | wc -l) -ge 6 ]");
        fleet.machine.cut_connections();
        run.join().unwrap()
    });
    expect(&run, 4, "changed: [node1] => (item=1)");
    assert_eq!(run.stdout.matches("failed: [node1] (item=").count(), 3, "{run}");
    fleet.machine.wait_for_agents_to_exit();
    assert_eq!(fleet.machine.shell("cat /tmp/steps"), "1\n2");
}
