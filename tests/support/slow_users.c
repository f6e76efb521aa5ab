/* Preloaded into gestured, this stands in for a directory server. While the file
 * $SLOW_USERS/stall-UID exists, a look-up of that user hangs; with fail-UID it fails. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int is_set(const char* fault, uid_t user) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s-%u", getenv("SLOW_USERS"), fault, user);
    return access(path, F_OK) == 0;
}

static int finish(int error, struct passwd** found) {
    if (*found == NULL)
        return error;
    const uid_t user = (*found)->pw_uid;
    while (is_set("stall", user))
        usleep(2000);
    if (!is_set("fail", user))
        return error;
    *found = NULL;
    return EIO;
}

int getpwuid_r(uid_t user, struct passwd* entry, char* text, size_t size, struct passwd** found) {
    __typeof__(getpwuid_r)* real = dlsym(RTLD_NEXT, "getpwuid_r");
    return finish(real(user, entry, text, size, found), found);
}

int getpwnam_r(const char* name, struct passwd* entry, char* text, size_t size,
               struct passwd** found) {
    __typeof__(getpwnam_r)* real = dlsym(RTLD_NEXT, "getpwnam_r");
    return finish(real(name, entry, text, size, found), found);
}
