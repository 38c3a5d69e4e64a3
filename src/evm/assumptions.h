/* assumptions.h - all that a compile takes for granted, beyond the meaning of each opcode.
 *
 * The input means its run with unlimited gas and stack. The output gives exactly that result, or
 * runs out of gas. No stage may rely on a premise that is not stated here. */
#ifndef EVMSPILL_EVM_ASSUMPTIONS_H
#define EVMSPILL_EVM_ASSUMPTIONS_H

/* Gas. A call has less than 2^GAS_BITS of it, and the other bounds follow from that. They hold of
 * the output's run, never of the input's: a value is small on these grounds only at a point that
 * the output reaches by paying for it. */
enum {
    GAS_BITS = 64,

    /* Each trip of a loop costs gas, so fewer than 2^TRIP_BITS of them complete. */
    TRIP_BITS = GAS_BITS,

    /* Memory of w words costs over w^2 / 2^9, so an access that succeeds, and is not empty, ends
     * below 2^MEMORY_BITS. */
    MEMORY_BITS = (GAS_BITS + 9 + 1) / 2 + 5,
};

/* Keccak. Nobody can find distinct inputs whose hashes lie within 2^KECCAK_GAP_BITS of each other,
 * or an input whose hash lies that near to 0. */
enum {
    KECCAK_GAP_BITS = 32
};

/* Memory. Nothing is assumed of a unit without program.memory_safe. One with it keeps the promise
 * of MEMORYGUARD g: for any start h >= g of the heap, its results are the same, and it needs no
 * byte from g up to h. That it sees and changes no slot is all that follows. An address may fall
 * below g however it was made, and the word at 0x40 may hold anything.
 *
 * Such a unit has two liberties that the promise lacks, and the output allows for both. It may
 * borrow the words within GUARD_MARGIN_BYTES of g or of h. And a path that goes on to halt may
 * overwrite any bytes, at an instruction with INSTR_OVERRUNS, and read back what it wrote. */
enum {
    GUARD_MARGIN_BYTES = 128
};

/* Labels. A unit's results are the same whichever distinct numbers from 1 to 2^32 - 1 its labels
 * have, and a computed jump goes only to a label that the unit or its parent uses as data. */

/* Pointer targets. Nothing is assumed of the jumps of any producer but the fork. A unit counts as
 * the fork's if it has a MEMORYGUARD, calls through pointers only by comparing them with labels,
 * and either names solc in its metadata or gives each such call a source range of its own. Then:
 *
 * 1. A pointer that is called holds no function, or one whose arguments and results take as many
 *    words as the call's type says. Only assembly can break that, and the call may then be INVALID.
 * 2. Every path through a function, whether or not it can run, is laid out for one stack. It
 *    reaches nothing below the return address, never passes or computes with that, and jumps to no
 *    other word of the stack. Only a getter leaves a copy of it behind, and it returns by a
 *    DUP and a JUMP.
 * 3. A call's return address is the label after its jump, or after the last of the jumps that one
 *    call through a pointer chooses from. No other jump to a label has the label after it on the
 *    stack. A return label is never used as data.
 * 4. A jump backwards that is no call, and that a call through a pointer may follow, goes to the
 *    head of a loop that the run has entered. */

#endif
