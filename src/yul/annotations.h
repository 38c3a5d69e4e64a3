/* annotations.h - the tags @use-src, @src and @ast-id, in the comment before the lexer's token. */
#ifndef EVMSPILL_YUL_ANNOTATIONS_H
#define EVMSPILL_YUL_ANNOTATIONS_H

#include "yul/lexer.h"
#include "yul/outline.h"

struct yul_annotation {
    struct source_range range; /* holds until the next @src */
    int32_t ast_id;            /* holds for one token; else -1 */
};

/* Fills `files` from a @use-src, if there is one. */
void yul_read_file_table(struct yul_lexer *lexer, struct yul_file_table *files);

/* Changes the fields of `annotation` that the comment gives. */
void yul_read_annotation(struct yul_lexer *lexer, const struct yul_file_table *files,
                         struct yul_annotation *annotation);

#endif
