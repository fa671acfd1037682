/* Works out a board's columns and lines. */
#include <stdlib.h>

#include "search.h"

static void add_lines_from(Grid *grid, int col, int row) {
    static const int MOVES[DIRECTIONS][2] = {[UP] = {0, 1}, {1, 0}, {1, 1}, {1, -1}};
    int start = col * grid->rows + row;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int right = MOVES[direction][0], up = MOVES[direction][1];
        int last_col = col + right * (grid->k - 1), last_row = row + up * (grid->k - 1);
        if (last_col >= grid->cols || last_row < 0 || last_row >= grid->rows) continue;
        int step = grid->k > 1 ? right * grid->rows + up : 0;
        grid->all[direction] |= only(start);
        grid->step[direction] = step;
        for (int i = 0, square = start; i < grid->k; i++, square += step) {
            grid->through[square][direction] |= only(start);
            grid->line[direction][start] |= only(square);
            grid->support[direction][start] |= grid->column[square] & EVERYWHERE >> (63 - square);
        }
    }
}

static void add_neighbors(Grid *grid, int col, int row) {
    int square = col * grid->rows + row;
    for (int near_col = col - (col > 0); near_col <= col + 1 && near_col < grid->cols; near_col++) {
        grid->columns_around[square] |= grid->column[near_col * grid->rows];
        for (int near_row = row - (row > 0); near_row <= row + 1 && near_row < grid->rows; near_row++)
            grid->around[square] |= only(near_col * grid->rows + near_row);
    }
}

void lay_out_grid(Grid *grid, int rows, int cols, int k, bool misere) {
    *grid = (Grid){.rows = rows, .cols = cols, .k = k, .misere = misere};
    for (int col = 0, square = 0; col < cols; col++)
        for (int row = 0; row < rows; row++, square++) {
            grid->board |= only(square);
            if (row == 0) grid->floor |= only(square);
            if (row == rows - 1) grid->top |= only(square);
            if ((rows - 1 - row) % 2 == 0) grid->top_parity |= only(square);
            grid->column[square] = (only(rows) - 1) << col * rows;
            grid->row[square] = row;
            grid->off_center[square] = abs(2 * col + 1 - cols);
        }
    for (int col = 0; col < cols; col++)
        for (int row = 0; row < rows; row++) {
            add_lines_from(grid, col, row);
            add_neighbors(grid, col, row);
        }
}
