#ifndef GESTURED_EXPORT_H
#define GESTURED_EXPORT_H

#include <gestured/version.h>

/** Marks what the libraries export. Each is also listed in a .sym file. */
#ifdef _WIN32
#define GESTURED_EXPORT
#else
#define GESTURED_EXPORT __attribute__((visibility("default")))
#endif

#endif
