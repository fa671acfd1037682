/* What the search's C files share. docs/searches.md explains the words and the pruning. */
#pragma once
#include "../../common.h" /* Here bit 0 is a1, and the rest follow in reading order. */

/* A set of squares under each symmetry. */
typedef uint64_t Images __attribute__((vector_size(64), aligned(8)));

typedef struct {
    int k;
    bool misere;
    Squares board;
    Lines all, through[SET_BITS];
#ifdef LISTED
    const Squares *lines; /* along each row of squares, from one end to the other */
#else
    Lines step;
    Squares shape[DIRECTIONS]; /* of the line that would start on square 0 */
    uint16_t centrality[64];
    Images images[64]; /* of each square */
#endif
    int symmetry_count;
    uint8_t symmetries[7][SET_BITS]; /* the symmetries, less the identity */
    Squares window;       /* where the attacker may attack; see `narrow` */
    Lines in_window;      /* the lines that lie inside it */
    uint64_t salt;        /* keeps the keys of different games apart */
} Grid;

typedef struct {
    uint64_t check[2];
    uint64_t zone[SET_WORDS], facts;
} Entry;

/* [square] -> its merit, in misere. See misere_history.h. */
typedef struct {
    int16_t by_player[2][64], by_open[65][64];
} History;

/* The kinds of pruning. */
enum { PAIRING = 1, CHAINS = 2, ZONES = 4, FORKS = 8, SYMMETRY = 16, TABLE = 32 };
enum { DOMINANCE = 64, COUNTING = 128, HISTORY = 256 }; /* in misere only */

enum { NO_LIMIT = SET_BITS / 2 + 8 }; /* more moves than any player has */
enum { MISERE_PRIORITY = 50000 }; /* of a square in no need. Each need takes some away. */

/* One thread's work on one question. */
typedef struct {
    Grid grid;
    int pruning_off;
    Entry *table;
    uint64_t table_size;
    uint64_t *busy; /* [BUSY_SLOTS], if other threads may work on the same question */
    History *history;
    const uint8_t *stop;
    int64_t nodes, budget;
    Squares root_open;
    Squares killer[SET_BITS + 1]; /* [open squares] -> the attack that last won there */
    Squares move;       /* if the answer favors the mover, a move that does it; none if any does */
    Squares zone;       /* of the last answer, if that was no in normal play, or so far if unknown */
    uint8_t untried[SET_BITS]; /* if unknown: the first moves that are left, in order */
    int untried_count;
} Search;

/* Counts a node. True once the work has to stop. */
INLINE bool must_stop(Search *search) {
    return ++search->nodes > search->budget || LOAD(*search->stop);
}

/* Does the attacker win within `plies` more moves, counting both players'? The game is not over,
 * and the last of those moves is one on which the attacker could win. */
typedef struct {
    Squares attacker, defender;
    bool attacker_moves;
    int plies;
} Question;

typedef Answer Prover(Search *, Question);
Prover prove_with_avx512, prove_with_avx2, prove_anywhere, prove_listed_with_avx2, prove_listed_anywhere;

void lay_out(Grid *grid, int rows, int cols, int k, bool misere, uint64_t salt);
void narrow(Grid *grid, Squares window);
bool take_part(Grid *grid, Squares part, Question *asked);
