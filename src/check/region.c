/* The spill region, and whether the placement keeps the program out of it. */
#include "check/checker.h"

/* Libraries that are marked memory-safe borrow the words around an object. */
enum {
    MARGIN_BYTES = 4 * WORD_BYTES
};

uint32_t slot_at(const struct checker *checker, uint64_t address)
{
    const struct code *code = checker->code;
    const uint64_t offset = address - code->region_address;

    if (address < code->region_address || offset % WORD_BYTES != 0 ||
        offset / WORD_BYTES >= code->region_size / WORD_BYTES)
        check_fail(checker, "0x%llx is no slot of the region of %u bytes at 0x%x",
                   (unsigned long long)address, code->region_size, code->region_address);
    return (uint32_t)(offset / WORD_BYTES);
}

static void require_within(const struct checker *checker, uint64_t address, uint64_t size,
                           uint64_t start, uint64_t end)
{
    if (address < start || address + size > end)
        check_fail(checker, "the placement frees 0x%llx to 0x%llx, not %llu bytes at 0x%llx",
                   (unsigned long long)start, (unsigned long long)end, (unsigned long long)size,
                   (unsigned long long)address);
}

static void check_promise(const struct checker *checker)
{
    const struct program *program = checker->program;
    const enum safety_reason reason = checker->code->safety.reason;
    const bool unsafe = program->source.reads_msize || program->source.unsafe_assembly.count > 0;

    if (program->source.guard == 0)
        check_fail(checker, "the guard placement needs a MEMORYGUARD");
    if (program->source.guard != checker->code->safety.guard)
        check_fail(checker, "the guard placement starts elsewhere than at the MEMORYGUARD");
    if (program->settings->assume_memory_safe)
        return;
    if (unsafe || reason != SAFE_BY_PROMISE)
        check_fail(checker, "the guard placement needs memory-safe code");
}

static void check_guard(const struct checker *checker)
{
    const struct code *code = checker->code;
    const uint64_t start = code->safety.guard;
    const uint64_t end = start + code->heap_shift;

    check_promise(checker);
    require_within(checker, code->region_address, code->region_size, start, end);
    VEC_EACH (access, &code->accesses)
        require_within(checker, access->address, WORD_BYTES, start + MARGIN_BYTES,
                       end - MIN_OF(end, MARGIN_BYTES));
}

static void check_shift(const struct checker *checker, const char *name, uint32_t shift,
                        enum placement user)
{
    if (shift % WORD_BYTES != 0 || shift >= MAX_REGION_BYTES)
        check_fail(checker, "a %s of %u is not whole words below %d", name, shift,
                   MAX_REGION_BYTES);
    if (shift != 0 && checker->code->placement != user)
        check_fail(checker, "a %s of %u does not suit the placement", name, shift);
}

void check_region(const struct checker *checker)
{
    const struct code *code = checker->code;

    check_shift(checker, "heap shift", code->heap_shift, PLACEMENT_GUARD);
    check_shift(checker, "relocation", code->relocation_size, PLACEMENT_RELOCATED);
    VEC_EACH (access, &code->accesses)
        if (access->function >= checker->program->functions.count)
            check_fail(checker, "a slot access names f%u, which does not exist", access->function);
    if (code->placement == PLACEMENT_GUARD)
        check_guard(checker);
    else if (code->region_size != 0)
        require_within(checker, code->region_address, code->region_size, 0, code->relocation_size);
}

static bool has_overrun(const struct function *fn, const struct block *block)
{
    VEC_EACH (value, &block->body)
        if ((ir_instr(fn, *value)->flags & INSTR_OVERRUNS) != 0)
            return true;
    return false;
}

void find_overruns(struct checker *checker)
{
    const struct function *fn = checker->fn;
    id_vec pending = {0};

    VEC_EACH (block, &fn->order)
        if (has_overrun(fn, ir_block(fn, *block)))
            VEC_PUSH(checker->arena, &pending, *block);
    while (pending.count > 0) {
        const struct block *block = ir_block(fn, VEC_POP(&pending));

        VEC_EACH (succ, &block->succs)
            if (!checker->blocks[*succ].after_overrun) {
                checker->blocks[*succ].after_overrun = true;
                VEC_PUSH(checker->arena, &pending, *succ);
            }
    }
}

void require_no_overrun(const struct checker *checker, const char *event)
{
    if (checker->overrun && checker->code->placement == PLACEMENT_GUARD)
        check_fail(checker, "%s after an access that may run past the guard", event);
}
