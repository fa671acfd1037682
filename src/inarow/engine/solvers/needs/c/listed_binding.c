/* The zone search past 64 squares, as Python calls it. listed.py describes the arguments. */
#define LISTED
#include "asking.h"

enum { STACK_BYTES = 2 * MB };

typedef struct IN_WORDS {
    Setting setting;
    Memory lines, symmetries;
    Squares board, attacker, defender;
    int64_t attacker_moves, plies, most_plies, budget;
} Asked;

static void start_on_a_list(Search *search, const Asked *call) {
    Grid *grid = &search->grid;
    start(search, &call->setting);
    grid->board = grid->window = call->board;
    grid->lines = start_of(call->lines);
    for (uint64_t line = 0; line < call->lines.bytes / sizeof(Squares); line++) {
        uint64_t bit = (uint64_t)1 << line % 64, words[] = {WORDS_OF(grid->lines[line]), line};
        grid->all[line / 64] |= bit;
        EACH(square, grid->lines[line]) grid->through[square][line / 64] |= bit;
        grid->salt = key_of(grid, words, 3).half[0];
    }
    grid->in_window = grid->all;
    grid->symmetry_count = call->symmetries.bytes / SET_BITS;
    if (grid->symmetry_count) memcpy(grid->symmetries, start_of(call->symmetries), call->symmetries.bytes);
}

EXPORTED(listed_ask, Asked, Reply, STACK_BYTES) {
    Prover *prove = prove_listed_anywhere;
#if defined(__x86_64__)
    if (call->setting.game.instructions <= AVX2) prove = prove_listed_with_avx2;
#endif
    Search search;
    start_on_a_list(&search, call);
    Question asked = {call->attacker, call->defender, call->attacker_moves, call->plies};
    reply_to(prove, &search, asked, call->most_plies, call->budget, result);
}

EXPORTED(listed_pair_up, Asked, Pairs, STACK_BYTES) {
    Search search;
    start_on_a_list(&search, call);
    Matching m;
    result->is_found = pair_up_normally(&m, &search.grid, call->attacker, call->defender);
    if (result->is_found) list_pairs(&m, 0, result);
}

EXPORTED(listed_copy_table, Tables, void, 16 * KB) { copy_table(call); }
