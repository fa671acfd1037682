/* How Python calls the C. It is a plain library, which native.py loads.
 *
 * Each function takes one struct of 64-bit words, and fills in another. So a call has the same
 * layout with every compiler, and its fields are Python's arguments in their order. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "inarow's masks and weights are little-endian, and this processor is not"
#endif

/* Hot code is compiled once for each of these that the processor's family has, so that one build
 * runs on all of the family. The fastest comes first. */
enum { AVX512, AVX2, SSE2, NEON, PORTABLE };

/* A buffer of Python's, which holds it for as long as the call lasts. */
typedef struct { uint64_t address, bytes; } Memory;
static inline void *start_of(Memory memory) { return (void *)(uintptr_t)memory.address; }

/* `game_of` in native.py. */
typedef struct {
    int64_t instructions, rows, cols, k, misere, exact;
    uint64_t salt; /* keeps the hashes of different games apart */
} Game;

/* Does the work on a stack with so much room: the caller's, or else a new thread's. Returns 0, or
 * 1 if that thread can't start. */
typedef void Work(const void *call, void *result);
int with_stack(size_t bytes, Work *work, const void *call, void *result);
enum { KB = 1 << 10, MB = 1 << 20 };

#ifdef _WIN32
#define VISIBLE __declspec(dllexport)
#else
#define VISIBLE __attribute__((visibility("default")))
#endif

/* For such a struct with a field of two words, which Windows would align to 16 bytes. */
#define IN_WORDS __attribute__((packed, aligned(8)))

/* Begins a function for Python, with the parameters `call` and `result`. Its body follows. */
#define EXPORTED(name, Call, Result, stack_bytes)                                             \
    _Static_assert(__alignof__(Call) <= 8 && __alignof__(Result) <= 8, "Python packs words"); \
    static void name##_body(const Call *call, Result *result);                                \
    static void name##_work(const void *call, void *result) { name##_body(call, result); }    \
    VISIBLE int name(const void *call, void *result) {                                        \
        return with_stack(stack_bytes, name##_work, call, result);                            \
    }                                                                                         \
    static void name##_body(const Call *call, Result *result)
