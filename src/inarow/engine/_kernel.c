/* The C kernel as a Python module. The work is in tile.h, which is compiled here once for each
 * width of vector, so that one build runs on any processor of its family. */
#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { DRAW = 7, ALIGNMENT = 64, MOST_MOVES = 32 }; /* see nibbles.py */

/* kernel.Job, with its shapes spelled out. */
typedef struct {
    uint8_t *arena;
    const int64_t *row_starts, *child_starts, *source_starts;
    const int32_t *child_columns, *row_kinds, *column_kinds;
    const uint8_t *child_turns, *compose, *finished;
    int64_t row_moves, column_moves, runs, run_bytes, source_bytes, kinds;
    uint8_t ending_code;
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

#define KERNELS                                                   \
    {{"avx512", fill_avx512, __builtin_cpu_supports("avx512bw")}, \
     {"avx2", fill_avx2, __builtin_cpu_supports("avx2")},         \
     {"sse2", fill_sse2, 1}}

#elif defined(__aarch64__)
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

#define KERNELS {{"neon", fill_neon, 1}}

#else
#error "There is no C kernel for this processor. The NumPy kernel will serve."
#endif

typedef struct {
    const char *name;
    Kernel *fill;
    int supported;
} Choice;

#define COUNT(array) (sizeof(array) / sizeof *(array))

static PyObject *instruction_sets(PyObject *module, PyObject *no_arguments) {
    const Choice choices[] = KERNELS;
    PyObject *names = PyList_New(0);
    for (size_t i = 0; names && i < COUNT(choices); i++) {
        if (!choices[i].supported) continue;
        PyObject *name = PyUnicode_FromString(choices[i].name);
        if (!name || PyList_Append(names, name) < 0) Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static PyObject *run(const char *instructions, const Job *job, int64_t top, int64_t end) {
    const Choice choices[] = KERNELS;
    for (size_t i = 0; i < COUNT(choices); i++) {
        if (!choices[i].supported || strcmp(choices[i].name, instructions)) continue;
        Scratch scratch = {.stride = job->run_bytes | ALIGNMENT};
        uint8_t *memory = malloc((job->source_bytes + job->kinds + scratch.stride + 1) * ALIGNMENT);
        if (!memory) return PyErr_NoMemory();
        scratch.source = memory + -(uintptr_t)memory % ALIGNMENT;
        scratch.finished = scratch.source + job->source_bytes * ALIGNMENT;
        scratch.folded = scratch.finished + job->kinds * ALIGNMENT;
        Py_BEGIN_ALLOW_THREADS
        choices[i].fill(*job, top, end, scratch);
        Py_END_ALLOW_THREADS
        free(memory);
        Py_RETURN_NONE;
    }
    return PyErr_Format(PyExc_ValueError, "this processor has no %s", instructions);
}

static PyObject *fill(PyObject *module, PyObject *arguments) {
    enum { ARENA, ROW_STARTS, CHILD_STARTS, CHILD_TURNS, COMPOSE, SOURCE_STARTS, CHILD_COLUMNS,
           ROW_KINDS, COLUMN_KINDS, FINISHED, ARRAYS };
    const char *instructions;
    PyObject *given[ARRAYS], *result = NULL;
    Py_buffer a[ARRAYS];
    Py_ssize_t source_bytes, top, end;
    int ending_code, held = 0;
    if (!PyArg_ParseTuple(arguments, "sOOOOOOOOOOninn", &instructions, given, given + 1, given + 2,
                          given + 3, given + 4, given + 5, given + 6, given + 7, given + 8,
                          given + 9, &source_bytes, &ending_code, &top, &end))
        return NULL;
    while (held < ARRAYS && !PyObject_GetBuffer(given[held], a + held, PyBUF_C_CONTIGUOUS)) held++;
    if (held == ARRAYS) {
        const Job job = {
            .arena = a[ARENA].buf,
            .row_starts = a[ROW_STARTS].buf,
            .child_starts = a[CHILD_STARTS].buf,
            .source_starts = a[SOURCE_STARTS].buf,
            .child_columns = a[CHILD_COLUMNS].buf,
            .row_kinds = a[ROW_KINDS].buf,
            .column_kinds = a[COLUMN_KINDS].buf,
            .child_turns = a[CHILD_TURNS].buf,
            .compose = a[COMPOSE].buf,
            .finished = a[FINISHED].buf,
            .row_moves = a[CHILD_STARTS].shape[1],
            .column_moves = a[CHILD_COLUMNS].shape[1],
            .runs = a[COMPOSE].shape[0],
            .run_bytes = a[COLUMN_KINDS].shape[0] / 2 / a[COMPOSE].shape[0],
            .source_bytes = source_bytes,
            .kinds = a[FINISHED].shape[1],
            .ending_code = ending_code,
        };
        result = run(instructions, &job, top, end);
    }
    while (held--) PyBuffer_Release(a + held);
    return result;
}

static PyMethodDef functions[] = {
    {"instruction_sets", instruction_sets, METH_NOARGS, "Those of this processor, fastest first."},
    {"fill", fill, METH_VARARGS, "fill(instructions, *job, top, end): see kernel.py."},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_kernel", NULL, 0, functions};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&definition); }
