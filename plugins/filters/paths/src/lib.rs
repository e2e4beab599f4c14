//! Filters for paths, and tests of the controller's files that they name.

mod files;
mod names;
mod windows;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "basename" => names::basename(p),
        "commonpath" => names::common(paths),
        "dirname" => names::dirname(p),
        "expanduser" => files::expand_user(path),
        "expandvars" => files::expand_variables(path),
        "fileglob" => files::matching(pathname),
        "normpath" => names::normalise(path),
        "path_join" => names::path_join(paths),
        "realpath" => files::real_path(filename),
        "relpath" => files::relative(path, start = None),
        "splitext" => names::split_extension(p),
        "win_basename" => windows::basename(p),
        "win_dirname" => windows::dirname(p),
        "win_splitdrive" => windows::split_drive(p),
    },
    tests: {
        "abs" => names::is_absolute(s),
        "directory" => files::is_directory(s),
        "exists" => files::exists(path),
        "file" => files::is_file(path),
        "link" => files::is_link(path),
        "link_exists" => files::link_exists(path),
        "mount" => files::is_mount(path),
        "same_file" => files::is_same(f1, f2),
        "vaulted_file" => files::is_vault(value),
    },
}
