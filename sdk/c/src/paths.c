// Looking at and changing what a path names.

#include "internal.h"

_Static_assert(DROVER_SOCKET == DROVER_PLUGIN_FS_FILE_KIND_SOCKET, "the kinds follow the contract's");

/// Calls a function of `fs`, if it may be called, and records its error under `path`.
#define CALL(action, path, function, ...)                                     \
    do {                                                                      \
        wire_os_error error;                                                  \
        if (READY(path) && !drover_plugin_fs_##function(__VA_ARGS__, &error)) \
            drover__take_os_error(error, action, path);                       \
    } while (0)

drover_metadata drover__metadata(const drover_plugin_fs_metadata_t *found) {
    return (drover_metadata){
        .kind = found->kind,
        .mode = found->mode,
        .uid = found->uid,
        .gid = found->gid,
        .size = found->size,
        .inode = found->inode,
        .device = found->device,
        .special_device = found->special_device,
        .link_count = found->link_count,
        .blocks = found->blocks,
        .block_size = found->block_size,
        .accessed = {found->accessed.seconds, found->accessed.nanoseconds},
        .modified = {found->modified.seconds, found->modified.nanoseconds},
        .status_changed = {found->status_changed.seconds, found->status_changed.nanoseconds},
    };
}

drover_metadata drover_stat(const char *path, drover_links links) {
    drover_plugin_fs_metadata_t found = {0};
    CALL("look at", path, stat, STRING(path), links, &found);
    return drover__metadata(&found);
}

bool drover_can_access(const char *path, unsigned access) {
    if (access >= DROVER_ACCESS_EXECUTE * 2)
        drover__bad_value("drover_can_access takes only the flags DROVER_ACCESS_*");
    return READY(path) && drover_plugin_fs_can_access(STRING(path), access);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const drover_directory_entry *)left)->name,
                  ((const drover_directory_entry *)right)->name);
}

drover_directory drover_list_directory(const char *path) {
    drover_plugin_fs_list_entry_t found = {0};
    CALL("list", path, list_directory, STRING(path), &found);
    drover_directory_entry *entries = drover_allocate(found.len * sizeof *entries);
    for (size_t index = 0; index < found.len; index++)
        entries[index] =
            (drover_directory_entry){drover__take_string(found.ptr[index].name), found.ptr[index].kind};
    FREE_LIST(found);
    qsort(entries, found.len, sizeof *entries, by_name);
    return (drover_directory){entries, found.len};
}

const char *drover_read_link(const char *path) {
    plugin_string_t text = {0};
    CALL("read the link", path, read_link, STRING(path), &text);
    return drover__take_string(text);
}

const char *drover_real_path(const char *path) {
    plugin_string_t real = {0};
    CALL("resolve", path, real_path, STRING(path), &real);
    return drover__take_string(real);
}

drover_usage drover_file_system_usage(const char *path) {
    drover_plugin_fs_usage_t usage = {0};
    CALL("look at the file system of", path, file_system_usage, STRING(path), &usage);
    return (drover_usage){usage.block_size, usage.blocks, usage.available_blocks, usage.inodes,
                          usage.available_inodes};
}

uint32_t drover_inode_flags(const char *path) {
    uint32_t flags = 0;
    CALL("read the flags of", path, inode_flags, STRING(path), &flags);
    return flags;
}

drover_strings drover_list_extended_attributes(const char *path, drover_links links) {
    plugin_list_string_t names = {0};
    CALL("list the attributes of", path, list_extended_attributes, STRING(path), links, &names);
    return drover__take_strings(names.ptr, names.len);
}

drover_span drover_get_extended_attribute(const char *path, const char *name, drover_links links) {
    plugin_string_t attribute = drover__lend(name);
    plugin_list_u8_t content = {0};
    CALL("read an attribute of", path, get_extended_attribute, STRING(path), &attribute, links, &content);
    return drover__take_span(content.ptr, content.len);
}

void drover_create_directory(const char *path, uint32_t mode) {
    CALL("create", path, create_directory, STRING(path), mode);
}

void drover_remove_directory(const char *path) {
    CALL("remove", path, remove_directory, STRING(path));
}

void drover_remove_file(const char *path) {
    CALL("remove", path, remove_file, STRING(path));
}

void drover_rename(const char *old_path, const char *new_path) {
    if (READY(old_path))
        CALL(JOIN("rename ", old_path, " to"), new_path, rename, STRING(old_path), STRING(new_path));
}

void drover_create_symlink(const char *text, const char *path) {
    if (READY(text))
        CALL("create the link", path, create_symlink, STRING(text), STRING(path));
}

void drover_create_hard_link(const char *existing, const char *path) {
    if (READY(existing))
        CALL(JOIN("link ", existing, " as"), path, create_hard_link, STRING(existing), STRING(path));
}

void drover_set_mode(const char *path, uint32_t mode) {
    CALL("set the mode of", path, set_mode, STRING(path), mode);
}

void drover_set_owner(const char *path, uint32_t uid, uint32_t gid, drover_links links) {
    uint32_t *owner = uid == DROVER_SAME_ID ? NULL : &uid;
    uint32_t *group = gid == DROVER_SAME_ID ? NULL : &gid;
    CALL("set the owner of", path, set_owner, STRING(path), owner, group, links);
}

#define INSTANT(time) ((time) ? &(drover_plugin_clock_instant_t){(time)->seconds, (time)->nanoseconds} : NULL)

void drover_set_times(const char *path, const drover_instant *accessed, const drover_instant *modified,
                      drover_links links) {
    CALL("set the times of", path, set_times, STRING(path), INSTANT(accessed), INSTANT(modified), links);
}

void drover_set_inode_flags(const char *path, uint32_t flags) {
    CALL("set the flags of", path, set_inode_flags, STRING(path), flags);
}

void drover_set_extended_attribute(const char *path, const char *name, drover_span content,
                                   drover_links links) {
    plugin_string_t attribute = drover__lend(name);
    CALL("set an attribute of", path, set_extended_attribute, STRING(path), &attribute, BYTES(content),
         links);
}

const char *drover_scratch_directory(void) {
    plugin_string_t path = {0};
    CALL("make", "a scratch directory", scratch_directory, &path);
    return drover__take_string(path);
}

const char *drover_temporary_path(const char *beside) {
    plugin_string_t path = {0};
    CALL("name a temporary file beside", beside, temporary_path, STRING(beside), &path);
    return drover__take_string(path);
}

const char *drover_backup_path(const char *path) {
    plugin_string_t backup = {0};
    CALL("name a backup of", path, backup_path, STRING(path), &backup);
    return drover__take_string(backup);
}
