/* arena.h - bump allocation. Running out of memory raises FAULT_SYSTEM on the arena's trap. */
#ifndef EVMSPILL_SUPPORT_ARENA_H
#define EVMSPILL_SUPPORT_ARENA_H

#include <stddef.h>
#include <stdint.h>

#include "support/trap.h"

struct arena_chunk;

/* Start one as `(struct arena){.trap = trap}`. */
struct arena {
    struct trap *trap;
    struct arena_chunk *chunk; /* the newest in use */
    struct arena_chunk *spare; /* released, and kept for reuse */
    char *next;
    char *end;
};

struct arena_mark {
    struct arena_chunk *chunk;
    char *next;
};

/* Memory is aligned to 8 bytes. Only arena_alloc() zeroes it. */
void *arena_alloc(struct arena *arena, size_t count, size_t size);
void *arena_reserve(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *from, size_t count, size_t size);
uint32_t *arena_filled(struct arena *arena, size_t count, uint32_t value);
char *arena_string(struct arena *arena, const char *text, size_t length);
char *arena_printf(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* arena_release() frees everything allocated since the mark. */
struct arena_mark arena_mark(const struct arena *arena);
void arena_release(struct arena *arena, struct arena_mark mark);
void arena_free(struct arena *arena);

/* Takes over all that `other` has allocated, as if just allocated here, and leaves it empty. */
void arena_adopt(struct arena *arena, struct arena *other);

#define ARENA_NEW(arena, type, count) ((type *)arena_alloc((arena), (count), sizeof(type)))

#endif
