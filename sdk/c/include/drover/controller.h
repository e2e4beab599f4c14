// What lookups and controller halves can reach: variables, the project, and for the latter the target.
#pragma once

#include "values.h"

/// One of the task's variables, templated. NULL where there is none.
drover_value *drover_variable(const char *name);
/// Those that are granted.
drover_strings drover_variable_names(void);

typedef enum { DROVER_LF, DROVER_CR, DROVER_CRLF } drover_newline;

typedef struct {
    const char *start, *end;
} drover_delimiters;

/// All zero gives the defaults of the `template` module.
typedef struct {
    /// A map to lay over the task's variables.
    const drover_value *variables;
    bool no_trim_blocks;
    bool lstrip_blocks;
    drover_newline newline;
    drover_delimiters block, variable, comment;
} drover_render_options;

/// The folder of the task's playbook.
const char *drover_project_directory(void);
/// The task's action as it is written. NULL outside a task.
const char *drover_task_action(void);
/// Searches as Ansible does, under a folder such as `files`. It fails with `DROVER_NOT_FOUND`.
const char *drover_project_find(const char *folder, const char *name);
drover_span drover_project_read(const char *path);
/// `options` may be NULL.
drover_value *drover_project_render(const char *path, const drover_render_options *options);
drover_strings drover_match_hosts(const char *pattern);
/// A setting's `value` and `origin`, or null if there is no such setting. It needs `ini` for that name.
drover_value *drover_setting(const char *name);

typedef struct {
    const char *name;
    /// A file on the controller, which is streamed. Where it is NULL, `bytes` are sent.
    const char *path;
    drover_span bytes;
} drover_attachment;

/// Runs a module's target half, and returns its result, failed or not. `attachments` may be NULL.
drover_value *drover_target_run(const char *module, const drover_value *arguments,
                                const drover_attachment *attachments, size_t attachment_count);
/// Streams a file from the target to the controller.
void drover_target_receive(const char *source, const char *destination);
void drover_target_reconnect(void);
