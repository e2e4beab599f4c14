#include "internal.h"

typedef drover_plugin_system_account_t account;

drover_kernel drover_get_kernel(void) {
    drover_plugin_system_kernel_t kernel = {0};
    if (!drover_failed())
        drover_plugin_system_get_kernel(&kernel);
    return (drover_kernel){
        .system = drover__take_string(kernel.system),
        .node_name = drover__take_string(kernel.node_name),
        .release = drover__take_string(kernel.release),
        .version = drover__take_string(kernel.version),
        .machine = drover__take_string(kernel.machine),
    };
}

drover_identity drover_get_identity(void) {
    // Zeros would say that it is root.
    drover_plugin_system_identity_t found = {
        DROVER_SAME_ID, DROVER_SAME_ID, DROVER_SAME_ID, DROVER_SAME_ID, {0}, 0777};
    if (!drover_failed())
        drover_plugin_system_get_identity(&found);
    drover_span groups = drover__take_span((uint8_t *)found.groups.ptr, found.groups.len * sizeof(uint32_t));
    return (drover_identity){
        .uid = found.uid,
        .effective_uid = found.effective_uid,
        .gid = found.gid,
        .effective_gid = found.effective_gid,
        .umask = found.umask,
        .groups = (const uint32_t *)groups.data,
        .group_count = found.groups.len,
    };
}

static account by_name(const char *name) {
    return (account){DROVER_PLUGIN_SYSTEM_ACCOUNT_NAME, {.name = drover__lend(name)}};
}

static account by_id(uint32_t id) {
    return (account){DROVER_PLUGIN_SYSTEM_ACCOUNT_ID, {.id = id}};
}

static const drover_user *find_user(account wanted, const char *title) {
    drover_plugin_system_option_user_t found = {0};
    wire_os_error error;
    if (!drover_failed() && !drover_plugin_system_find_user(&wanted, &found, &error))
        drover__take_os_error(error, "look up the user", title);
    if (!found.is_some)
        return NULL;
    drover_user *user = drover_allocate(sizeof *user);
    user->name = drover__take_string(found.val.name);
    user->gecos = drover__take_string(found.val.gecos);
    user->home = drover__take_string(found.val.home);
    user->shell = drover__take_string(found.val.shell);
    user->uid = found.val.uid;
    user->gid = found.val.gid;
    return user;
}

static const drover_group *find_group(account wanted, const char *title) {
    drover_plugin_system_option_group_t found = {0};
    wire_os_error error;
    if (!drover_failed() && !drover_plugin_system_find_group(&wanted, &found, &error))
        drover__take_os_error(error, "look up the group", title);
    if (!found.is_some)
        return NULL;
    drover_group *group = drover_allocate(sizeof *group);
    group->name = drover__take_string(found.val.name);
    group->gid = found.val.gid;
    group->members = drover__take_strings(found.val.members.ptr, found.val.members.len);
    return group;
}

const drover_user *drover_find_user(const char *name) {
    return find_user(by_name(name), name);
}

const drover_user *drover_find_user_by_id(uint32_t uid) {
    return find_user(by_id(uid), drover__decimal(uid));
}

const drover_group *drover_find_group(const char *name) {
    return find_group(by_name(name), name);
}

const drover_group *drover_find_group_by_id(uint32_t gid) {
    return find_group(by_id(gid), drover__decimal(gid));
}
