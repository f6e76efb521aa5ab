#ifndef GESTURED_GESTURED_H
#define GESTURED_GESTURED_H

/* All of libgestured for C, and for other languages through it. */

#include <gestured/input.h>
#include <gestured/shapes.h>
#include <gestured/sweep.h>

#endif
