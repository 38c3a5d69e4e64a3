/* Shows the rules and the transfer functions to the tests that are written in JavaScript.
 *
 *   probe rules    prints each rule as a line of JSON
 *   probe ranges   answers each line "BYTE COUNT WORD..." of hex, with COUNT words for each
 * operand, with "LOW HIGH MUST MAY": the range of the result over the ranges that hold them */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/range/range.h"
#include "opt/scalar/rule.h"

/* Returns the terms that follow the expression. */
static const uint16_t *print_expression(const uint16_t *terms)
{
    const unsigned term = *terms++;

    if (term_is_qualifier(term))
        return print_expression(terms);
    if (term >= TERM_ZERO) {
        printf("%u", term - TERM_ZERO);
    } else if (term >= TERM_ONES) {
        printf("\"%s\"", term == TERM_ONES ? "ONES" : "WIDTH");
    } else if (term_is_variable(term)) {
        printf("\"%c\"", "XYZVKLABC"[term - TERM_X]);
    } else {
        printf("[\"%s\"", term == TERM_TEST ? "TEST" : op_table[term].name);
        for (unsigned i = 0; i < (term == TERM_TEST ? 1 : op_table[term].inputs); i++) {
            printf(",");
            terms = print_expression(terms);
        }
        printf("]");
    }
    return terms;
}

static void print_rules(const struct rule_set *set)
{
    for (const struct rule *rule = set->rules; rule < set->rules + set->count; rule++) {
        printf("{\"text\":\"%s\",\"pattern\":", rule->text);
        print_expression(rule->pattern);
        printf(",\"result\":");
        print_expression(rule->result);
        printf(",\"guards\":[");
        for (const uint16_t *guard = rule->guard; *guard != TERM_END;) {
            printf("%s", guard == rule->guard ? "" : ",");
            guard = print_expression(guard);
        }
        printf("]}\n");
    }
}

static bool read_word(word *result)
{
    char digits[WORD_HEX_SIZE];

    return scanf("%64s", digits) == 1 && word_parse(digits, strlen(digits), 16, result);
}

static bool read_range(uint64_t count, struct range *range)
{
    word member;

    for (uint64_t i = 0; i < count; i++) {
        if (!read_word(&member))
            return false;
        const struct range exact = range_exactly(member);
        if (i == 0)
            *range = exact;
        range_join(range, &exact);
    }
    return count > 0;
}

static bool answer_ranges(void)
{
    word byte;
    word count;

    while (read_word(&byte) && read_word(&count)) {
        const enum op op = (uint8_t)byte.limb[0];
        struct range args[MOST_OPERANDS];
        char hex[4][WORD_HEX_SIZE];

        for (unsigned i = 0; i < MIN_OF(op_table[op].inputs, MOST_OPERANDS); i++)
            if (!read_range(word_clamp(count), &args[i]))
                return false;
        const struct range result = range_apply(op, args);
        printf("%s %s %s %s\n", word_to_hex(result.low, hex[0]), word_to_hex(result.high, hex[1]),
               word_to_hex(result.must, hex[2]), word_to_hex(result.may, hex[3]));
    }
    return feof(stdin) != 0;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "rules") == 0) {
        print_rules(&simplifying_rules);
        print_rules(&lowering_rules);
        return EXIT_SUCCESS;
    }
    return argc == 2 && strcmp(argv[1], "ranges") == 0 && answer_ranges() ? EXIT_SUCCESS
                                                                          : EXIT_FAILURE;
}
