#ifndef GESTURED_EXPORT_H
#define GESTURED_EXPORT_H

/** Marks what libgestured exports; every other symbol is hidden. */
#define GESTURED_EXPORT __attribute__((visibility("default")))

#endif
