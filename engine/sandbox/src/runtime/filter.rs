//! Filters and tests, which are called so often that their instances are kept.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use drover_plugin::{Instances, Kind, Package, Permit, Plugin};
use drover_value::{Fault, Map, Result, Value};
use parking_lot::Mutex;

use super::{Runtime, returned_value};
use crate::exports::Filter;
use crate::host::Host;
use crate::instance::Instance;
use crate::world::World;

/// An instance between calls. It is taken off its shelf for each, so a nested call makes another.
struct Kept {
    package: Arc<Package>,
    instance: Instance<Filter>,
}

/// An instance's memory never shrinks, so one that a large value has swollen is not kept.
const MOST_KEPT_BYTES: usize = 64 << 20;

type Shelf = Vec<Box<dyn Any + Send>>;

thread_local! {
    static BUNDLED: ThreadShelf = const { ThreadShelf(RefCell::new(Vec::new())) };
}

/// What the threads that have ended left behind.
static SPARE: Mutex<Shelf> = Mutex::new(Vec::new());

struct ThreadShelf(RefCell<Shelf>);

impl Drop for ThreadShelf {
    fn drop(&mut self) {
        SPARE.lock().append(self.0.get_mut());
    }
}

pub fn call(
    runtime: &Runtime,
    plugin: &Plugin,
    arguments: Vec<Value>,
    keywords: Map,
    instances: &Instances,
    permit: Permit,
) -> Result<Value, Fault> {
    let package = &plugin.package;
    let kept = on_shelf(package, instances, |shelf| take(shelf, package));
    let mut instance = match kept.or_else(|| take(&mut SPARE.lock(), package)) {
        Some(mut instance) => {
            instance.host().begin_call(permit);
            instance
        }
        None => runtime.instantiate(plugin, Host::new(World::Filter, permit))?,
    };
    let arguments = instance.host().encode(&arguments.into())?;
    let keywords = instance.host().encode(&keywords.into())?;
    let call = (plugin.name().to_owned(), arguments, keywords);
    let (mut instance, result) = instance.call(plugin, |filter, store| {
        let result = if plugin.kind == Kind::Test {
            let (returned,) = filter.test.call(&mut *store, call)?;
            returned.map(Value::Bool).map_err(|failure| store.data().diagnose(failure).into())
        } else {
            let (returned,) = filter.apply.call(&mut *store, call)?;
            returned_value(plugin, store.data(), returned)
        };
        Ok((result,))
    })?;
    if instance.host().meter.memory <= MOST_KEPT_BYTES {
        instance.host().end_call();
        on_shelf(package, instances, |shelf| {
            shelf.push(Box::new(Kept { package: package.clone(), instance }))
        });
    }
    result
}

/// Only a bundled filter is trusted not to carry one host's values to another.
fn on_shelf<T>(package: &Package, instances: &Instances, act: impl FnOnce(&mut Shelf) -> T) -> T {
    if package.bundled {
        BUNDLED.with(|shelf| act(&mut shelf.0.borrow_mut()))
    } else {
        act(&mut instances.0.lock())
    }
}

fn take(shelf: &mut Shelf, package: &Arc<Package>) -> Option<Instance<Filter>> {
    let is_wanted = |kept: &Kept| Arc::ptr_eq(&kept.package, package);
    let position = shelf.iter().rposition(|kept| kept.downcast_ref().is_some_and(is_wanted))?;
    Some(shelf.remove(position).downcast::<Kept>().ok()?.instance)
}
