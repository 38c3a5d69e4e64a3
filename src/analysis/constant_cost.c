#include "analysis/constant_cost.h"

#include "analysis/cost.h"

enum {
    SHORTEST_WORTH_A_RECIPE = 5,
    ADDRESS_BYTES = 20
};

static float plain_cost(unsigned bytes, float weight)
{
    return (bytes == 0 ? 2.0F : 3.0F) * weight + 1 + (float)bytes;
}

static float recipe_cost(const struct recipe *recipe, float weight)
{
    const int inversions = recipe->invert_seed + recipe->invert_result;
    const int shifts = (recipe->shift_left != 0) + (recipe->shift_right != 0);

    return plain_cost(word_byte_length(recipe->seed), weight) +
           (float)(inversions + 2 * shifts) * 3 * weight + (float)(inversions + 3 * shifts);
}

static void consider(struct recipe *best, struct recipe recipe, float weight)
{
    recipe.cost = recipe_cost(&recipe, weight);
    if (recipe.cost < best->cost)
        *best = recipe;
}

/* The number is some bits shifted left; those are pushed, or cut from a negative word. */
static void consider_shifts(struct recipe *best, word number, bool invert_result, float weight)
{
    const unsigned low = word_trailing_zeros(number) % WORD_BITS;
    const word bits = word_shr(number, low);
    const unsigned high = (WORD_BITS - word_bit_length(bits)) % WORD_BITS;
    struct recipe recipe = {
        .seed = bits, .shift_left = (uint8_t)low, .invert_result = invert_result};

    consider(best, recipe, weight);
    recipe.invert_seed = true;
    recipe.seed = word_shr(word_not(number), low);
    consider(best, recipe, weight);
    if (word_equal(bits, word_mask(word_bit_length(bits))) && !word_is(bits, 0)) {
        recipe.seed = word_of(0);
        recipe.shift_right = (uint8_t)high;
        consider(best, recipe, weight);
    }
}

struct recipe constant_recipe(const struct program *program, word number, float weight)
{
    const unsigned bytes = word_byte_length(number);
    struct recipe best = {.seed = number, .cost = plain_cost(bytes, weight)};

    if (bytes < SHORTEST_WORTH_A_RECIPE || program->settings->level == LEVEL_O0)
        return best;
    const float damped = damped_weight(program, weight);

    best.cost = plain_cost(bytes, damped);
    consider_shifts(&best, number, false, damped);
    consider_shifts(&best, word_not(number), true, damped);
    best.cost = recipe_cost(&best, weight);
    return best;
}

float constant_cost(const struct program *program, value_id constant, float weight)
{
    const struct constant *known = ir_constant_of(program, constant);

    switch (known->kind) {
    case CONSTANT_NUMBER:
        return constant_recipe(program, known->number, weight).cost;
    case CONSTANT_LIBRARY:
        return plain_cost(ADDRESS_BYTES, weight);
    case CONSTANT_IMMUTABLE:
        return plain_cost(WORD_BYTES, weight);
    default:
        return plain_cost(2, weight);
    }
}
