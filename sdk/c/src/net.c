// TCP and HTTP.

#include "internal.h"
#include <strings.h>

#define CONNECTION(handle) ((drover_plugin_net_borrow_connection_t){handle})

enum { DEFAULT_TIMEOUT_MILLISECONDS = 30000 };

static bool read_connection(int32_t handle, uint32_t limit, plugin_list_u8_t *bytes, wire_os_error *error) {
    return drover_plugin_net_method_connection_read(CONNECTION(handle), limit, bytes, error);
}

static bool write_connection(int32_t handle, plugin_list_u8_t *bytes, wire_os_error *error) {
    return drover_plugin_net_method_connection_write(CONNECTION(handle), bytes, error);
}

static void close_connection(int32_t handle) {
    drover_plugin_net_connection_drop_own((drover_plugin_net_own_connection_t){handle});
}

static const stream_kind CONNECTION_KIND = {"connection", read_connection, write_connection,
                                            close_connection};

drover_stream *drover_connect(const char *host, uint16_t port, uint32_t timeout_milliseconds) {
    if (!READY(host))
        return drover__closed_stream();
    const char *address = JOIN(host, ":", drover__decimal(port));
    drover_plugin_net_own_connection_t connection;
    wire_os_error error;
    if (drover_plugin_net_connect(STRING(host), port, timeout_milliseconds, &connection, &error))
        return drover__new_stream(&CONNECTION_KIND, connection.__handle, address);
    drover__take_os_error(error, "connect to", address);
    return drover__closed_stream();
}

void drover_connection_finish(drover_stream *connection) {
    wire_os_error error;
    if (drover__stream_ready(connection, &CONNECTION_KIND) &&
        !drover_plugin_net_method_connection_finish(CONNECTION(connection->handle), &error))
        drover__take_os_error(error, "finish writing to", connection->name);
}

static drover_plugin_http_request_t prepare(drover_request request) {
    plugin_tuple2_string_string_t *headers = drover_allocate(request.headers.count * sizeof *headers);
    for (size_t index = 0; index < request.headers.count; index++) {
        headers[index].f0 = drover__lend(request.headers.items[index].name);
        headers[index].f1 = drover__lend(request.headers.items[index].value);
    }
    uint32_t timeout = request.timeout_milliseconds;
    return (drover_plugin_http_request_t){
        .method = drover__lend(request.method ? request.method : "GET"),
        .url = drover__lend(request.url),
        .headers = {headers, request.headers.count},
        .body = *BYTES(request.body),
        .timeout_milliseconds = timeout ? timeout : DEFAULT_TIMEOUT_MILLISECONDS,
    };
}

/// The host and port alone, since the rest of a webhook's URL is often a secret.
static const char *server_of(const char *url) {
    const char *scheme_end = strstr(url, "://");
    const char *start = scheme_end ? scheme_end + strlen("://") : url;
    const char *authority = drover__copy(start, strcspn(start, "/?#"));
    const char *user_end = strrchr(authority, '@');
    return user_end ? user_end + 1 : authority;
}

drover_response drover_http(drover_request request) {
    drover_plugin_http_request_t prepared = prepare(request);
    drover_plugin_http_response_t response = {0};
    wire_os_error error;
    if (!drover_failed() && !drover_plugin_http_send(&prepared, &response, &error))
        drover__take_os_error(error, "send a request to", server_of(request.url));
    drover_pair *headers = drover_allocate(response.headers.len * sizeof *headers);
    for (size_t index = 0; index < response.headers.len; index++) {
        headers[index].name = drover__take_string(response.headers.ptr[index].f0);
        headers[index].value = drover__take_string(response.headers.ptr[index].f1);
    }
    FREE_LIST(response.headers);
    drover_span body = drover__take_span(response.body.ptr, response.body.len);
    return (drover_response){response.status, {headers, response.headers.len}, body};
}

const char *drover_header(drover_response response, const char *name) {
    const char *wanted = drover_span_of(name).data;
    for (size_t index = 0; index < response.headers.count; index++)
        if (strcasecmp(response.headers.items[index].name, wanted) == 0)
            return response.headers.items[index].value;
    return NULL;
}
