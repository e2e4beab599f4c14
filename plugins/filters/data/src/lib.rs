//! Filters and tests for lists, dictionaries, truth and task results.

mod combine;
mod dictionaries;
mod extract;
mod integer_set;
mod lists;
mod results;
mod sets;
mod truth;
mod tuples;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "bool" => truth::to_bool(value),
        "combinations" => tuples::combinations(iterable, r),
        "combine" => combine::combine(*terms, recursive = false, list_merge = "replace", **others),
        "dict2items" => dictionaries::dict2items(mydict, key_name = "key", value_name = "value"),
        "difference" => sets::difference(a, b),
        "extract" => extract::extract(item, container, morekeys = None),
        "flatten" => lists::flatten(mylist, levels = None, skip_nulls = true),
        "intersect" => sets::intersect(a, b),
        "items2dict" => dictionaries::items2dict(mylist, key_name = "key", value_name = "value"),
        "mandatory" => truth::mandatory(a, msg = None),
        "permutations" => tuples::permutations(iterable, r = None),
        "product" => tuples::product(*iterables, repeat = 1),
        "rekey_on_member" => dictionaries::rekey_on_member(data, key, duplicates = "error"),
        "subelements" => dictionaries::subelements(obj, subelements, skip_missing = false),
        "symmetric_difference" => sets::symmetric_difference(a, b),
        "ternary" => truth::ternary(value, true_val, false_val, none_val = None),
        "union" => sets::union(a, b),
        "unique" => lists::unique(a, case_sensitive = None, attribute = None),
        "zip" => tuples::zip(*iterables, strict = false),
        "zip_longest" => tuples::zip_longest(*iterables, fillvalue = None),
    },
    tests: {
        "all" => truth::all(iterable),
        "any" => truth::any(iterable),
        "changed" => results::changed(result),
        "contains" => lists::contains(seq, value),
        "failed" => results::failed(result),
        "falsy" => truth::falsy(value, convert_bool = false),
        "finished" => results::finished(result),
        "nan" => truth::nan(x),
        "reachable" => results::reachable(result),
        "skipped" => results::skipped(result),
        "started" => results::started(result),
        "subset" => sets::subset(a, b),
        "success" => results::success(result),
        "superset" => sets::superset(a, b),
        "timedout" => results::timedout(result),
        "truthy" => truth::truthy(value, convert_bool = false),
        "unreachable" => results::unreachable(result),
    },
}
