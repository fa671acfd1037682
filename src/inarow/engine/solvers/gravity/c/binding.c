/* The gravity search as Python calls it. in_c.py describes the arguments. */
#include "../../../_native.h"

#include "features.h"
#include "table.h"

enum { NODES_BETWEEN_LOOKS = 20000 };

/* What every call shares: see `GravitySetting` in in_c.py. */
typedef struct {
    Prover *prove;
    Search search;
    Py_buffer networks, shared, own, busy, stop;
} Setting;

static Prover *prover_for(int instructions, const Grid *grid) {
#if defined(__x86_64__)
    if (instructions != SSE2) return grid->k == 4 && !grid->misere ? gravity_four_with_avx2 : gravity_with_avx2;
#endif
    return gravity_anywhere;
}

static Table table_in(const Py_buffer *memory) { return (Table){memory->buf, memory->len / sizeof(Entry)}; }

static bool is_a_table(const Py_buffer *memory) {
    Table table = table_in(memory);
    return table.count >= BUCKET && !several(table.count) && !((uintptr_t)table.entries % sizeof(uint64_t));
}

static void let_go(Setting *s) {
    Py_buffer *buffers[] = {&s->networks, &s->shared, &s->own, &s->busy, &s->stop};
    for (int i = 0; i < 5; i++) PyBuffer_Release(buffers[i]);
}

static int read_setting(PyObject *tuple, Setting *s) {
    if (!tuple) return let_go(s), 1; /* a later argument was refused */
    const char *instructions;
    int rows, cols, k, misere, pruning_off;
    unsigned long long salt;
    if (!PyArg_ParseTuple(tuple, "s(iiip)Kiy*w*w*w*w*", &instructions, &rows, &cols, &k, &misere, &salt,
                          &pruning_off, &s->networks, &s->shared, &s->own, &s->busy, &s->stop))
        return 0;
    int set = find_instruction_set(instructions);
    bool is_a_board = 0 < rows && rows <= 26 && 0 < cols && cols <= MOST_COLUMNS && rows * cols <= 64 && k > 0;
    bool fit = is_a_board && s->networks.len == 2 * sizeof(Network) && is_a_table(&s->shared) &&
               is_a_table(&s->own) && s->stop.len && (!s->busy.len || s->busy.len == 8 * BUSY_SLOTS);
    if (set >= 0 && !fit) PyErr_SetString(PyExc_ValueError, "the rules or a buffer do not fit");
    if (PyErr_Occurred()) return let_go(s), 0;
    const Network *networks = s->networks.buf;
    s->search = (Search){.quick = networks, .thorough = networks + 1, .salt = salt * 0x94D049BB133111EB,
                         .pruning_off = pruning_off, .shared = table_in(&s->shared), .own = table_in(&s->own),
                         .busy = s->busy.len ? s->busy.buf : NULL, .stop = s->stop.buf};
    lay_out_grid(&s->search.grid, rows, cols, k, misere);
    s->prove = prover_for(set, &s->search.grid);
    return Py_CLEANUP_SUPPORTED;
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

/* With other threads at work, it starts over now and then. The table leads it back at once, unless
 * one of them has settled a board above it, and so made its work needless. */
static int bound_within(Setting *s, Squares own, Squares other, int aim, int64_t budget) {
    Search *search = &s->search;
    for (;;) {
        int64_t next_look = search->nodes + NODES_BETWEEN_LOOKS + search->nodes / 16;
        search->budget = search->busy && next_look < budget ? next_look : budget;
        int bound = s->prove(search, own, other, aim);
        if (!search->has_stopped || search->nodes >= budget || LOAD(*search->stop)) return bound;
    }
}

PyObject *gravity_bound(PyObject *module, PyObject *arguments) {
    Setting s;
    unsigned long long own, other;
    int aim, bound;
    long long budget;
    if (!PyArg_ParseTuple(arguments, "O&KKiL", read_setting, &s, &own, &other, &aim, &budget)) return NULL;
    Search *search = &s.search;
    const Grid *grid = &search->grid;
    Py_BEGIN_ALLOW_THREADS
    bound = bound_within(&s, from_python(grid, own), from_python(grid, other), aim, budget);
    Py_END_ALLOW_THREADS
    let_go(&s);
    bool has_a_move = !search->has_stopped && bound >= aim && search->move;
    unsigned long long move = has_a_move ? only(in_reading_order(grid, index_of(search->move))) : 0;
    Py_ssize_t untried = search->has_stopped ? search->untried_count : 0;
    for (int i = 0; i < untried; i++) search->untried[i] = in_reading_order(grid, search->untried[i]);
    return Py_BuildValue("NKLy#", search->has_stopped ? Py_NewRef(Py_None) : PyLong_FromLong(bound), move,
                         (long long)search->nodes, search->untried, untried);
}

PyObject *gravity_features(PyObject *module, PyObject *arguments) {
    Setting s;
    unsigned long long own, other;
    int aim;
    if (!PyArg_ParseTuple(arguments, "O&KKi", read_setting, &s, &own, &other, &aim)) return NULL;
    let_go(&s);
    const Grid *grid = &s.search.grid;
    Board board = board_of(grid, from_python(grid, own), from_python(grid, other));
    Outlook view;
    look_at(grid, &board, aim, &view);
    Feature features[MOST_COLUMNS][ALL_FEATURES];
    uint8_t squares[MOST_COLUMNS];
    Py_ssize_t count = 0;
    EACH(square, safe_moves(grid, &board)) {
        Board then = after(grid, &board, only(square));
        describe_board(grid, &view, aim, features[count]);
        describe_move(grid, &view, only(square), &then, features[count] + BOARD_FEATURES);
        describe_thoroughly(grid, &view, only(square), &then, features[count] + QUICK_FEATURES);
        squares[count++] = in_reading_order(grid, square);
    }
    return Py_BuildValue("y#y#", squares, count, features, count * (Py_ssize_t)sizeof *features);
}
