#include "client/gesturectl/bindings/process.hpp"

#include "protocol/base/handle.hpp"

#include <fcntl.h>
#include <spawn.h>

#include <csignal>
#include <vector>

namespace gestured::ctl {
namespace {

std::vector<char*> c_strings(std::span<const std::string> strings) {
    std::vector<char*> pointers;
    for (const std::string& string : strings)
        pointers.push_back(const_cast<char*>(string.c_str()));
    return pointers;
}

} // namespace

pid_t spawn(std::span<const std::string> arguments, std::span<const std::string> variables,
            int output) {
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    const Handle<posix_spawnattr_t, posix_spawnattr_destroy> attributes_owner(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    const Handle<posix_spawn_file_actions_t, posix_spawn_file_actions_destroy> files_owner(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (output >= 0)
        for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
            posix_spawn_file_actions_adddup2(&files, output, stream);

    std::vector<char*> words = c_strings(arguments);
    std::vector<char*> environment = c_strings(variables);
    for (char** entry = environ; *entry; ++entry)
        if (!std::string_view(*entry).starts_with(variable_prefix))
            environment.push_back(*entry);
    words.push_back(nullptr);
    environment.push_back(nullptr);

    pid_t pid = 0;
    const int error =
        posix_spawnp(&pid, words.front(), &files, &attributes, words.data(), environment.data());
    return error != 0 ? -error : pid;
}

} // namespace gestured::ctl
