/* Random numbers by position, so that threads can fill an array in any order and agree. */
#ifndef RANDOM_H
#define RANDOM_H

#include <stdint.h>

/* From -1 up to 1. The mixing is that of the SplitMix64 generator. */
static inline double randomAt(uint64_t position)
{
    uint64_t bits = (position + 1) * 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    bits ^= bits >> 31;
    return (double)(bits >> 11) / 4503599627370496.0 - 1;
}

#endif
