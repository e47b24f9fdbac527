/* Comes before every benchmark's kernels. The host has defined GROUP, the size of a work-group. */

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void

/* Functions that take the plan's constants as arguments must melt into their kernel. */
#if __OPENCL_C_VERSION__ >= 120
#define INLINE static __attribute__((always_inline)) inline
#else
#define INLINE __attribute__((always_inline)) inline
#endif
#define UNROLL _Pragma("unroll")
#define KEEP_ROLLED _Pragma("unroll 1")

#define LOW_BITS(count) ((1u << (count)) - 1)

/* A work-group of one item, the CPU shape's, has nobody to wait for. */
#if GROUP > 1
#define SYNC(fence) barrier(fence)
#define LOCAL_ID ((uint)get_local_id(0))
#else
#define SYNC(fence)
#define LOCAL_ID 0u
#endif

/* Shares `count` pieces of work, a power of two, among the work-group's items. */
#define FOR_EACH_PIECE(piece, count)                                                                                   \
    for (uint turn_ = 0, piece = LOCAL_ID; turn_ < ((count) + GROUP - 1) / GROUP; turn_++, piece += GROUP)             \
        if ((count) >= GROUP || piece < (count))

/* The host's clg_random_word(), for a uint or a vector of them. */
#define RANDOM_WORDS(type, name)                                                                                       \
    INLINE type name(uint seed, type index)                                                                            \
    {                                                                                                                  \
        type word = (index + seed) * 0x9e3779b1u;                                                                      \
        word = (word ^ word >> 16) * 0x85ebca6bu;                                                                      \
        return word ^ word >> 13;                                                                                      \
    }

/* A store that passes a processor's caches by, and so need not first read the line that it fills. */
#ifdef __has_builtin
#if __has_builtin(__builtin_nontemporal_store)
#define STREAM(value, address) __builtin_nontemporal_store(value, address)
#endif
#endif
#ifndef STREAM
#define STREAM(value, address) *(address) = (value)
#endif

/* OpenCL's own prefetch() does nothing on processors. Any address is allowed here. */
#if defined __clang__ && (defined __x86_64__ || defined __aarch64__)
#define PREFETCH(address) __builtin_prefetch((const void *)(size_t)(address), 0, 2)
#else
#define PREFETCH(address)
#endif
