#pragma once

#include "protocol/base/handle.hpp"

#include <optional>
#include <span>
#include <string>

namespace gestured {

/// A file that the user named, open for reading. Failures are InvalidInput, naming it.
class InputFile {
public:
    /// "-" is standard input.
    explicit InputFile(const std::string& path);

    /// For messages.
    const std::string& name() const { return name_; }
    int fd() const { return fd_.get(); }

    /// One read(2), waiting if there is nothing yet. Returns 0 at the end.
    std::size_t read(std::span<char> buffer) const;
    /// None for a pipe or a terminal, which cannot be read twice.
    std::optional<std::size_t> size() const;
    void rewind() const;

private:
    [[noreturn]] void fail() const;

    std::string name_;
    Fd fd_;
};

} // namespace gestured
