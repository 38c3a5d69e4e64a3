/* comments.h - where comments end, and what the documenting ones say. */
#ifndef EVMSPILL_YUL_COMMENTS_H
#define EVMSPILL_YUL_COMMENTS_H

#include "support/text.h"

/* The size of the comment that starts `text`; 0 if none does, or it is never closed. Adjacent
 * lines that start with three slashes are one comment. */
size_t yul_comment_size(struct blob text);

/* Whether the comment that starts `text` opens with exactly three slashes, or two stars. */
bool yul_comment_documents(struct blob text);

/* A documenting comment without the marks that open it, close it and start its lines. The result
 * may lie in `buffer`, and then holds until that is next used. */
struct blob yul_comment_contents(struct blob comment, byte_vec *buffer, struct arena *arena);

/* False if Unicode's overrides of direction reach beyond the comment, and so disguise code. */
bool yul_comment_keeps_direction(struct blob comment);

#endif
