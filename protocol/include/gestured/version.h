#ifndef GESTURED_VERSION_H
#define GESTURED_VERSION_H

/* The version of these headers. */
#define GESTURED_VERSION_MAJOR 0
#define GESTURED_VERSION_MINOR 2
#define GESTURED_VERSION_PATCH 0
#define GESTURED_VERSION "0.2.0"

/** Whether they are of that version or later; it can be used in `#if`. */
#define GESTURED_CHECK_VERSION(major, minor, patch)                                                \
    (GESTURED_VERSION_MAJOR * 1000000 + GESTURED_VERSION_MINOR * 1000 + GESTURED_VERSION_PATCH >=  \
     (major) * 1000000 + (minor) * 1000 + (patch))

#endif
