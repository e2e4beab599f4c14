// What open files and connections share.

#include "internal.h"

enum { CHUNK_SIZE = 1 << 20 };

static drover_stream *open_streams;

drover_stream *drover__new_stream(const stream_kind *kind, int32_t handle, const char *name) {
    drover_stream *stream = drover__allocate_lasting(sizeof *stream + strlen(name) + 1);
    *stream = (drover_stream){.kind = kind, .handle = handle, .next = open_streams};
    memcpy(stream->name, name, strlen(name) + 1);
    open_streams = stream;
    return stream;
}

drover_stream *drover__closed_stream(void) {
    // A callback may hold on to it for later events.
    static drover_stream closed;
    return &closed;
}

bool drover__stream_ready(const drover_stream *stream, const stream_kind *kind) {
    if (!stream || !stream->kind)
        drover__bad_value("the file or connection is not open");
    else if (kind && stream->kind != kind)
        drover__bad_value(JOIN(stream->name, " is a ", stream->kind->title, ", not a ", kind->title));
    else
        return !drover_failed();
    return false;
}

/// From `malloc`.
static plugin_list_u8_t read_chunk(drover_stream *stream, uint32_t limit) {
    plugin_list_u8_t bytes = {0};
    wire_os_error error;
    if (drover__stream_ready(stream, NULL) && !stream->kind->read(stream->handle, limit, &bytes, &error))
        drover__take_os_error(error, "read", stream->name);
    return bytes;
}

drover_span drover_read(drover_stream *stream, uint32_t limit) {
    plugin_list_u8_t bytes = read_chunk(stream, limit);
    return drover__take_span(bytes.ptr, bytes.len);
}

drover_span drover_read_to_end(drover_stream *stream) {
    plugin_list_u8_t all = {0};
    for (plugin_list_u8_t chunk; (chunk = read_chunk(stream, CHUNK_SIZE)).len;) {
        all.ptr = drover__resize(all.ptr, all.len + chunk.len);
        memcpy(all.ptr + all.len, chunk.ptr, chunk.len);
        all.len += chunk.len;
        FREE_LIST(chunk);
    }
    drover_span contents = drover__take_span(all.ptr, all.len);
    return drover_failed() ? NO_BYTES : contents;
}

void drover_write(drover_stream *stream, drover_span bytes) {
    wire_os_error error;
    if (drover__stream_ready(stream, NULL) && !stream->kind->write(stream->handle, BYTES(bytes), &error))
        drover__take_os_error(error, "write", stream->name);
}

void drover_keep_open(drover_stream *stream) {
    // Even with an error pending, or the author's pointer would dangle in the next event.
    if (stream && stream->kind)
        stream->is_kept = true;
    drover__stream_ready(stream, NULL);
}

void drover_close(drover_stream *stream) {
    for (drover_stream **link = &open_streams; *link; link = &(*link)->next) {
        if (*link == stream) {
            *link = stream->next;
            stream->kind->close(stream->handle);
            stream->kind = NULL;
            drover__discard(stream);
            return;
        }
    }
}

void drover__close_streams(void) {
    // Closing leaves `next` as it is.
    for (drover_stream *stream = open_streams; stream; stream = stream->next)
        if (!stream->is_kept)
            drover_close(stream);
}
