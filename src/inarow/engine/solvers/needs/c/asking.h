/* What the bindings of both widths do. */
#pragma once
#include "../../../native.h"

#include <string.h>

#include "pairing.h"
#include "table.h"

static Answer prove_with_restarts(Prover *prove, Search *search, Question asked, int64_t budget) {
    Answer answer;
    do {
        search->budget = budget_until_restart(search->nodes, budget, search->busy);
        answer = prove(search, asked);
    } while (answer == UNKNOWN && search->nodes < budget && !LOAD(*search->stop));
    return answer;
}

/* Iterative deepening, until the answer is not no. Returns it, and sets the mover's best move. */
static Answer deepen(Prover *prove, Search *search, Question *asked, int most_plies, int64_t budget,
                     Squares *move) {
    for (;; asked->plies += 2) {
        Answer answer = prove_with_restarts(prove, search, *asked, budget);
        if (answer == (asked->attacker_moves ? YES : NO)) *move = search->move;
        if (answer != NO || asked->plies >= most_plies) return answer;
    }
}

/* What every call starts with. */
typedef struct {
    Game game;
    int64_t pruning_off;
    Memory busy, history, table, stop;
} Setting;

static void start(Search *search, const Setting *setting) {
    *search = (Search){.pruning_off = setting->pruning_off, .table = start_of(setting->table),
                       .table_size = setting->table.bytes / sizeof(Entry), .busy = start_of(setting->busy),
                       .history = start_of(setting->history), .stop = start_of(setting->stop)};
}

typedef struct IN_WORDS {
    int64_t answer, plies;
    Squares move;
    int64_t nodes;
    Squares zone;
    uint8_t untried_count, untried[SET_BITS];
} Reply;

static void reply_to(Prover *prove, Search *search, Question asked, int most_plies, int64_t budget,
                     Reply *reply) {
    Squares move = 0;
    reply->answer = deepen(prove, search, &asked, most_plies, budget, &move);
    reply->move = move;
    reply->plies = asked.plies;
    reply->nodes = search->nodes;
    reply->zone = search->zone;
    reply->untried_count = reply->answer == UNKNOWN ? search->untried_count : 0;
    memcpy(reply->untried, search->untried, reply->untried_count);
}

typedef struct {
    uint8_t is_found, square_count, pairs[64][2];
} Pairs;

static bool pair_up_normally(Matching *m, const Grid *grid, Squares attacker, Squares defender) {
    View view = view_of(grid, attacker, defender);
    return !any(view.own_needs & ~view.over[1]) && match(m, grid, view.own_needs, view.open, 0);
}

static void list_pairs(Matching *m, Squares given_up, Pairs *result) {
    char filled[MOST_GROUPS] = {0};
    EACH(square, m->held) {
        int group = m->holder[square];
        result->pairs[group][filled[group]++ & 1] = square;
    }
    EACH(square, given_up) memset(result->pairs[m->count++], square, 2);
    result->square_count = 2 * m->count;
}

typedef struct { Memory from, to; } Tables;

static void copy_table(const Tables *tables) {
    Entry *from = start_of(tables->from), *to = start_of(tables->to);
    for (uint64_t i = 0; i < tables->from.bytes / sizeof(Entry); i++) {
        Key key;
        Known known = read_entry(from + i, &key);
        if (known.work) put(bucket_of(to, tables->to.bytes / sizeof(Entry), key), key, known);
    }
}
