#pragma once

#include "protocol/base/handle.hpp"

#include <string>
#include <string_view>

namespace gestured::ctl {

/// "-" is standard input.
bool is_same_file(const std::string& input, const std::string& output);

/// A file for touch positions, which only its owner may read; "-" is standard output. One that is
/// new is removed again unless it is kept.
class PrivateFile {
public:
    enum class IfExists { refuse, replace };

    PrivateFile(std::string path, IfExists if_exists);
    PrivateFile(const PrivateFile&) = delete;
    PrivateFile& operator=(const PrivateFile&) = delete;
    ~PrivateFile();

    /// Unbuffered.
    void write(std::string_view text);
    void keep() { provisional_ = false; }

private:
    [[noreturn]] void fail() const;

    std::string path_;
    Fd fd_;
    bool provisional_ = false;
};

} // namespace gestured::ctl
