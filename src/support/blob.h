/* blob.h - a run of bytes that something else owns. */
#ifndef EVMSPILL_SUPPORT_BLOB_H
#define EVMSPILL_SUPPORT_BLOB_H

#include "support/vec.h"

struct blob {
    const uint8_t *bytes;
    size_t size;
};

typedef VEC(struct blob) blob_vec;
typedef VEC(const char *) string_vec;

/* A place in a text, counted from 1. */
struct text_position {
    uint32_t line;
    uint32_t column;
};

#endif
