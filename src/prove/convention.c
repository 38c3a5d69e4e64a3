/* The fork lays out each path of a function for one stack, whether or not it can run. So what
 * follows a situation that was laid out was laid out too, and keeps the convention. A search walks
 * the paths from a situation on tokens, and rules it out if one of them does not.
 *
 * After a call the path goes on with the callee's results, if some path of the callee shows how
 * many they are. Where a pointer hides that, every number of results must be ruled out. A search
 * that asks for itself learns nothing, so searches are repeated while any finds something new. */
#include "prove/convention.h"

#include "asm/access.h"
#include "support/table.h"

enum {
    FRESH_LABEL = 1 << 30, /* plus a label that this straight run has pushed, and perhaps masked */
    MAX_RESULTS = 128,
    MAX_NESTING = 500,
    STEPS_PER_ITEM = 1024,
    SPARE_ITEMS = 1 << 12
};

/* What the searches from one situation have found. */
struct findings {
    struct situation situation;
    uint32_t round; /* of the latest search */
    bool is_ruled_out;
    int64_t lowest;     /* the lowest position that the paths which show that have touched */
    uint32_t results;   /* that some path returns, or NO_ID */
    bool meets_pointer; /* some path calls through one */
};

struct convention {
    const struct assembly *input;
    const uint32_t *label_items;
    struct arena *arena;
    struct arena *scratch;
    bool *is_arm;        /* by item: the JUMP of `if (pointer == f) goto f` */
    uint32_t *following; /* by item, for label_after() */
    bool *returned_to;   /* by label */

    VEC(struct findings *) all;
    struct table index;
    uint32_t round;
    bool has_learnt;
    uint32_t nesting;
    int64_t fuel;
};

struct path {
    struct situation at;
    int64_t lowest;
    bool is_run;     /* not only laid out, so that an arm's target suits the call */
    uint32_t head;   /* the item at which it first jumped back to before its start, or NO_ID */
    uint32_t height; /* of the stack there */
};

struct search {
    struct convention *convention;
    struct findings *findings;
    const struct history *history; /* or NULL */
    VEC(struct path) paths;
    struct table seen;
};

enum outcome {
    GOES_ON,
    ENDS, /* and shows nothing */
    BREAKS
};

/* The operations with which solc puts a label into a word and takes it out again. */
static bool packs_labels(enum op op)
{
    return op == OP_AND || op == OP_OR || op == OP_SHL || op == OP_SHR || op == OP_MUL ||
           op == OP_DIV;
}

/* From `*item` on, in steps of `direction`, passes what makes a word of one label. Returns that. */
static uint32_t pass_label(const item_vec *items, uint32_t *item, int direction)
{
    uint32_t label = NO_ID;

    for (; *item < items->count; *item += (uint32_t)direction) {
        const enum op op = items->at[*item].op;

        if (op == ITEM_PUSH_LABEL && label == NO_ID)
            label = items->at[*item].arg;
        else if (op != ITEM_PUSH && op != ITEM_PUSH_SUB_LABEL && op != OP_DUP1 && op != OP_DUP2 &&
                 !packs_labels(op))
            break;
    }
    return label;
}

/* Matches `f EQ arm JUMPI` at the EQ, with `arm: POP f JUMP`. */
static void find_arm(struct convention *convention, uint32_t test)
{
    const item_vec *items = &convention->input->items;

    if (test + 2 >= items->count || items->at[test + 1].op != ITEM_PUSH_LABEL ||
        items->at[test + 2].op != OP_JUMPI)
        return;
    const uint32_t pop = convention->label_items[items->at[test + 1].arg] + 1;
    uint32_t before = test - 1;
    uint32_t jump = pop + 1;
    const uint32_t label = pass_label(items, &before, -1);

    if (label != NO_ID && pass_label(items, &jump, 1) == label && jump < items->count &&
        items->at[pop].op == OP_POP && items->at[jump].op == OP_JUMP) {
        convention->is_arm[jump] = true;
        convention->returned_to[label] = false;
    }
}

static void find_following(struct convention *convention)
{
    const item_vec *items = &convention->input->items;
    bool has_target = false;

    for (uint32_t i = 0; i + 1 < items->count; i++) {
        const enum op op = items->at[i].op;

        if (op == OP_JUMP && has_target && items->at[i + 1].op == ITEM_LABEL) {
            convention->following[i] = items->at[i + 1].arg;
            convention->returned_to[items->at[i + 1].arg] = true;
        }
        has_target = op == ITEM_PUSH_LABEL || (has_target && op != ITEM_LABEL && op != OP_JUMPI);
    }
}

/* The arms of one call stand together, and their return label follows the last. */
static void find_arms(struct convention *convention)
{
    const item_vec *items = &convention->input->items;
    uint32_t next = NO_ID; /* the JUMP of the next straight run */
    uint32_t last = NO_ID; /* that of this one */

    for (uint32_t i = 0; i < items->count; i++)
        if (items->at[i].op == OP_EQ)
            find_arm(convention, i);
    for (uint32_t i = items->count; i-- > 0;) {
        if (items->at[i].op == ITEM_LABEL) {
            next = last;
            last = NO_ID;
        } else if (convention->is_arm[i]) {
            last = i;
            if (next != NO_ID)
                convention->following[i] = convention->following[next];
        }
    }
}

struct convention *new_convention(const struct assembly *input, const uint32_t *label_items,
                                  struct arena *arena, struct arena *scratch)
{
    struct convention *convention = ARENA_NEW(arena, struct convention, 1);

    *convention = (struct convention){
        input,
        label_items,
        arena,
        scratch,
        .is_arm = ARENA_NEW(arena, bool, input->items.count),
        .following = arena_filled(arena, input->items.count, NO_ID),
        .returned_to = ARENA_NEW(arena, bool, input->label_count),
        .round = 1,
        .fuel = STEPS_PER_ITEM * ((int64_t)input->items.count + SPARE_ITEMS),
    };
    find_following(convention);
    find_arms(convention);
    return convention;
}

bool may_return_to(const struct convention *convention, uint32_t label)
{
    return convention->returned_to[label];
}

uint32_t label_after(const struct convention *convention, uint32_t item)
{
    return convention->following[item];
}

static uint64_t hash_situation(struct convention *convention, const struct situation *situation)
{
    convention->fuel -= situation->stack.count;
    return hash_bytes(situation->item, situation->stack.at,
                      situation->stack.count * sizeof *situation->stack.at);
}

static void search_from(struct convention *convention, struct findings *findings,
                        const struct history *history);

static const struct findings *examine(struct convention *convention, struct situation situation)
{
    const uint64_t key = hash_situation(convention, &situation);
    struct findings *findings = NULL;
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&convention->index, key, &cursor)) != NO_ID;)
        if (convention->all.at[id]->situation.item == situation.item &&
            id_vec_equal(&convention->all.at[id]->situation.stack, &situation.stack))
            findings = convention->all.at[id];
    if (findings == NULL) {
        findings = ARENA_NEW(convention->arena, struct findings, 1);
        *findings = (struct findings){
            {situation.item, id_vec_copy(convention->arena, &situation.stack)}, .results = NO_ID};
        table_add(convention->arena, &convention->index, key, convention->all.count);
        VEC_PUSH(convention->arena, &convention->all, findings);
    }
    if (!findings->is_ruled_out && findings->round != convention->round &&
        convention->nesting < MAX_NESTING) {
        findings->round = convention->round;
        search_from(convention, findings, NULL);
    }
    return findings;
}

static void push_plain(const struct search *search, id_vec *stack, uint32_t count)
{
    while (count-- > 0)
        VEC_PUSH(search->convention->scratch, stack, TOKEN_PLAIN);
}

/* False if the frame has fewer words. */
static bool touch(struct path *path, uint64_t count)
{
    const uint32_t height = path->at.stack.count;

    path->lowest = MIN_OF(path->lowest, (int64_t)height - (int64_t)count);
    return count <= height;
}

static bool is_fresh(uint32_t token)
{
    return token >= FRESH_LABEL && token < TOKEN_PLAIN;
}

static void end_straight_run(const struct search *search, struct path *path)
{
    VEC_EACH (token, &path->at.stack)
        if (is_fresh(*token))
            *token = may_return_to(search->convention, *token - FRESH_LABEL) ? *token - FRESH_LABEL
                                                                             : TOKEN_PLAIN;
}

/* A path that was ruled out without a look under the results is so with any more of them. */
static enum outcome try_all_results(const struct search *search, struct path *path)
{
    const uint32_t base = path->at.stack.count;

    while (path->at.stack.count <= base + MAX_RESULTS) {
        const struct findings *after = examine(search->convention, path->at);

        if (!after->is_ruled_out)
            break;
        path->lowest = MIN_OF(path->lowest, after->lowest);
        if (after->lowest >= base)
            return BREAKS;
        push_plain(search, &path->at.stack, 1);
    }
    return ENDS;
}

/* Notes that the path calls through a pointer. True if it has come round a loop to do so, at a
 * height at which the run has not entered that loop. */
static bool meet_pointer(const struct search *search, const struct path *path)
{
    search->convention->has_learnt |= !search->findings->meets_pointer;
    search->findings->meets_pointer = true;
    return path->head != NO_ID &&
           !search->history->may_have_entered(search->history->context, path->head, path->height);
}

/* The call's return address lies at the position `base`. `target` is an item, or NO_ID for any. */
static enum outcome call(const struct search *search, struct path *path, uint32_t target,
                         uint32_t base)
{
    static const struct findings unknown = {.results = NO_ID, .meets_pointer = true};
    struct convention *convention = search->convention;
    id_vec *stack = &path->at.stack;
    const id_vec passed = {stack->at + base, stack->count - base, 0};
    struct situation entry = {.item = target};

    VEC_PUSH(convention->scratch, &entry.stack, TOKEN_RETURN);
    push_plain(search, &entry.stack, passed.count - 1);
    const struct findings *callee = target != NO_ID ? examine(convention, entry) : &unknown;
    path->lowest =
        MIN_OF(path->lowest, base + (callee->is_ruled_out ? MAX_OF(callee->lowest, 0) : 0));
    if (callee->is_ruled_out || id_vec_find(&passed, TOKEN_RETURN) != NO_ID ||
        (callee->meets_pointer && meet_pointer(search, path)))
        return BREAKS;
    path->at.item = convention->label_items[stack->at[base]];
    stack->count = base;
    if (callee->results == NO_ID)
        return callee->meets_pointer ? try_all_results(search, path) : ENDS;
    push_plain(search, stack, callee->results);
    return GOES_ON;
}

static void go_to(const struct search *search, struct path *path, uint32_t item)
{
    const uint32_t start = search->findings->situation.item;

    if (search->history != NULL && path->head == NO_ID && item <= start && path->at.item > start) {
        path->head = item;
        path->height = path->at.stack.count;
    }
    path->at.item = item;
}

/* A getter returns by a DUP and a JUMP. */
static enum outcome leave(const struct search *search, const struct path *path, uint32_t item)
{
    if (id_vec_find(&path->at.stack, TOKEN_RETURN) != NO_ID &&
        !op_duplicates(search->convention->input->items.at[item - 1].op))
        return BREAKS;
    search->convention->has_learnt |= search->findings->results == NO_ID;
    search->findings->results = path->at.stack.count;
    return ENDS;
}

/* A jump to a pending label is the return of a call that the search started within. */
static enum outcome jump(const struct search *search, struct path *path, uint32_t item)
{
    const struct convention *convention = search->convention;
    const uint32_t target = VEC_POP(&path->at.stack);
    const bool is_any = convention->is_arm[item] && !path->is_run;
    uint32_t base = path->at.stack.count;

    end_straight_run(search, path);
    path->is_run = false;
    if (target == TOKEN_PLAIN || target == TOKEN_RETURN)
        return target == TOKEN_PLAIN ? BREAKS : leave(search, path, item);
    if (!is_fresh(target)) {
        path->at.item = convention->label_items[target];
        return GOES_ON;
    }
    const uint32_t entry = convention->label_items[target - FRESH_LABEL];
    while (base-- > 0)
        if (path->at.stack.at[base] == convention->following[item])
            return call(search, path, is_any ? NO_ID : entry, base);
    go_to(search, path, entry);
    return convention->is_arm[item] ? BREAKS : GOES_ON;
}

static enum outcome branch(struct search *search, struct path *path)
{
    const uint32_t target = VEC_POP(&path->at.stack);

    if (VEC_POP(&path->at.stack) == TOKEN_RETURN)
        return BREAKS;
    end_straight_run(search, path);
    path->is_run = false;
    if (is_fresh(target)) {
        struct path taken = *path;

        taken.at.stack = id_vec_copy(search->convention->scratch, &path->at.stack);
        go_to(search, &taken, search->convention->label_items[target - FRESH_LABEL]);
        VEC_PUSH(search->convention->scratch, &search->paths, taken);
    }
    return GOES_ON;
}

/* A path that is left out can only lose a finding, so equal hashes will do. */
static enum outcome enter_label(struct search *search, struct path *path)
{
    end_straight_run(search, path);
    const uint64_t key = hash_mix(hash_situation(search->convention, &path->at),
                                  (uint64_t)path->head << 32 | path->height);

    if (table_get(&search->seen, key) != NO_ID)
        return ENDS;
    table_add(search->convention->scratch, &search->seen, key, 0);
    return GOES_ON;
}

static enum outcome access_stack(const struct search *search, struct path *path, uint32_t index)
{
    const struct assembly *input = search->convention->input;
    const struct item *item = &input->items.at[index];
    const bool swaps = op_exchanges(item->op);
    id_vec *stack = &path->at.stack;
    uint64_t depth = stated_depth(item);

    if (op_takes_depth(item->op) && index > 0 && item[-1].op == ITEM_PUSH) {
        depth = word_clamp(input->words.at[item[-1].arg]);
        stack->count--;
    }
    if (depth == 0 || depth > INT32_MAX)
        return ENDS;
    if (!touch(path, depth + swaps))
        return BREAKS;
    uint32_t *deep = &stack->at[stack->count - depth - swaps];
    const uint32_t token = *deep;

    if (swaps)
        *deep = VEC_POP(stack);
    VEC_PUSH(search->convention->scratch, stack, token);
    return GOES_ON;
}

static enum outcome operate(const struct search *search, struct path *path, const struct item *item)
{
    uint32_t result = item->op == ITEM_PUSH_LABEL ? FRESH_LABEL + item->arg : TOKEN_PLAIN;

    for (uint32_t i = 0; i < op_table[item->op].inputs; i++) {
        const uint32_t operand = VEC_POP(&path->at.stack);

        if (operand == TOKEN_RETURN && item->op != OP_POP)
            return BREAKS;
        if (is_fresh(operand) && packs_labels(item->op))
            result = operand;
    }
    if (op_table[item->op].outputs > 0)
        VEC_PUSH(search->convention->scratch, &path->at.stack, result);
    return op_has(item->op, TRAIT_HALTS) ? ENDS : GOES_ON;
}

static enum outcome step(struct search *search, struct path *path)
{
    const item_vec *items = &search->convention->input->items;
    const uint32_t index = path->at.item++;

    if (index >= items->count || --search->convention->fuel < 0)
        return ENDS;
    const enum op op = items->at[index].op;
    if (op == ITEM_VERBATIM || op == ITEM_PUSH_ERROR_LABEL || op == OP_EXCHANGE)
        return ENDS;
    if (op == ITEM_LABEL)
        return enter_label(search, path);
    if (op_duplicates(op) || op_exchanges(op))
        return access_stack(search, path, index);
    if (!touch(path, op_table[op].inputs))
        return BREAKS;
    if (op == OP_JUMP)
        return jump(search, path, index);
    return op == OP_JUMPI ? branch(search, path) : operate(search, path, &items->at[index]);
}

/* With a history, the situation is one that is run. */
static void search_from(struct convention *convention, struct findings *findings,
                        const struct history *history)
{
    const struct arena_mark mark = arena_mark(convention->scratch);
    const struct situation *start = &findings->situation;
    struct search search = {convention, findings, .history = history};

    convention->nesting++;
    VEC_PUSH(convention->scratch, &search.paths,
             (struct path){{start->item, id_vec_copy(convention->scratch, &start->stack)},
                           start->stack.count,
                           history != NULL,
                           .head = NO_ID});
    while (search.paths.count > 0 && !findings->is_ruled_out) {
        struct path path = VEC_POP(&search.paths);
        enum outcome outcome = GOES_ON;

        while (outcome == GOES_ON)
            outcome = step(&search, &path);
        findings->is_ruled_out = outcome == BREAKS;
        findings->lowest = path.lowest;
    }
    convention->has_learnt |= findings->is_ruled_out;
    convention->nesting--;
    arena_release(convention->scratch, mark);
}

bool is_ruled_out(struct convention *convention, struct situation situation,
                  const struct history *history)
{
    struct findings findings = {situation, .results = NO_ID};

    for (;; convention->round++) {
        search_from(convention, &findings, history);
        if (findings.is_ruled_out || !convention->has_learnt)
            return findings.is_ruled_out;
        convention->has_learnt = false;
    }
}
