use serde_json::json;

use drover_tests::{Fleet, expect};

#[test]
fn the_converge_play_needs_no_python_and_changes_nothing_the_second_time() {
    let fleet = Fleet::new();
    assert_eq!(
        fleet.machine.shell("PATH=/usr/local/bin:/usr/bin:/bin; command -v python3 || echo none"),
        "none"
    );
    let converge = || fleet.play_everywhere("converge.yml", json!({"target": "/home/deploy/site"}));
    let cache = || fleet.machine.shell("ls -il --full-time /home/deploy/.cache/drover-*");

    // Both hosts make first contact at once, with one home between them.
    let first = converge();
    expect(&first, 0, "PLAY RECAP");
    assert_eq!(first.stdout.matches("ok=12   changed=7 ").count(), 2, "{first}");
    assert_eq!(fleet.machine.connections(), 2);
    assert_eq!(fleet.machine.shell("cat /home/deploy/site/node2/current/VERSION"), "release 1 on node2");
    let cached = cache();
    assert!(
        cached.contains("agent-") && cached.contains("package-") && !cached.contains("part-"),
        "{cached}"
    );

    let second = converge();
    assert_eq!(second.stdout.matches("ok=11   changed=0 ").count(), 2, "{second}");
    assert_eq!(fleet.machine.connections(), 4);
    assert_eq!(cache(), cached, "a warm contact uploads nothing");
    fleet.machine.wait_for_agents_to_exit();
}

#[test]
fn a_large_file_goes_both_ways_in_little_memory() {
    let fleet = Fleet::new();
    let mut block = vec![0; 1_000_003];
    fastrand::Rng::with_seed(1).fill(&mut block);
    let content = block.repeat(80);
    fleet.project.write("large", &content);
    expect(&fleet.play("large.yml", json!({"ansible_become": true})), 0, "failed=0");
    assert!(std::fs::read(fleet.project.path().join("returned")).unwrap() == content);
}
