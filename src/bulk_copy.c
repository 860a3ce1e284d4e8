#include "bulk_copy.h"

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

enum { Line = 64, Page = 4096, Block = 4 * Page };

/* The processor fetches ahead only within a page, so four pages are copied abreast. */
static void streamBlock(char *to, const char *from)
{
    for (size_t line = 0; line < Page; line += Line) {
        for (size_t start = line; start < Block; start += Page) {
            for (size_t at = start; at < start + Line; at += sizeof(__m128i))
                _mm_stream_si128((__m128i *)(to + at),
                                 _mm_loadu_si128((const __m128i *)(from + at)));
        }
    }
}

void copyPastCache(void *to, const void *from, size_t bytes)
{
    size_t done = 0;
    if (bytes >= Line + Block) {
        done = Line - (uintptr_t)to % Line;
        memcpy(to, from, done);
        for (; bytes - done >= Block; done += Block)
            streamBlock((char *)to + done, (const char *)from + done);
        _mm_sfence();
    }
    memcpy((char *)to + done, (const char *)from + done, bytes - done);
}

#else

void copyPastCache(void *to, const void *from, size_t bytes)
{
    memcpy(to, from, bytes);
}

#endif
