/* relay.h - reads the assemblies of a large document on a second thread, while the first goes on
 * through the document. The input and the fault that is reported are as with one thread. */
#ifndef EVMSPILL_READ_RELAY_H
#define EVMSPILL_READ_RELAY_H

#include "read/input.h"

struct relay;

/* Runs `body`, and returns once every assembly that it passed to relay_read() is in its contract.
 * Without `threaded`, each is read as it is passed. */
void with_relay(struct input *input, bool threaded, struct arena *scratch,
                void (*body)(void *context, struct relay *relay), void *context);

/* Reads the JSON assembly of the input's last contract. `text` need only last for the call. */
void relay_read(struct relay *relay, struct blob text);

#endif
