/* Fills rows of a block, a tile of WIDTH rows at a time. kernel.py has the same steps in NumPy.
 *
 * The includer defines WIDTH (the bytes in a vector), NAMED, TARGET and NATIVE.
 *
 * A byte holds two slots. A maximum of whole bytes gets the high nibble right, whatever the low
 * one holds, so the low nibble is shifted up and folded in the same way. */

#define PF1 256
#define Vector NAMED(Vector)
#define Words NAMED(Words)
typedef uint8_t Vector __attribute__((vector_size(WIDTH), aligned(1), may_alias));
typedef uint16_t Words __attribute__((vector_size(WIDTH)));

#define STEP static inline TARGET __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#define AT(pointer) (*(Vector *)(pointer))
#define MAXIMUM(a, b) ((Vector)NATIVE(max_epu8, a, b))
#define LOW_UP(v) ((Vector)((Words)(v) << 4))
#define JOIN(high, low) (((high) & 0xF0) | ((Vector)((Words)(low) >> 4) & 0x0F))

/* 16 vectors in, WIDTH pieces of 16 bytes out. Four rounds of interleaving transpose each lane. */
STEP void NAMED(transpose)(uint8_t *out, int64_t stride, Vector in[16]) {
    Vector next[16];
    UNROLLED for (int round = 0; round < 4; round++) {
        UNROLLED for (int i = 0; i < 8; i++) {
            next[2 * i] = (Vector)NATIVE(unpacklo_epi8, in[i], in[i + 8]);
            next[2 * i + 1] = (Vector)NATIVE(unpackhi_epi8, in[i], in[i + 8]);
        }
        UNROLLED for (int i = 0; i < 16; i++) in[i] = next[i];
    }
    UNROLLED for (int i = 0; i < 16; i++)
        UNROLLED for (int lane = 0; lane < WIDTH; lane += 16)
            memcpy(out + (lane + i) * stride, (uint8_t *)&in[i] + lane, 16);
}

/* WIDTH rows in; one vector out for each of their bytes. */
STEP void NAMED(stand_up)(Vector *out, const uint8_t *rows[WIDTH], int64_t bytes) {
    for (int64_t byte = 0; byte < bytes; byte += WIDTH)
        for (int top = 0; top < WIDTH; top += 16) {
            Vector in[16];
            UNROLLED for (int i = 0; i < 16; i++) {
                in[i] = AT(rows[top + i] + byte);
                __builtin_prefetch(rows[top + i] + byte + PF1);
            }
            NAMED(transpose)((uint8_t *)(out + byte) + top, WIDTH, in);
        }
}

/* The best move in the column half, for one column of the tile, in the high nibbles. */
STEP Vector NAMED(best_in_column)(const Job *job, const Vector *source, const Vector *finished,
                                  int64_t column, int64_t moves) {
    Vector best = finished[job->column_kinds[column]];
    for (int64_t move = 0; move < moves; move++) {
        uint32_t child = job->child_columns[column * moves + move];
        best = MAXIMUM(best, (Words)source[child / 2] << child % 2 * 4);
    }
    return best;
}

STEP void NAMED(fold_columns)(const Job *job, const Vector *source, const Vector *finished,
                              uint8_t *folded, int64_t stride, int64_t moves) {
    for (int64_t byte = 0; byte < job->row_bytes; byte += 16) {
        Vector best[16];
        for (int i = 0; i < 16; i++) {
            Vector high = NAMED(best_in_column)(job, source, finished, 2 * (byte + i), moves);
            Vector low = NAMED(best_in_column)(job, source, finished, 2 * (byte + i) + 1, moves);
            best[i] = JOIN(high, low);
        }
        NAMED(transpose)(folded + byte, stride, best);
    }
}

/* From the best move to the code for the player who moved last, both in the high nibbles. */
STEP Vector NAMED(change_sides)(Vector best, uint8_t ending_code) {
    Vector code = best & 0xF0, is_finished = (Vector)(code == 0xF0);
    return ((2 * DRAW << 4) - code) + (is_finished & (uint8_t)((ending_code + 1) << 4));
}

/* Folds the moves in the row half into one row, and writes it. */
STEP void NAMED(finish_row)(const Job *job, int64_t row, const uint8_t *folded) {
    const int64_t moves = job->row_moves, run_bytes = job->row_bytes / job->runs;
    const uint8_t floor = moves + job->column_moves ? 0 : DRAW << 4, ending_code = job->ending_code;
    uint8_t *out = job->arena + job->row_starts[row];
    for (int64_t run = 0; run < job->runs; run++, folded += run_bytes, out += run_bytes) {
        const uint8_t *children[MOST_MOVES];
        for (int64_t move = 0, i = row * moves; move < moves; move++, i++)
            children[move] = job->arena + job->child_starts[i] +
                             job->compose[job->child_turns[i] * job->runs + run] * run_bytes;
        for (int64_t byte = 0; byte < run_bytes; byte += WIDTH) {
            Vector high = AT(folded + byte) | floor, low = LOW_UP(AT(folded + byte)) | floor;
            for (int64_t move = 0; move < moves; move++) {
                high = MAXIMUM(high, AT(children[move] + byte));
                low = MAXIMUM(low, LOW_UP(AT(children[move] + byte)));
            }
            AT(out + byte) = JOIN(NAMED(change_sides)(high, ending_code),
                                  NAMED(change_sides)(low, ending_code));
        }
    }
}

static TARGET void NAMED(fill)(const Job *shared, int64_t top, int64_t end, uint8_t *scratch) {
    const Job copy = *shared, *job = &copy; /* so that no store can seem to change it */
    Vector *source = (Vector *)scratch, *finished = source + job->source_bytes;
    uint8_t *folded = (uint8_t *)(finished + job->kinds);
    const int64_t stride = job->row_bytes | ALIGNMENT; /* odd, to spread rows over the cache */
    for (; top < end; top += WIDTH) {
        const uint8_t *source_rows[WIDTH], *finished_rows[WIDTH];
        for (int i = 0; i < WIDTH; i++) {
            int64_t row = top + i < end ? top + i : top; /* a short tile repeats a row */
            source_rows[i] = job->arena + job->source_starts[row];
            finished_rows[i] = job->finished + job->row_kinds[row] * job->kinds;
        }
        NAMED(stand_up)(source, source_rows, job->source_bytes);
        NAMED(stand_up)(finished, finished_rows, job->kinds);
        NAMED(fold_columns)(job, source, finished, folded, stride, job->column_moves);
        for (int i = 0; i < WIDTH && top + i < end; i++)
            NAMED(finish_row)(job, top + i, folded + i * stride);
    }
}

#undef WIDTH
#undef NAMED
#undef TARGET
#undef NATIVE
