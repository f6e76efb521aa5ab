#include "client/gesturectl/files/private_file.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/error.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

namespace gestured::ctl {

bool is_same_file(const std::string& input, const std::string& output) {
    std::error_code missing;
    return std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, output, missing);
}

PrivateFile::PrivateFile(std::string path, IfExists if_exists) : path_(std::move(path)) {
    if (path_ == "-")
        return;
    const bool exclusive = if_exists == IfExists::refuse;
    fd_ = Fd(open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (exclusive ? O_EXCL : O_TRUNC),
                  S_IRUSR | S_IWUSR));
    if (!fd_ && errno == EEXIST)
        throw InvalidInput("{} already exists; remove it or give another name", path_);
    if (!fd_)
        fail();
    provisional_ = exclusive;
}

PrivateFile::~PrivateFile() {
    if (provisional_)
        unlink(path_.c_str());
}

void PrivateFile::write(std::string_view text) {
    if (!fd_) {
        print(text);
        flush_output();
        return;
    }
    while (!text.empty()) {
        const ssize_t written = ::write(fd_.get(), text.data(), text.size());
        if (written < 0)
            fail();
        text.remove_prefix(static_cast<std::size_t>(written));
    }
}

void PrivateFile::fail() const {
    throw InvalidInput("cannot write {}: {}", path_, std::strerror(errno));
}

} // namespace gestured::ctl
