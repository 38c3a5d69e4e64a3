#include "compile/libraries.h"

#include <ctype.h>
#include <sys/stat.h>

#include "assemble/assemble.h"
#include "evm/keccak.h"
#include "io/file.h"

enum {
    ADDRESS_DIGITS = 2 * ADDRESS_BYTES,
    MAX_FILE_BYTES = 16 << 20
};

static const char separators[] = ", \t\r\n";

word library_hash(const char *name)
{
    return keccak256(name, strlen(name));
}

const struct library *libraries_find(const struct libraries *libraries, const char *name)
{
    const word hash = library_hash(name);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&libraries->by_hash, hash.limb[0], &cursor)) != NO_ID;)
        if (word_equal(libraries->list.at[id].hash, hash))
            return &libraries->list.at[id];
    return NULL;
}

void libraries_add(struct libraries *libraries, const char *name, const char *address,
                   struct arena *arena)
{
    struct library library = {arena_string(arena, name, strlen(name)), library_hash(name), {0}};
    struct blob digits = blob_of(address);

    if (!blob_skip(&digits, "0x") || digits.size != ADDRESS_DIGITS ||
        !hex_decode(arena, digits, &library.address))
        trap_raise(arena->trap, FAULT_USAGE,
                   "expected 0x and 40 hex digits for the library %s, found \"%s\"", name, address);
    if (libraries_find(libraries, name) != NULL)
        trap_raise(arena->trap, FAULT_USAGE, "the library %s is given twice", name);
    table_add(arena, &libraries->by_hash, library.hash.limb[0], libraries->list.count);
    VEC_PUSH(arena, &libraries->list, library);
}

/* EIP-55: a letter is upper case where the hash of the lower-case digits has a nibble from 8 up. */
static void check_address(const struct library *library, const char *digits, struct arena *arena)
{
    byte_vec wanted = {0};

    if (word_is(word_from_bytes(library->address.bytes, ADDRESS_BYTES), 0))
        trap_raise(arena->trap, FAULT_USAGE, "the address of the library %s is zero",
                   library->name);
    if (strpbrk(digits, "abcdef") == NULL || strpbrk(digits, "ABCDEF") == NULL)
        return;
    hex_append(arena, &wanted, library->address);
    const word hash = keccak256(wanted.at, wanted.count);
    for (unsigned i = 0; i < ADDRESS_DIGITS; i++)
        if (word_bit(hash, WORD_BITS - 1 - 4 * i))
            wanted.at[i] = (uint8_t)toupper(wanted.at[i]);
    if (!blob_is(blob_of_vec(&wanted), digits))
        trap_raise(arena->trap, FAULT_USAGE,
                   "the address 0x%s of the library %s fails its checksum; check it for a typo",
                   digits, library->name);
}

static void parse_entry(struct libraries *libraries, char *entry, struct arena *arena)
{
    char *separator = strchr(entry, '=');

    if (separator == NULL)
        separator = strrchr(entry, ':');
    if (separator == NULL || separator == entry)
        trap_raise(arena->trap, FAULT_USAGE,
                   "expected file:Name=0xADDRESS, or a file of those, found \"%s\"", entry);
    *separator = '\0';
    libraries_add(libraries, entry, separator + 1, arena);
    check_address(&VEC_LAST(&libraries->list), separator + strlen("=0x"), arena);
}

void libraries_parse(struct libraries *libraries, const char *text, struct arena *arena)
{
    struct blob entries = blob_of(text);
    struct stat status;
    char *rest = NULL;

    if (stat(text, &status) == 0 && S_ISREG(status.st_mode))
        entries = read_file(text, MAX_FILE_BYTES, arena);
    (void)blob_skip(&entries, BYTE_ORDER_MARK);
    char *copy = arena_string(arena, blob_chars(entries), entries.size);
    for (char *entry = strtok_r(copy, separators, &rest); entry != NULL;
         entry = strtok_r(NULL, separators, &rest))
        parse_entry(libraries, entry, arena);
}
