/* recognise.h - tells Yul from JSON and from assembly listings. */
#ifndef EVMSPILL_YUL_RECOGNISE_H
#define EVMSPILL_YUL_RECOGNISE_H

#include "support/text.h"

#define YUL_BANNER_START "======= "

/* Whether `text` starts as a Yul object or block does, or is output of solc that has Yul and no
 * assembly. "{}" counts as JSON, and "{ }" as Yul. Only in solc's output does it read beyond the
 * first line of code. */
bool yul_recognise(struct blob text);

/* The line under which solc's output has its Yul: "IR:", failing that "Optimized IR:", failing that
 * "Pretty printed source:". NULL if the text is Yul itself, has none, or has assembly too. */
const char *yul_heading(struct blob text);

#endif
