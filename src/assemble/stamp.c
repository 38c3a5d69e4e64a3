#include "assemble/stamp.h"

#include <stdlib.h>
#include <string.h>

#include "config.h"

/* The heads of CBOR items (RFC 8949), to which a count of up to 23 is added. */
enum {
    CBOR_BYTES = 0x40,
    CBOR_TEXT = 0x60,
    CBOR_MAP = 0xa0,
    CBOR_MAX_SHORT_COUNT = 23
};

enum {
    LENGTH_BYTES = 2,
    VERSION_BYTES = 3
};

static const uint8_t stamp_head[] = {
    CBOR_TEXT + 8, 'e', 'v', 'm', 's', 'p', 'i', 'l', 'l', CBOR_BYTES + VERSION_BYTES,
};

enum {
    STAMP_BYTES = sizeof stamp_head + VERSION_BYTES
};

static bool is_metadata(struct blob auxdata)
{
    if (auxdata.size <= LENGTH_BYTES || auxdata.size > UINT16_MAX - STAMP_BYTES)
        return false;
    const size_t length = auxdata.size - LENGTH_BYTES;
    return word_is(word_from_bytes(auxdata.bytes + length, LENGTH_BYTES), length) &&
           auxdata.bytes[0] >= CBOR_MAP && auxdata.bytes[0] < CBOR_MAP + CBOR_MAX_SHORT_COUNT;
}

static void write_version(uint8_t *to)
{
    const char *part = PACKAGE_VERSION;

    for (int i = 0; i < VERSION_BYTES; i++) {
        char *end = NULL;

        to[i] = (uint8_t)strtoul(part, &end, 10);
        part = end + (*end == '.');
    }
}

struct blob stamp_auxdata(struct blob auxdata, struct arena *arena)
{
    if (!is_metadata(auxdata))
        return auxdata;
    const size_t old_length = auxdata.size - LENGTH_BYTES;
    const bool stamped =
        old_length > STAMP_BYTES &&
        memcmp(auxdata.bytes + old_length - STAMP_BYTES, stamp_head, sizeof stamp_head) == 0;
    const size_t length = stamped ? old_length : old_length + STAMP_BYTES;
    uint8_t *bytes = arena_reserve(arena, length + LENGTH_BYTES, 1);

    memcpy(bytes, auxdata.bytes, old_length);
    bytes[0] += !stamped;
    memcpy(bytes + length - STAMP_BYTES, stamp_head, sizeof stamp_head);
    write_version(bytes + length - VERSION_BYTES);
    bytes[length] = (uint8_t)(length >> 8);
    bytes[length + 1] = (uint8_t)length;
    return (struct blob){bytes, length + LENGTH_BYTES};
}
