/* Which move to try first. It changes no answer, only the time. */
#pragma once
#include "needs.h"

/* [square] -> the weights of the needs through it, summed */
typedef struct {
    uint16_t of[64];
} Promise;

/* What a need of 2, 3, 4, 5, and 6 or more squares weighs. Found by trial, on node counts. */
enum { WEIGHED = 5 };
typedef struct {
    uint16_t own[WEIGHED], other[WEIGHED];
} Taste;

static const Taste ATTACKERS_TASTE = {{256, 288, 96, 32, 16}, {128, 64, 32, 16, 8}};
static const Taste DEFENDERS_TASTE = {{360, 96, 21, 19, 8}, {214, 128, 64, 32, 16}};

#define LANES (WIDTH / 2)
typedef uint16_t Weights __attribute__((vector_size(WIDTH), aligned(2), may_alias));

/* Adds the weight in each lane whose bit is set. */
SMALL Weights add_where(Weights sums, Squares bits, uint16_t weight) {
#if WIDTH == 64
    __m512i before = (__m512i)sums;
    return (Weights)_mm512_mask_add_epi16(before, bits, before, _mm512_set1_epi16(weight));
#else
    Weights lane_bits;
    UNROLLED for (int lane = 0; lane < LANES; lane++) lane_bits[lane] = 1 << lane;
    return sums + ((Weights)((lane_bits & (uint16_t)bits) != 0) & weight);
#endif
}

SMALL void weigh(const Geometry *game, const View *view, const Taste *taste, Promise *promise) {
    Lines own[WEIGHED], other[WEIGHED];
    UNROLLED for (int i = 0; i < WEIGHED; i++) {
        Lines sized = i + 1 < WEIGHED ? view->over[i + 1] & ~view->over[i + 2] : view->over[i + 1];
        own[i] = view->own_needs & sized, other[i] = view->other_needs & sized;
    }
    uint16_t by_start[DIRECTIONS][2 * 64]; /* the first half stands for starts before the board */
    UNROLLED for (int direction = 0; direction < DIRECTIONS; direction++)
        UNROLLED for (int first = 0; first < 64; first += LANES) {
            Weights sums = {0};
            *(Weights *)&by_start[direction][first] = sums;
            UNROLLED for (int i = 0; i < WEIGHED; i++) {
                sums = add_where(sums, own[i][direction] >> first, taste->own[i]);
                sums = add_where(sums, other[i][direction] >> first, taste->other[i]);
            }
            *(Weights *)&by_start[direction][64 + first] = sums;
        }
    UNROLLED for (int first = 0; first < 64; first += LANES) {
        Weights sums = *(Weights *)&game->centrality[first];
        for (int i = 0; i < game->k; i++)
            UNROLLED for (int direction = 0; direction < DIRECTIONS; direction++)
                sums += *(Weights *)&by_start[direction][64 + first - i * game->step[direction]];
        *(Weights *)&promise->of[first] = sums;
    }
}

SMALL void favor(Promise *promise, Squares move) {
    promise->of[index_of(move)] += promise->of[index_of(move)] / 4;
}

SMALL Squares most_promising(const Promise *promise, Squares moves) {
    int best = 0;
    EACH(square, moves) {
        int ranked = promise->of[square] << 6 | square;
        best = ranked > best ? ranked : best;
    }
    return only(best & 63);
}

SMALL Squares image_of(const uint8_t *symmetry, Squares set) {
    Squares image = 0;
    EACH(square, set) image |= only(symmetry[square]);
    return image;
}

/* The move and its symmetric twins. Only early boards are worth a look. */
SMALL Squares twins_of(const Search *search, Squares own, Squares other, Squares move) {
    Squares twins = move;
    if (size(own | other) > 6 || !uses(search, SYMMETRY)) return twins;
    for (int i = 0; i < search->game.symmetry_count; i++) {
        const uint8_t *symmetry = search->game.symmetries[i];
        if (image_of(symmetry, own) == own && image_of(symmetry, other) == other) twins |= image_of(symmetry, move);
    }
    return twins;
}
