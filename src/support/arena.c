#include "support/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer each allocation is followed by a poisoned gap. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_SANITIZED
#endif
#endif
#if defined(ARENA_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum {
    GAP = 16
};
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
enum {
    GAP = 0
};
#endif

enum {
    ALIGNMENT = 8,
    FIRST_CHUNK = 8 << 10,
    LARGEST_CHUNK = 1 << 20
};

struct arena_chunk {
    struct arena_chunk *previous;
    size_t size;
    char bytes[];
};

static _Noreturn void out_of_memory(const struct arena *arena)
{
    trap_raise(arena->trap, FAULT_SYSTEM, "out of memory");
}

/* Spare chunks that are too small are freed, so the spares never outgrow the peak. */
static void add_chunk(struct arena *arena, size_t needed)
{
    struct arena_chunk *chunk = arena->spare;

    while (chunk != NULL && chunk->size < needed) {
        arena->spare = chunk->previous;
        free(chunk);
        chunk = arena->spare;
    }
    if (chunk != NULL) {
        arena->spare = chunk->previous;
    } else {
        size_t size = arena->chunk != NULL ? 2 * arena->chunk->size : FIRST_CHUNK;

        size = size > LARGEST_CHUNK ? LARGEST_CHUNK : size;
        size = size < needed ? needed : size;
        chunk = malloc(sizeof *chunk + size);
        if (chunk == NULL)
            out_of_memory(arena);
        chunk->size = size;
    }
    ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
    chunk->previous = arena->chunk;
    arena->chunk = chunk;
    arena->next = chunk->bytes;
    arena->end = chunk->bytes + chunk->size;
}

void *arena_reserve(struct arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;

    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        out_of_memory(arena);
    const size_t padded = (bytes + GAP + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (arena->next == NULL || padded > (size_t)(arena->end - arena->next))
        add_chunk(arena, padded);
    char *start = arena->next;
    arena->next += padded;
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    return start;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    return memset(arena_reserve(arena, count, size), 0, count * size);
}

void *arena_copy(struct arena *arena, const void *from, size_t count, size_t size)
{
    void *copy = arena_reserve(arena, count, size);

    return count == 0 ? copy : memcpy(copy, from, count * size);
}

uint32_t *arena_filled(struct arena *arena, size_t count, uint32_t value)
{
    uint32_t *array = arena_reserve(arena, count, sizeof *array);

    for (size_t i = 0; i < count; i++)
        array[i] = value;
    return array;
}

char *arena_string(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1, 1);

    return length == 0 ? copy : memcpy(copy, text, length);
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        out_of_memory(arena);
    char *text = arena_reserve(arena, (size_t)length + 1, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

struct arena_mark arena_mark(const struct arena *arena)
{
    return (struct arena_mark){arena->chunk, arena->next};
}

void arena_release(struct arena *arena, struct arena_mark mark)
{
    while (arena->chunk != mark.chunk) {
        struct arena_chunk *chunk = arena->chunk;

        arena->chunk = chunk->previous;
        chunk->previous = arena->spare;
        arena->spare = chunk;
        ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
    }
    arena->next = mark.next;
    arena->end = NULL;
    if (mark.chunk != NULL) {
        arena->end = mark.chunk->bytes + mark.chunk->size;
        ASAN_POISON_MEMORY_REGION(arena->next, (size_t)(arena->end - arena->next));
    }
}

void arena_free(struct arena *arena)
{
    arena_release(arena, (struct arena_mark){NULL, NULL});
    while (arena->spare != NULL) {
        struct arena_chunk *chunk = arena->spare;

        arena->spare = chunk->previous;
        free(chunk);
    }
}

void arena_adopt(struct arena *arena, struct arena *other)
{
    struct arena_chunk *oldest = other->chunk;

    if (oldest != NULL) {
        while (oldest->previous != NULL)
            oldest = oldest->previous;
        oldest->previous = arena->chunk;
        arena->chunk = other->chunk;
        arena->next = other->next;
        arena->end = other->end;
        other->chunk = NULL;
    }
    arena_free(other);
}
