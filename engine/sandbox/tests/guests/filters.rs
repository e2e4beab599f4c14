use std::sync::Arc;

use drover_plugin::{Instances, Kind, Plugin, Sandbox};
use drover_value::{Diagnostic, Fault, LazyMap, Map, Origin, Value};

use crate::engine::{RUNTIME, Transcript, apply, brief, bundled_filter, plugin};

fn filter(name: &str, arguments: Vec<Value>) -> Result<Value, Fault> {
    apply(&plugin(Kind::Filter, name), arguments, &Instances::default())
}

fn count(counter: &Plugin, instances: &Instances) -> Value {
    apply(counter, vec![Value::Null], instances).unwrap()
}

/// A mapping whose every entry is what a function gives.
struct Computed<F>(F);

impl<F: Fn(&Value) -> Value + Send + Sync + 'static> LazyMap for Computed<F> {
    fn type_name(&self) -> &'static str {
        "Computed"
    }

    fn keys(&self) -> Vec<Value> {
        vec![]
    }

    fn get(&self, key: &Value) -> Option<Value> {
        Some(self.0(key))
    }

    fn contains(&self, _: &Value) -> bool {
        true
    }
}

fn computed(entry: impl Fn(&Value) -> Value + Send + Sync + 'static) -> Value {
    Value::Lazy(Arc::new(Computed(entry)))
}

#[test]
fn values_cross_both_ways_and_tests_answer() {
    let value: Value = Map::new().with(1, vec![Value::Null, 2.5.into()]).with("big", i128::MIN).into();
    assert_eq!(filter("echo", vec![value.clone()]).unwrap(), value);
    let shouting =
        |text: &str| apply(&plugin(Kind::Test, "shouting"), vec![text.into()], &Instances::default());
    assert_eq!([shouting("HI").unwrap(), shouting("hi").unwrap()], [true.into(), false.into()]);
}

#[test]
fn trust_comes_back_only_within_the_call_that_sent_it() {
    let (echo, instances) = (plugin(Kind::Filter, "echo"), Instances::default());
    let trusted = Value::from("name").trusted(&Origin::labelled("test"));
    assert!(apply(&echo, vec![trusted], &instances).unwrap().origin().is_some());
    assert!(apply(&echo, vec!["name".into()], &instances).unwrap().origin().is_none());
}

#[test]
fn a_third_partys_instance_lasts_for_one_task() {
    let (counter, task, other_task) =
        (plugin(Kind::Filter, "count_calls"), Instances::default(), Instances::default());
    assert_eq!(
        [&task, &task, &other_task].map(|instances| count(&counter, instances)),
        [1, 2, 1].map(Value::from)
    );
}

#[test]
fn a_bundled_instance_lasts_for_its_thread() {
    let count_twice = || [(); 2].map(|()| count(&bundled_filter("count_calls"), &Instances::default()));
    for _ in 0..2 {
        assert_eq!(std::thread::spawn(count_twice).join().unwrap(), [1, 2].map(Value::from));
    }
}

#[test]
fn a_swollen_instance_is_not_kept() {
    let instances = Instances::default();
    apply(&plugin(Kind::Filter, "count_calls"), vec![Value::Bytes(vec![0; 65 << 20].into())], &instances)
        .unwrap();
    assert!(instances.0.lock().is_empty());
}

#[test]
fn a_kept_instance_holds_nothing_of_its_last_call() {
    let (log, mapping) = (Transcript::new(), Arc::new(Computed(Value::clone)));
    let arguments = vec![Value::Lazy(mapping.clone()), "key".into()];
    RUNTIME
        .filter(&bundled_filter("entry"), arguments, Map::new(), &Instances::default(), log.permit())
        .unwrap();
    assert_eq!((Arc::strong_count(&log), Arc::strong_count(&mapping)), (1, 1));
}

#[test]
fn an_instance_outlives_a_failure_but_not_a_trap() {
    let (counter, instances) = (plugin(Kind::Filter, "count_calls"), Instances::default());
    let misbehave =
        |how: &str| apply(&plugin(Kind::Filter, "misbehave"), vec![how.into()], &instances).unwrap_err();
    count(&counter, &instances);
    assert_eq!(misbehave("fly").cause.to_string(), "can't fly\nhint: ask for something else");
    assert_eq!(count(&counter, &instances), 2.into());
    misbehave("panic");
    assert_eq!(count(&counter, &instances), 1.into());
}

#[test]
fn misbehaviour_is_an_error_that_names_the_plugin_and_the_cause() {
    let cases = [
        ("panic", "crashed: panicked at", "on purpose"),
        ("abort", "crashed: wasm `unreachable` instruction executed", ""),
        ("recurse", "crashed: call stack exhausted", ""),
        ("hog", "was stopped: its memory is over the limit of 2048 MiB", ""),
        ("vars", "was denied: filters and tests may not use the 'vars' interface", ""),
        ("scratch", "was denied: filters and tests may not change files", ""),
    ];
    for (how, start, end) in cases {
        let message = brief(&filter("misbehave", vec![how.into()]).unwrap_err().cause.message);
        assert!(
            message.starts_with(&format!("the filter 'misbehave' {start}")) && message.ends_with(end),
            "{message}"
        );
    }
}

#[test]
fn an_undefined_entry_comes_back_with_its_origin() {
    let missing =
        computed(|_| Value::undefined(Diagnostic::new("'x' is undefined").at(&Origin::labelled("vars"))));
    let fault = filter("entry", vec![missing, "key".into()]).unwrap_err();
    assert!(fault.is_undefined());
    assert_eq!(fault.cause.to_string(), "'x' is undefined\nOrigin: <vars>");
}

#[test]
fn a_nested_call_takes_a_second_instance() {
    let instances = Arc::new(Instances::default());
    count(&plugin(Kind::Filter, "count_calls"), &instances);
    let inner = instances.clone();
    let counting = computed(move |_| count(&plugin(Kind::Filter, "count_calls"), &inner));
    assert_eq!(
        apply(&plugin(Kind::Filter, "entry"), vec![counting, "key".into()], &instances).unwrap(),
        1.into()
    );
    assert_eq!(instances.0.lock().len(), 2);
}

#[test]
fn endless_nesting_is_an_error() {
    fn descend() -> Result<Value, Fault> {
        filter("entry", vec![computed(|_| descend().unwrap_or_else(Value::from)), "key".into()])
    }
    let run = || (descend().unwrap_err(), filter("echo", vec![1.into()]).unwrap());
    let (fault, afterwards) =
        std::thread::Builder::new().stack_size(32 << 20).spawn(run).unwrap().join().unwrap();
    assert_eq!(
        brief(&fault.cause.message),
        "the filter 'entry' can't run: plugin calls nest more than 32 deep"
    );
    assert_eq!(afterwards, 1.into());
}
