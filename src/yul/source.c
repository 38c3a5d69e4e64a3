#include "yul/source.h"

struct text_position yul_position(const struct yul_source *source, uint32_t offset)
{
    struct text_position position = blob_position(source->text, offset);

    position.column += position.line == 1 ? source->skipped.column : 0;
    position.line += source->skipped.line;
    return position;
}

void yul_fail(const struct yul_source *source, uint32_t offset, struct arena *arena,
              const char *format, ...)
{
    const struct text_position position = yul_position(source, offset);
    const char *excerpt = text_excerpt(source->text, blob_position(source->text, offset), arena);
    char message[TRAP_MESSAGE_SIZE];

    FORMAT_MESSAGE(message, format);
    trap_raise(arena->trap, FAULT_INPUT, "%s:%u:%u: %s\n%s", source->path, position.line,
               position.column, message, excerpt);
}
