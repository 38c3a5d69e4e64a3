#include "yul/source.h"

void yul_fail(const struct yul_source *source, uint32_t offset, struct arena *arena,
              const char *format, ...)
{
    const struct text_position position = blob_position(source->text, offset);
    char message[TRAP_MESSAGE_SIZE];

    FORMAT_MESSAGE(message, format);
    trap_raise(arena->trap, FAULT_INPUT, "%s:%u:%u: %s\n%s", source->path, position.line,
               position.column, message, text_excerpt(source->text, position, arena));
}
