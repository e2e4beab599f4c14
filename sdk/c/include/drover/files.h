// Files and TCP connections. Every `mode` is less the umask and is for a file that the call creates, except
// where a function sets it.
#pragma once

#include "host.h"

/// For an owner or a group that is to stay as it is.
#define DROVER_SAME_ID UINT32_MAX

typedef enum {
    DROVER_REGULAR_FILE,
    DROVER_DIRECTORY,
    DROVER_SYMLINK,
    DROVER_BLOCK_DEVICE,
    DROVER_CHARACTER_DEVICE,
    DROVER_FIFO,
    DROVER_SOCKET,
} drover_file_kind;

/// Whether a symbolic link at the end of a path stands for its target or for itself.
typedef enum { DROVER_FOLLOW, DROVER_NO_FOLLOW } drover_links;

enum { DROVER_ACCESS_READ = 1, DROVER_ACCESS_WRITE = 2, DROVER_ACCESS_EXECUTE = 4 };

enum {
    DROVER_OPEN_READ = 1,
    DROVER_OPEN_WRITE = 2,
    DROVER_OPEN_APPEND = 4,
    DROVER_OPEN_CREATE = 8,
    DROVER_OPEN_EXCLUSIVE = 16,
    DROVER_OPEN_TRUNCATE = 32,
};

typedef struct {
    drover_file_kind kind;
    uint32_t mode, uid, gid;
    uint64_t size, inode, device, special_device, link_count, blocks, block_size;
    drover_instant accessed, modified, status_changed;
} drover_metadata;

typedef struct {
    const char *name;
    drover_file_kind kind;
} drover_directory_entry;

typedef struct {
    const drover_directory_entry *items;
    size_t count;
} drover_directory;

typedef struct {
    uint64_t block_size, blocks, available_blocks, inodes, available_inodes;
} drover_usage;

drover_span drover_read_file(const char *path);
/// Writes in place.
void drover_write_file(const char *path, drover_span contents, uint32_t mode);
/// Writes all at once or not at all, and keeps an old file's mode, owner and extended attributes.
void drover_replace_file(const char *path, drover_span contents, uint32_t mode);

drover_metadata drover_stat(const char *path, drover_links links);
bool drover_can_access(const char *path, unsigned access);
/// Sorted by name, and without `.` and `..`.
drover_directory drover_list_directory(const char *path);
const char *drover_read_link(const char *path);
const char *drover_real_path(const char *path);
drover_usage drover_file_system_usage(const char *path);
uint32_t drover_inode_flags(const char *path);
drover_strings drover_list_extended_attributes(const char *path, drover_links links);
drover_span drover_get_extended_attribute(const char *path, const char *name, drover_links links);

void drover_create_directory(const char *path, uint32_t mode);
void drover_remove_directory(const char *path);
void drover_remove_file(const char *path);
void drover_rename(const char *old_path, const char *new_path);
void drover_create_symlink(const char *text, const char *path);
void drover_create_hard_link(const char *existing, const char *path);
void drover_set_mode(const char *path, uint32_t mode);
void drover_set_owner(const char *path, uint32_t uid, uint32_t gid, drover_links links);
/// NULL leaves that time as it is.
void drover_set_times(const char *path, const drover_instant *accessed, const drover_instant *modified,
                      drover_links links);
void drover_set_inode_flags(const char *path, uint32_t flags);
void drover_set_extended_attribute(const char *path, const char *name, drover_span content,
                                   drover_links links);

/// A private directory that goes when the call ends.
const char *drover_scratch_directory(void);
/// A hidden name at which to prepare what will be renamed over `beside`.
const char *drover_temporary_path(const char *beside);
const char *drover_backup_path(const char *path);

/// An open file or connection. It closes when the call or event ends.
typedef struct drover_stream drover_stream;

drover_stream *drover_open(const char *path, unsigned flags, uint32_t mode);
/// For a module: reads a file that its controller half sent.
drover_stream *drover_open_attachment(const char *name);
/// The timeout is for each address that is tried, and then for each read and write.
drover_stream *drover_connect(const char *host, uint16_t port, uint32_t timeout_milliseconds);

/// Up to `limit` bytes, and perhaps fewer. None means the end, or an error.
drover_span drover_read(drover_stream *stream, uint32_t limit);
drover_span drover_read_to_end(drover_stream *stream);
/// Writes all of it.
void drover_write(drover_stream *stream, drover_span bytes);
/// Makes it last until `drover_close`, for a callback to use in later events.
void drover_keep_open(drover_stream *stream);
/// It works while an error is pending too.
void drover_close(drover_stream *stream);

/// From the start of the file.
void drover_file_seek(drover_stream *file, uint64_t offset);
drover_metadata drover_file_metadata(drover_stream *file);
void drover_file_set_mode(drover_stream *file, uint32_t mode);
void drover_file_set_owner(drover_stream *file, uint32_t uid, uint32_t gid);
void drover_file_sync(drover_stream *file);

/// Tells the other end that nothing more will be written.
void drover_connection_finish(drover_stream *connection);
