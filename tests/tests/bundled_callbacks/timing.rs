use drover_tests::{Run, expect};

use crate::{assert_same, masked, project, run};

const PLAY: &str = "one,two
  serial: 1
  tasks:
    - {name: first, ping: , changed_when: true, notify: tell}
    - {name: second, ping: }
  handlers:
    - {name: tell, ping: }";

const PROFILE: &str = "callbacks_enabled = profile_tasks";

/// The summary's names and seconds.
fn summary(run: &Run) -> Vec<(&str, f64)> {
    let rows = run.stdout.lines().skip_while(|line| !line.starts_with("===")).skip(1);
    let words = rows.map(|row| Vec::from_iter(row.split(' ')));
    words.map(|words| (words[0], words[2].trim_end_matches('s').parse().unwrap())).collect()
}

#[test]
fn times_follow_the_banners_and_the_recap() {
    let settings = "callbacks_enabled = ansible.posix.profile_tasks, ansible.posix.timer, timer
[callback_profile_tasks]
datetime_format = in %Y";
    let run = run(&project(settings, "one\n  tasks: [{name: only, ping: }]"), &[], &[]);
    let expected = "
PLAY [one] *********************************************************************

TASK [only] ********************************************************************
in 0000 (0:00:00.000)       0:00:00.000 *************************************** 
ok: [one]

PLAY RECAP *********************************************************************
one                        : ok=0    changed=0    unreachable=0    failed=0    skipped=0    rescued=0    ignored=0   


TASKS RECAP ********************************************************************
in 0000 (0:00:00.000)       0:00:00.000 *************************************** 
=============================================================================== 
only SECONDS

PLAYBOOK RECAP *****************************************************************
Playbook run took 0 days, 0 hours, 0 minutes, 0 seconds

";
    let text = masked(&run.stdout, r"(?m)(?=.{74}$)-+ \d+\.\d\ds$", "SECONDS");
    assert_same(expected, &masked(&masked(&text, r"\d+ seconds", "0 seconds"), r"\d", "0"));
}

#[test]
fn the_time_is_local_and_in_the_chosen_format() {
    let project = project(PROFILE, PLAY);
    let count = |environment, pattern| {
        masked(&run(&project, environment, &[]).stdout, pattern, "\0").matches('\0').count()
    };
    assert_eq!(
        count(&[("TZ", "IST-5:30")], r"(?m)^[A-Za-z]+day \d\d [A-Za-z]+ \d{4}  \d\d:\d\d:\d\d \+0530 \("),
        7
    );
    let iso = [("PROFILE_TASKS_DATETIME_FORMAT", "iso8601")];
    assert_eq!(count(&iso, r"(?m)^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6} \("), 7);
}

#[test]
fn the_summary_is_sorted_and_cut() {
    let settings = format!("{PROFILE}\n[callback_profile_tasks]\nsort_order = none\ntask_output_limit = 2");
    let project = project(&settings, PLAY);
    let names = |run: &Run| Vec::from_iter(summary(run).iter().map(|(name, _)| *name)).join(" ");
    let all = ("PROFILE_TASKS_TASK_OUTPUT_LIMIT", "all");
    assert_eq!(names(&run(&project, &[], &[])), "first second");
    assert_eq!(names(&run(&project, &[all], &[])), "first second tell");
    for (order, sign) in [("ascending", 1.0), ("descending", -1.0)] {
        let run = run(&project, &[all, ("PROFILE_TASKS_SORT_ORDER", order)], &[]);
        let rows = summary(&run);
        assert!(rows.len() == 3 && rows.is_sorted_by_key(|(_, seconds)| sign * seconds), "{run}");
    }
}

#[test]
fn the_summary_has_twenty_rows_and_their_paths_at_vv() {
    let project = project(PROFILE, &format!("one\n  tasks: [{}]", "debug: , ".repeat(21)));
    let run = run(&project, &[], &["-vv"]);
    assert_eq!(
        run.stdout.lines().filter(|line| line.starts_with("<case>/site.yml:3 -")).count(),
        20,
        "{run}"
    );
}

#[test]
fn summary_only_shows_one_time() {
    let project = project(&format!("{PROFILE}\n[callback_profile_tasks]\nsummary_only = yes"), PLAY);
    let count = |environment| run(&project, environment, &[]).stdout.matches(")       0:").count();
    assert_eq!((count(&[]), count(&[("PROFILE_TASKS_SUMMARY_ONLY", "no")])), (1, 7));
}

#[test]
fn a_bad_option_is_named_and_the_run_goes_on() {
    let project = project(PROFILE, PLAY);
    for (variable, value, complaint) in [
        ("PROFILE_TASKS_TASK_OUTPUT_LIMIT", "few", "output_limit must be a number or 'all', not \"few\""),
        ("PROFILE_TASKS_DATETIME_FORMAT", "%!", "datetime_format can't be \"%!\""),
        ("PROFILE_TASKS_SORT_ORDER", "random", "sort_order"),
    ] {
        let run = run(&project, &[(variable, value)], &[]);
        expect(&run, 0, "PLAY RECAP");
        assert!(run.stderr.contains(complaint) && !run.stdout.contains("TASKS RECAP"), "{run}");
    }
}
