/* Counts nodes, and gives the squares of sets of lines. */
#pragma once
#include "search.h"

SMALL bool uses(const Search *search, int rule) { return !(search->pruning_off & rule); }

/* Counts a node. True once the work has to stop. */
SMALL bool is_spent(Search *search) {
    return ++search->nodes > search->budget || LOAD(*search->stop);
}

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
