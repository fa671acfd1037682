/* Sets of squares and of lines. The includer defines TARGET, the instructions to compile for. */
#pragma once
#include "search.h"

#define SMALL static inline TARGET __attribute__((always_inline))
#define RULE static TARGET __attribute__((unused))
#define UNROLLED _Pragma("GCC unroll 16")
#define EACH(square, set)                                                              \
    for (Squares rest_ = (set), square; rest_ && (square = __builtin_ctzll(rest_), 1); \
         rest_ &= rest_ - 1)
#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_RELAXED)
#define STORE(word, value) __atomic_store_n(&(word), value, __ATOMIC_RELAXED)

#define EVERYWHERE (~(Squares)0)

SMALL Squares only(int square) { return (Squares)1 << square; }
SMALL Squares lowest(Squares set) { return set & -set; }
SMALL Squares highest(Squares set) { return only(63 - __builtin_clzll(set)); }
SMALL int index_of(Squares set) { return __builtin_ctzll(set); }
SMALL int size(Squares set) { return __builtin_popcountll(set); }
SMALL bool several(Squares set) { return set & (set - 1); }
SMALL bool uses(const Search *search, int rule) { return !(search->pruning_off & rule); }

/* Counts a node. True once the work has to stop. */
SMALL bool is_spent(Search *search) {
    return ++search->nodes > search->budget || LOAD(*search->stop);
}

SMALL Lines in_each_direction(Squares set) { return (Lines){set, set, set, set}; }
SMALL Squares in_any_direction(Lines sets) { return sets[0] | sets[1] | sets[2] | sets[3]; }
SMALL bool any(Lines lines) { return in_any_direction(lines); }

/* Every square of these lines. */
SMALL Squares squares_of(const Geometry *game, Lines lines) {
    Lines covered = lines;
    for (int i = 1; i < game->k; i++) covered = lines | covered << game->step;
    return in_any_direction(covered);
}

/* The squares that lie in at least one of these lines, and in at least two. */
typedef struct {
    Squares once, twice;
} Cover;

SMALL Cover cover_of(const Geometry *game, Lines lines) {
    Lines once = lines, twice = {0};
    for (int i = 1; i < game->k; i++) lines <<= game->step, twice |= once & lines, once |= lines;
    Squares straight = once[0] | once[1], diagonal = once[2] | once[3];
    Squares crossing = (once[0] & once[1]) | (once[2] & once[3]) | (straight & diagonal);
    return (Cover){straight | diagonal, crossing | in_any_direction(twice)};
}
