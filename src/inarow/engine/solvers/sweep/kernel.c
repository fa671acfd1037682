/* The sweep's C kernel. The work is in tile.h, which is compiled here once for each width of
 * vector. */
#include "../../_native.h"

#include <stdlib.h>
#include <string.h>

enum { DRAW = 7, ALIGNMENT = 64, MOST_MOVES = 32 }; /* see nibbles.py */

/* kernel.FillJob, with its shapes spelled out. */
typedef struct {
    uint8_t *arena;
    const int64_t *row_starts, *child_starts, *source_starts;
    const int32_t *child_columns, *row_kinds, *column_kinds;
    const uint8_t *child_symmetries, *compose, *finished;
    int64_t row_moves, column_moves, runs, run_bytes, source_bytes, kinds;
    uint8_t ending_nibble;
} Job;

/* One thread's room for a tile. */
typedef struct {
    uint8_t *source, *finished; /* [byte][row] */
    uint8_t *folded;            /* [row][byte of one run] */
    int64_t stride;             /* of `folded`: an odd number of cache lines, to spread the rows */
} Scratch;

typedef void Kernel(Job job, int64_t top, int64_t end, Scratch scratch);

#if defined(__x86_64__)
#include <immintrin.h>

#define FENCE _mm_sfence

#define WIDTH 64
#define NAMED(name) name##_avx512
#define TARGET __attribute__((target("avx512bw")))
#define NATIVE(operation, a, b) _mm512_##operation((__m512i)(a), (__m512i)(b))
#define STREAM(to, v) _mm512_stream_si512((void *)(to), (__m512i)(v))
#include "tile.h"

#define WIDTH 32
#define NAMED(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#define NATIVE(operation, a, b) _mm256_##operation((__m256i)(a), (__m256i)(b))
#define STREAM(to, v) _mm256_stream_si256((void *)(to), (__m256i)(v))
#include "tile.h"

#define WIDTH 16
#define NAMED(name) name##_sse2
#define TARGET
#define NATIVE(operation, a, b) _mm_##operation((__m128i)(a), (__m128i)(b))
#define STREAM(to, v) _mm_stream_si128((void *)(to), (__m128i)(v))
#include "tile.h"

static Kernel *const KERNELS[] = {[AVX512] = fill_avx512, [AVX2] = fill_avx2, [SSE2] = fill_sse2};

#else
#include <arm_neon.h>

#define neon_max_epu8 vmaxq_u8
#define neon_unpacklo_epi8 vzip1q_u8
#define neon_unpackhi_epi8 vzip2q_u8

#define WIDTH 16
#define NAMED(name) name##_neon
#define TARGET
#define NATIVE(operation, a, b) neon_##operation((uint8x16_t)(a), (uint8x16_t)(b))
#define STREAM(to, v) vst1q_u8(to, (uint8x16_t)(v))
#define FENCE()
#include "tile.h"

static Kernel *const KERNELS[] = {[NEON] = fill_neon};
#endif

/* The arrays of a job, held while the kernel runs. */
typedef struct {
    PyObject *job;
    Py_buffer views[10];
    int count;
} Held;

/* The job's array of this name. After an error it is a blank one, and the exception stays set. */
static const Py_buffer *array(Held *held, const char *name) {
    static Py_ssize_t ones[] = {1, 1};
    static const Py_buffer blank = {.shape = ones};
    PyObject *given = PyErr_Occurred() ? NULL : PyObject_GetAttrString(held->job, name);
    int failed = !given || PyObject_GetBuffer(given, held->views + held->count, PyBUF_C_CONTIGUOUS);
    Py_XDECREF(given);
    return failed ? &blank : held->views + held->count++;
}

static long number(const Held *held, const char *name) {
    PyObject *given = PyErr_Occurred() ? NULL : PyObject_GetAttrString(held->job, name);
    long value = given ? PyLong_AsLong(given) : 0;
    Py_XDECREF(given);
    return value;
}

static Job read_job(Held *held) {
    const Py_buffer *child_starts = array(held, "child_starts");
    const Py_buffer *child_columns = array(held, "child_columns");
    const Py_buffer *column_kinds = array(held, "column_kinds");
    const Py_buffer *compose = array(held, "compose");
    const Py_buffer *finished = array(held, "finished");
    return (Job){
        .arena = array(held, "arena")->buf,
        .row_starts = array(held, "row_starts")->buf,
        .source_starts = array(held, "source_starts")->buf,
        .row_kinds = array(held, "row_kinds")->buf,
        .child_symmetries = array(held, "child_symmetries")->buf,
        .child_starts = child_starts->buf,
        .child_columns = child_columns->buf,
        .column_kinds = column_kinds->buf,
        .compose = compose->buf,
        .finished = finished->buf,
        .row_moves = child_starts->shape[1],
        .column_moves = child_columns->shape[1],
        .runs = compose->shape[0],
        .run_bytes = column_kinds->shape[0] / 2 / compose->shape[0],
        .kinds = finished->shape[1],
        .source_bytes = number(held, "source_bytes"),
        .ending_nibble = number(held, "ending_nibble"),
    };
}

static PyObject *run(Kernel *fill, const Job *job, int64_t top, int64_t end) {
    Scratch scratch = {.stride = job->run_bytes | ALIGNMENT};
    uint8_t *memory = malloc((job->source_bytes + job->kinds + scratch.stride + 1) * ALIGNMENT);
    if (!memory) return PyErr_NoMemory();
    scratch.source = memory + -(uintptr_t)memory % ALIGNMENT;
    scratch.finished = scratch.source + job->source_bytes * ALIGNMENT;
    scratch.folded = scratch.finished + job->kinds * ALIGNMENT;
    Py_BEGIN_ALLOW_THREADS
    fill(*job, top, end, scratch);
    Py_END_ALLOW_THREADS
    free(memory);
    return Py_NewRef(Py_None);
}

PyObject *sweep_fill(PyObject *module, PyObject *arguments) {
    const char *instructions;
    Held held = {0};
    Py_ssize_t top, end;
    if (!PyArg_ParseTuple(arguments, "sOnn", &instructions, &held.job, &top, &end)) return NULL;
    int set = find_instruction_set(instructions);
    Job job = read_job(&held);
    PyObject *result = PyErr_Occurred() ? NULL : run(KERNELS[set], &job, top, end);
    while (held.count--) PyBuffer_Release(held.views + held.count);
    return result;
}
