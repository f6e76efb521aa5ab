#include "protocol/base/input_file.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

namespace gestured {

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : printable(path)),
      fd_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                      : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY)) {
    if (!fd_)
        fail();
}

[[gnu::hot]] std::size_t InputFile::read(std::span<char> buffer) const {
    for (;;) {
        if (const ssize_t count = ::read(fd(), buffer.data(), buffer.size()); count >= 0)
            return static_cast<std::size_t>(count);
        if (errno != EINTR && errno != EAGAIN)
            fail();
        // Whoever shares standard input with us may have made it non-blocking.
        pollfd readable{fd(), POLLIN, 0};
        poll(&readable, 1, -1);
    }
}

std::optional<std::size_t> InputFile::size() const {
    struct stat status{};
    if (fstat(fd(), &status) < 0 || !S_ISREG(status.st_mode))
        return std::nullopt;
    return status.st_size;
}

void InputFile::rewind() const {
    if (lseek(fd(), 0, SEEK_SET) < 0)
        fail();
}

void InputFile::fail() const {
    throw InvalidInput("cannot read {}: {}", name_, std::strerror(errno));
}

} // namespace gestured
