// The contents of files.

#include "internal.h"

#define FILE_HANDLE(handle) ((drover_plugin_fs_borrow_file_t){handle})

_Static_assert(DROVER_OPEN_TRUNCATE == DROVER_PLUGIN_FS_OPEN_FLAGS_TRUNCATE,
               "the flags follow the contract's");

static bool read_file(int32_t handle, uint32_t limit, plugin_list_u8_t *bytes, wire_os_error *error) {
    return drover_plugin_fs_method_file_read(FILE_HANDLE(handle), limit, bytes, error);
}

static bool write_file(int32_t handle, plugin_list_u8_t *bytes, wire_os_error *error) {
    return drover_plugin_fs_method_file_write(FILE_HANDLE(handle), bytes, error);
}

static void close_file(int32_t handle) {
    drover_plugin_fs_file_drop_own((drover_plugin_fs_own_file_t){handle});
}

static const stream_kind FILE_KIND = {"file", read_file, write_file, close_file};

drover_stream *drover_open(const char *path, unsigned flags, uint32_t mode) {
    if (flags >= DROVER_OPEN_TRUNCATE * 2)
        drover__bad_value("drover_open takes only the flags DROVER_OPEN_*");
    if (!READY(path))
        return drover__closed_stream();
    drover_plugin_fs_own_file_t file;
    wire_os_error error;
    if (drover_plugin_fs_open(STRING(path), flags, mode, &file, &error))
        return drover__new_stream(&FILE_KIND, file.__handle, path);
    drover__take_os_error(error, "open", path);
    return drover__closed_stream();
}

drover_stream *drover_open_attachment(const char *name) {
    if (!READY(name))
        return drover__closed_stream();
    drover_plugin_fs_own_file_t file;
    wire_os_error error;
    if (drover_plugin_attachments_open(STRING(name), &file, &error))
        return drover__new_stream(&FILE_KIND, file.__handle, name);
    drover__take_os_error(error, "open the attachment", name);
    return drover__closed_stream();
}

drover_span drover_read_file(const char *path) {
    drover_stream *file = drover_open(path, DROVER_OPEN_READ, 0);
    drover_span contents = drover_read_to_end(file);
    drover_close(file);
    return contents;
}

void drover_write_file(const char *path, drover_span contents, uint32_t mode) {
    drover_stream *file =
        drover_open(path, DROVER_OPEN_WRITE | DROVER_OPEN_CREATE | DROVER_OPEN_TRUNCATE, mode);
    drover_write(file, contents);
    drover_close(file);
}

void drover_replace_file(const char *path, drover_span contents, uint32_t mode) {
    wire_os_error error;
    if (READY(path) && !drover_plugin_fs_replace(STRING(path), BYTES(contents), mode, &error))
        drover__take_os_error(error, "replace", path);
}

/// Calls a method of the file, if it may be called, and records its error.
#define CALL(action, method, ...)                                                                     \
    do {                                                                                              \
        wire_os_error error;                                                                          \
        if (drover__stream_ready(file, &FILE_KIND) &&                                                 \
            !drover_plugin_fs_method_file_##method(FILE_HANDLE(file->handle), ##__VA_ARGS__, &error)) \
            drover__take_os_error(error, action, file->name);                                         \
    } while (0)

void drover_file_seek(drover_stream *file, uint64_t offset) {
    CALL("seek in", seek, offset);
}

drover_metadata drover_file_metadata(drover_stream *file) {
    drover_plugin_fs_metadata_t found = {0};
    CALL("look at", metadata, &found);
    return drover__metadata(&found);
}

void drover_file_set_mode(drover_stream *file, uint32_t mode) {
    CALL("set the mode of", set_mode, mode);
}

void drover_file_set_owner(drover_stream *file, uint32_t uid, uint32_t gid) {
    CALL("set the owner of", set_owner, uid == DROVER_SAME_ID ? NULL : &uid,
         gid == DROVER_SAME_ID ? NULL : &gid);
}

void drover_file_sync(drover_stream *file) {
    CALL("sync", sync);
}
