/* relay.c - the helper has a short queue. When that is full, the first thread reads the assembly
 * itself, which shares the work and bounds the copies. The helper's parcels all stand before the
 * first thread's place in the document, so the helper's fault is always the earlier one. */
#include "read/relay.h"

#include <pthread.h>
#include <stdlib.h>

#include "read/json_assembly.h"

enum {
    QUEUE_LENGTH = 4
};

struct parcel {
    struct parcel *next;
    uint32_t contract;
    const char *name;
    uint8_t *text; /* from malloc(), until it is read */
    size_t size;
    struct unit *unit;
};

struct helper {
    pthread_t thread;
    struct trap trap;
    struct arena arena;
    struct arena scratch;
    struct input input; /* the path, with the arena above */
    struct parcel *parcel;
};

struct relay {
    struct input *input;
    struct arena *scratch;
    void (*body)(void *, struct relay *);
    void *context;
    bool has_helper;
    struct helper helper;

    pthread_mutex_t lock; /* guards all that follows, and the parcels' `next` */
    pthread_cond_t changed;
    struct parcel head; /* stands before the first */
    struct parcel *last;
    uint32_t unread;
    bool ended;
    bool failed;
};

static struct unit *read_one(struct input *input, const char *name, struct blob text,
                             struct arena *scratch)
{
    struct json_scan scan = {
        .path = arena_printf(input->arena, "%s: %s, in its assembly", input->path, name),
        .text = text,
    };

    return read_json_assembly(input, name, &scan, scratch);
}

static void read_parcel(void *argument)
{
    struct helper *helper = argument;
    struct parcel *parcel = helper->parcel;

    parcel->unit = read_one(&helper->input, parcel->name, (struct blob){parcel->text, parcel->size},
                            &helper->scratch);
    free(parcel->text);
    parcel->text = NULL;
}

static void *help(void *argument)
{
    struct relay *relay = argument;
    struct helper *helper = &relay->helper;

    (void)pthread_mutex_lock(&relay->lock);
    while (!relay->failed && (relay->unread > 0 || !relay->ended)) {
        if (relay->unread == 0) {
            (void)pthread_cond_wait(&relay->changed, &relay->lock);
            continue;
        }
        helper->parcel = helper->parcel->next;
        (void)pthread_mutex_unlock(&relay->lock);
        const bool read = trap_run(&helper->trap, read_parcel, helper);
        (void)pthread_mutex_lock(&relay->lock);
        relay->failed = !read;
        relay->unread--;
    }
    (void)pthread_mutex_unlock(&relay->lock);
    return NULL;
}

static bool has_room(struct relay *relay)
{
    (void)pthread_mutex_lock(&relay->lock);
    const bool failed = relay->failed;
    const bool room = relay->unread < QUEUE_LENGTH;
    (void)pthread_mutex_unlock(&relay->lock);
    if (failed) /* with_relay() supplies the message */
        trap_rethrow(relay->scratch->trap);
    return room;
}

static void hand_over(struct relay *relay, struct blob text)
{
    const struct input *input = relay->input;
    struct parcel *parcel = ARENA_NEW(input->arena, struct parcel, 1);

    parcel->contract = input->contracts.count - 1;
    parcel->name = VEC_LAST(&input->contracts).name;
    parcel->size = text.size;
    parcel->text = malloc(text.size);
    if (parcel->text == NULL)
        trap_raise(input->arena->trap, FAULT_SYSTEM, "out of memory");
    memcpy(parcel->text, text.bytes, text.size);

    (void)pthread_mutex_lock(&relay->lock);
    relay->last->next = parcel;
    relay->last = parcel;
    relay->unread++;
    (void)pthread_cond_signal(&relay->changed);
    (void)pthread_mutex_unlock(&relay->lock);
}

void relay_read(struct relay *relay, struct blob text)
{
    struct contract *contract = &VEC_LAST(&relay->input->contracts);

    if (text.size == 0)
        return;
    if (relay->has_helper && has_room(relay))
        hand_over(relay, text);
    else
        contract->unit = read_one(relay->input, contract->name, text, relay->scratch);
}

static bool start_helper(struct relay *relay)
{
    struct helper *helper = &relay->helper;

    helper->arena.trap = helper->scratch.trap = &helper->trap;
    helper->input = (struct input){.arena = &helper->arena, .path = relay->input->path};
    helper->parcel = relay->last = &relay->head;
    return pthread_create(&helper->thread, NULL, help, relay) == 0;
}

static void finish_helper(struct relay *relay)
{
    (void)pthread_mutex_lock(&relay->lock);
    relay->ended = true;
    (void)pthread_cond_signal(&relay->changed);
    (void)pthread_mutex_unlock(&relay->lock);
    (void)pthread_join(relay->helper.thread, NULL);
    for (const struct parcel *parcel = relay->head.next; parcel != NULL; parcel = parcel->next) {
        relay->input->contracts.at[parcel->contract].unit = parcel->unit;
        free(parcel->text);
    }
    arena_free(&relay->helper.scratch);
    arena_adopt(relay->input->arena, &relay->helper.arena);
}

static void run_body(void *argument)
{
    struct relay *relay = argument;

    relay->body(relay->context, relay);
}

void with_relay(struct input *input, bool threaded, struct arena *scratch,
                void (*body)(void *context, struct relay *relay), void *context)
{
    struct trap *trap = scratch->trap;
    struct relay relay = {
        .input = input,
        .scratch = scratch,
        .body = body,
        .context = context,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };

    relay.has_helper = threaded && start_helper(&relay);
    const bool done = trap_run(trap, run_body, &relay);
    if (relay.has_helper)
        finish_helper(&relay);
    (void)pthread_cond_destroy(&relay.changed);
    (void)pthread_mutex_destroy(&relay.lock);
    if (relay.failed)
        trap_raise(trap, relay.helper.trap.fault, "%s", relay.helper.trap.message);
    if (!done)
        trap_rethrow(trap);
}
