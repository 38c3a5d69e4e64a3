/* The mark is read from its end, so a field stands before whatever tells that it is there. Every
 * version ends the mark with its number and MAGIC. */
#include "assemble/stamp.h"

#include <stdlib.h>

#include "config.h"
#include "evm/word.h"

#define MAGIC "spl"

/* Release 0.1.0 made its version the last entry of the trailer, under this key. */
#define OLD_KEY "\150evmspill\103"

enum {
    CBOR_MAP = 0xa0, /* RFC 8949: plus a count of up to 23 */
    CBOR_MAX_SHORT_COUNT = 23,
    LENGTH_BYTES = 2,
    VERSION_BYTES = 3
};

/* The byte of choices. */
enum {
    LEVEL_MASK = 0x03,
    ASSUMES_MEMORY_SAFE = 0x04,
    EVM_VERSION_SHIFT = 3
};

/* The byte that tells which other fields there are. One that is absent has its default. */
enum {
    RUNS_BYTES_MASK = 0x07,
    HAS_REACH = 0x08,
    HAS_DISABLED = 0x10
};

/* The bytes that are yet to be read. */
struct cursor {
    struct blob rest;
    bool ran_out;
};

static struct blob take_bytes(struct cursor *cursor, size_t count)
{
    cursor->ran_out |= count > cursor->rest.size;
    count = MIN_OF(count, cursor->rest.size);
    const struct blob taken = blob_from(cursor->rest, cursor->rest.size - count);

    cursor->rest.size -= count;
    return taken;
}

static uint32_t take_number(struct cursor *cursor, size_t count)
{
    const struct blob bytes = take_bytes(cursor, count);

    return (uint32_t)word_clamp(word_from_bytes(bytes.bytes, bytes.size));
}

static void put_number(struct arena *arena, byte_vec *out, uint32_t number, unsigned count)
{
    while (count-- > 0)
        VEC_PUSH(arena, out, (uint8_t)(number >> 8 * count));
}

struct blob find_trailer(struct blob code)
{
    struct cursor cursor = {code, false};
    const struct blob map = take_bytes(&cursor, take_number(&cursor, LENGTH_BYTES));

    if (cursor.ran_out || map.size == 0 || map.bytes[0] < CBOR_MAP ||
        map.bytes[0] > CBOR_MAP + CBOR_MAX_SHORT_COUNT)
        return (struct blob){0};
    return blob_from(code, cursor.rest.size);
}

bool is_bare_trailer(struct blob auxdata)
{
    return auxdata.size > 0 && find_trailer(auxdata).size == auxdata.size;
}

static void put_settings(struct arena *arena, byte_vec *out, const struct settings *settings)
{
    const struct blob disabled = blob_of(settings->disabled != NULL ? settings->disabled : "");
    const bool has_reach = settings->reach != greatest_reach(settings->evm_version);
    const unsigned runs_bytes = settings->runs == DEFAULT_RUNS || settings->level == LEVEL_OS
                                    ? 0
                                    : MAX_OF(word_byte_length(word_of(settings->runs)), 1U);

    if (disabled.size > UINT16_MAX)
        trap_raise(arena->trap, FAULT_USAGE, "--disable takes at most %d bytes", UINT16_MAX);
    text_append(arena, out, disabled);
    put_number(arena, out, (uint32_t)disabled.size, disabled.size > 0 ? LENGTH_BYTES : 0);
    put_number(arena, out, settings->reach, has_reach);
    put_number(arena, out, settings->runs, runs_bytes);
    put_number(arena, out,
               runs_bytes | (has_reach ? HAS_REACH : 0) | (disabled.size > 0 ? HAS_DISABLED : 0),
               1);
    put_number(arena, out,
               settings->level | (settings->assume_memory_safe ? ASSUMES_MEMORY_SAFE : 0) |
                   settings->evm_version << EVM_VERSION_SHIFT,
               1);
}

static bool take_settings(struct cursor *cursor, struct settings *settings, struct arena *arena)
{
    const uint32_t choices = take_number(cursor, 1);
    const uint32_t fields = take_number(cursor, 1);
    const uint32_t runs_bytes = fields & RUNS_BYTES_MASK;

    if ((choices & LEVEL_MASK) > LEVEL_OS || choices >> EVM_VERSION_SHIFT >= EVM_VERSION_COUNT)
        return false;
    settings->level = choices & LEVEL_MASK;
    settings->assume_memory_safe = (choices & ASSUMES_MEMORY_SAFE) != 0;
    settings->evm_version = choices >> EVM_VERSION_SHIFT;
    settings->runs = runs_bytes > 0 ? take_number(cursor, runs_bytes) : DEFAULT_RUNS;
    settings->reach =
        (fields & HAS_REACH) != 0 ? take_number(cursor, 1) : greatest_reach(settings->evm_version);
    if ((fields & HAS_DISABLED) != 0)
        settings->disabled =
            blob_chars(blob_copy(arena, take_bytes(cursor, take_number(cursor, LENGTH_BYTES))));
    return !cursor->ran_out;
}

static void put_version(struct arena *arena, byte_vec *out)
{
    const char *part = PACKAGE_VERSION;

    for (int i = 0; i < VERSION_BYTES; i++) {
        char *end = NULL;

        put_number(arena, out, (uint32_t)strtoul(part, &end, 10), 1);
        part = end + (*end == '.');
    }
}

static const char *version_text(struct blob version, struct arena *arena)
{
    return arena_printf(arena, "%d.%d.%d", version.bytes[0], version.bytes[1], version.bytes[2]);
}

struct blob stamp_auxdata(struct blob auxdata, const struct settings *settings, struct arena *arena)
{
    byte_vec out = {0};

    if (!is_bare_trailer(auxdata))
        return auxdata;
    put_settings(arena, &out, settings);
    put_version(arena, &out);
    text_append(arena, &out, blob_of(MAGIC));
    text_append(arena, &out, auxdata);
    return blob_of_vec(&out);
}

static struct stamp read_old_stamp(struct blob trailer, struct arena *arena)
{
    struct cursor cursor = {trailer, false};

    (void)take_bytes(&cursor, LENGTH_BYTES);
    const struct blob version = take_bytes(&cursor, VERSION_BYTES);
    if (!blob_is(take_bytes(&cursor, strlen(OLD_KEY)), OLD_KEY))
        return (struct stamp){0};
    return (struct stamp){.version = version_text(version, arena)};
}

struct stamp read_stamp(struct blob code, struct arena *arena)
{
    const struct blob trailer = find_trailer(code);
    struct cursor cursor = {{code.bytes, code.size - trailer.size}, false};
    const bool has_magic = blob_is(take_bytes(&cursor, strlen(MAGIC)), MAGIC);
    const struct blob version = take_bytes(&cursor, VERSION_BYTES);
    byte_vec own = {0};

    if (trailer.size == 0 || !has_magic || cursor.ran_out)
        return read_old_stamp(trailer, arena);
    struct stamp stamp = {.version = version_text(version, arena)};
    put_version(arena, &own);
    stamp.has_settings =
        blob_equal(version, blob_of_vec(&own)) && take_settings(&cursor, &stamp.settings, arena);
    stamp.size = code.size - trailer.size - cursor.rest.size;
    return stamp;
}
