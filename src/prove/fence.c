/* EXP is priced by size, so it must stay between the same two readings of the gas. Each reading
 * gives the world a new term, which therefore names the stretch up to the next. */
#include "prove/walk.h"

void note_power(struct simulation *sim, const struct path *path, enum side side, term power)
{
    struct walk *walk = sim->walk;
    const term stretch = path->stores[side][STORE_WORLD];

    table_set(sim->arena, &walk->powers[side], power->id, 0);
    table_set(sim->arena, &walk->powers[side], (uint64_t)(stretch->id + 1) << 32 | power->id, 0);
    VEC_PUSH(sim->arena, &walk->placed_powers, (uint64_t)(stretch->id + 1) << 32 | power->id);
}

bool powers_stay(struct simulation *sim)
{
    const struct walk *walk = sim->walk;

    VEC_EACH (each, &walk->placed_powers)
        for (unsigned side = 0; side < SIDES; side++)
            if (table_get(&walk->powers[side], (uint32_t)*each) != NO_ID &&
                table_get(&walk->powers[side], *each) == NO_ID)
                return give_up(sim, "an EXP may cross a reading of the gas");
    return true;
}
