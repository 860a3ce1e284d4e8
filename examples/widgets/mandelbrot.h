#ifndef MANDELBROT_H
#define MANDELBROT_H

#include <stdint.h>

struct View {
    double x, y; // the centre
    double step; // the distance from one pixel to the next
    int width, height;
};

// Fills width x height pixels of 0xffRRGGBB. Returns nullptr, or what went wrong.
const char *drawMandelbrot(View view, uint32_t *pixels);

#endif
