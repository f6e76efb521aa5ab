#include "protocol/base/log.hpp"

#include "protocol/base/text.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace gestured {
namespace {

/// See JOURNAL_STREAM in systemd.exec(5).
bool stderr_is_the_journal() {
    const char* stream = std::getenv("JOURNAL_STREAM");
    struct stat file{};
    return stream != nullptr && fstat(STDERR_FILENO, &file) == 0 &&
           stream == fmt::format("{}:{}", file.st_dev, file.st_ino);
}

} // namespace

void log_line(int priority, std::string_view message) {
    static const bool journal = stderr_is_the_journal();
    const std::string prefix = journal ? fmt::format("<{}>", priority)
                                       : fmt::format("{}: ", program_invocation_short_name);
    std::fprintf(stderr, "%s%s\n", prefix.c_str(), printable(message).c_str());
}

} // namespace gestured
