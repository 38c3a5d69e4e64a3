/* json_scan.h - JSON as a stream of events, from YAJL. Handlers may raise a fault. */
#ifndef EVMSPILL_IO_JSON_SCAN_H
#define EVMSPILL_IO_JSON_SCAN_H

#include <yajl/yajl_common.h>

#include "support/text.h"

enum json_kind {
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
};

/* Text that a handler is given holds only until it returns. */
struct json_scan {
    const char *path; /* starts each message */
    struct blob text;
    size_t start;      /* where in `text` the value starts */
    bool more_follows; /* stop after the value, whatever comes next */

    void *context;
    void (*key)(void *context, struct blob key);
    void (*value)(void *context, enum json_kind kind, struct blob text); /* or an opening bracket */
    void (*close)(void *context);

    struct yajl_handle_t *parser;
};

/* Returns the offset after the value. Bad syntax raises FAULT_INPUT, with its line and column. */
size_t json_scan(struct json_scan *scan, struct trap *trap);

/* In a handler: the offset after the current token. */
size_t json_scan_offset(const struct json_scan *scan);

/* Makes YAJL allocate from an arena, so that nothing leaks when a fault passes through it. */
yajl_alloc_funcs json_allocator(struct arena *arena);

#endif
