/* The gravity search as Python calls it. in_c.py describes the arguments. */
#include "../../../native.h"

#include "features.h"
#include "table.h"

enum { STACK_BYTES = 1536 * KB };

/* A board, and the score to test it against. */
typedef struct {
    Game game;
    int64_t pruning_off;
    Memory networks, shared, busy, own_table, history, stop;
    Squares own, other;
    int64_t beta, budget;
} Question;

static Prover *prover_for(const Game *game) {
#if defined(__x86_64__)
    if (game->instructions <= AVX2)
        return game->k == 4 && !game->misere ? gravity_four_with_avx2 : gravity_with_avx2;
#endif
    return gravity_anywhere;
}

static Table table_in(Memory memory) { return (Table){start_of(memory), memory.bytes / sizeof(Entry)}; }

static void start(Search *search, const Question *question) {
    const Game *game = &question->game;
    const Network *networks = start_of(question->networks);
    *search = (Search){.quick = networks, .thorough = networks + 1, .salt = game->salt * 0x94D049BB133111EB,
                       .pruning_off = question->pruning_off, .shared = table_in(question->shared),
                       .own = table_in(question->own_table), .history = start_of(question->history),
                       .busy = start_of(question->busy), .stop = start_of(question->stop)};
    lay_out_grid(&search->grid, game->rows, game->cols, game->k, game->misere);
}

/* Python's squares go in reading order, from the top left. */
static int in_reading_order(const Grid *grid, int square) {
    return (grid->rows - 1 - grid->row[square]) * grid->cols + square / grid->rows;
}

static Squares from_python(const Grid *grid, Squares mask) {
    Squares set = 0;
    EACH(square, grid->board) set |= (mask >> in_reading_order(grid, square) & 1) << square;
    return set;
}

static int prove_with_restarts(Prover *prove, Search *search, Squares own, Squares other, int beta,
                               int64_t budget) {
    for (;;) {
        search->budget = budget_until_restart(search->nodes, budget, search->busy);
        int bound = prove(search, own, other, beta);
        if (!search->is_stopped || search->nodes >= budget || LOAD(*search->stop)) return bound;
    }
}

typedef struct {
    int64_t is_stopped, bound;
    Squares move;
    int64_t nodes;
    uint8_t untried_count, untried[MOST_COLUMNS];
} Reply;

EXPORTED(gravity_bound, Question, Reply, STACK_BYTES) {
    Search search;
    start(&search, call);
    const Grid *grid = &search.grid;
    result->bound = prove_with_restarts(prover_for(&call->game), &search, from_python(grid, call->own),
                                 from_python(grid, call->other), call->beta, call->budget);
    result->is_stopped = search.is_stopped;
    result->nodes = search.nodes;
    if (!search.is_stopped && result->bound >= call->beta && search.move)
        result->move = only(in_reading_order(grid, index_of(search.move)));
    result->untried_count = search.is_stopped ? search.untried_count : 0;
    for (int i = 0; i < result->untried_count; i++)
        result->untried[i] = in_reading_order(grid, search.untried[i]);
}

/* What tools/move_order.py fits the networks on. */
typedef struct {
    Features features[MOST_COLUMNS];
    uint8_t count, squares[MOST_COLUMNS];
} SafeMoves;

EXPORTED(gravity_features, Question, SafeMoves, STACK_BYTES) {
    Search search;
    start(&search, call);
    const Grid *grid = &search.grid;
    Board board = board_of(grid, from_python(grid, call->own), from_python(grid, call->other));
    View view;
    make_view(grid, &board, call->beta, &view);
    EACH(square, safe_moves(grid, &board)) {
        Board child = after(grid, &board, only(square));
        Features *features = &result->features[result->count];
        describe_board(grid, &view, call->beta, &features->board);
        describe_move(grid, &view, only(square), &child, &features->move);
        describe_lookahead(grid, &view, only(square), &child, &features->lookahead);
        result->squares[result->count++] = in_reading_order(grid, square);
    }
}
