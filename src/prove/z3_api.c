#include "prove/z3_api.h"

#if HAVE_Z3
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "support/trap.h"

struct z3_api z3_api;
static char problem[TRAP_MESSAGE_SIZE];

static void note_problem(void)
{
    (void)snprintf(problem, sizeof problem, "Z3 cannot be loaded (%s); install libz3-dev",
                   dlerror());
}

static void find_function(void *library, const char *name, void *pointer)
{
    void *address = dlsym(library, name);

    if (address == NULL)
        note_problem();
    memcpy(pointer, (const void *)&address, sizeof address);
}

static void load(void)
{
    void *library = dlopen(Z3_LIBRARY, RTLD_LAZY | RTLD_LOCAL);

    if (library == NULL) {
        note_problem();
        return;
    }
#define Z3_FUNCTION(name) find_function(library, "Z3_" #name, (void *)&z3_api.name);
#include "prove/z3_api.def"
}

const char *load_z3(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    (void)pthread_once(&once, load);
    return problem[0] != '\0' ? problem : NULL;
}

#else

const char *load_z3(void)
{
    return "this evmspill was built without Z3; install libz3-dev, and build it again";
}

#endif
