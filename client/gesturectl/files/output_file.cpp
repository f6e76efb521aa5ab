#include "client/gesturectl/files/output_file.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "client/gesturectl/verb.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/input_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>

namespace gestured::ctl {
namespace {

std::atomic<const char*> draft_to_remove = nullptr;

void remove_draft_at_fatal_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        const auto before = std::signal(number, [](int received) {
            if (const char* draft = draft_to_remove)
                unlink(draft);
            std::signal(received, SIG_DFL);
            std::raise(received);
        });
        if (before != SIG_DFL)
            std::signal(number, before);
    }
}

/// Whether the first element is <svg>, after any declarations and comments.
bool is_svg(const std::string& path) {
    std::array<char, 4096> block{};
    std::string_view text(block.data(), InputFile(path).read(block));
    for (;;) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), text.size()));
        const std::string_view closing = text.starts_with("<!--") ? "-->" : ">";
        const std::size_t end = text.find(closing);
        if (!(text.starts_with("<?") || text.starts_with("<!")) || end == text.npos)
            return text.starts_with("<svg");
        text.remove_prefix(end + closing.size());
    }
}

mode_t mode_of_new_file(OutputFile::Readers readers) {
    const mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~(readers == OutputFile::Readers::everyone ? S_IWGRP | S_IWOTH : mask);
}

} // namespace

OutputFile::OutputFile(std::string path, Replaces replaces, Readers readers)
    : path_(std::move(path)), replaces_(replaces), target_(path_) {
    if (path_ == "-")
        return;
    struct stat old{};
    const bool exists = lstat(path_.c_str(), &old) == 0;
    if (exists && replaces == Replaces::nothing)
        throw InvalidInput("{} already exists; remove it or give another name", path_);
    if (exists ? stat(path_.c_str(), &old) != 0 : errno != ENOENT)
        fail();
    if (S_ISCHR(old.st_mode) || S_ISFIFO(old.st_mode)) {
        fd_ = Fd(open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
        if (!fd_)
            fail();
        return;
    }
    if (exists) {
        check_replaceable();
        target_ = std::filesystem::canonical(path_);
    }

    const std::string folder = std::filesystem::absolute(target_).parent_path();
    create_draft(folder);
    // Neither can be set on every file system, and the draft is private until they are.
    if (exists)
        std::ignore = fchown(fd_.get(), old.st_uid, old.st_gid);
    if (readers != Readers::owner)
        fchmod(fd_.get(), exists ? old.st_mode & ACCESSPERMS : mode_of_new_file(readers));
    else
        give_to_sudo_user(folder);
}

OutputFile::~OutputFile() {
    if (draft_.empty())
        return;
    unlink(draft_.c_str());
    draft_to_remove = nullptr;
}

void OutputFile::check_replaceable() const {
    if (!std::filesystem::is_regular_file(path_))
        throw InvalidInput("cannot write {}: it is not a file", path_);
    if (replaces_ == Replaces::svg && !std::filesystem::is_empty(path_) && !is_svg(path_))
        throw UsageError(path_ + " is not an SVG picture, so it is not replaced; the picture's "
                                 "name comes right after --svg");
    if (access(path_.c_str(), W_OK) != 0)
        fail();
}

void OutputFile::create_draft(const std::string& folder) {
    remove_draft_at_fatal_signals();
    draft_ = folder + "/.gesturectl-XXXXXX";
    draft_to_remove = draft_.c_str();
    fd_ = Fd(mkostemp(draft_.data(), O_CLOEXEC));
    if (fd_)
        return;
    draft_to_remove = nullptr;
    fail();
}

void OutputFile::give_to_sudo_user(const std::string& folder) const {
    const char* const user_text = std::getenv("SUDO_UID");
    const char* const group_text = std::getenv("SUDO_GID");
    struct stat place{};
    if (geteuid() != 0 || !user_text || !group_text || stat(folder.c_str(), &place) != 0)
        return;
    const auto user = static_cast<uid_t>(std::strtoul(user_text, nullptr, 10));
    const auto group = static_cast<gid_t>(std::strtoul(group_text, nullptr, 10));
    // Someone who may only record must not come to own a file in /etc.
    const bool may_write = place.st_uid == user || (place.st_mode & S_IWOTH) != 0 ||
                           (place.st_gid == group && (place.st_mode & S_IWGRP) != 0);
    if (may_write)
        std::ignore = fchown(fd_.get(), user, group);
    else
        note(
            fmt::format("only root will be able to read {}, since the folder is not yours", path_));
}

void OutputFile::lock() {
    // The folder, since the file is replaced. Where there are no locks, the last writer wins.
    const std::string folder = std::filesystem::absolute(target_).parent_path();
    locked_folder_ = Fd(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    flock(locked_folder_.get(), LOCK_EX);
}

void OutputFile::write(std::string_view text) {
    if (!fd_) {
        print(text);
        flush_output();
        return;
    }
    for (std::string_view rest = text; !rest.empty();) {
        const ssize_t written = ::write(fd_.get(), rest.data(), rest.size());
        if (written < 0) {
            const int cause = errno;
            std::ignore = ftruncate(fd_.get(), size_);
            errno = cause;
            fail();
        }
        rest.remove_prefix(static_cast<std::size_t>(written));
    }
    size_ += static_cast<off_t>(text.size());
}

void OutputFile::commit() {
    if (draft_.empty())
        return;
    const auto rename = [this](unsigned flags) {
        return renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, target_.c_str(), flags) == 0;
    };
    if (fsync(fd_.get()) != 0)
        fail();
    // NFS knows no flags.
    if (!rename(replaces_ == Replaces::nothing ? RENAME_NOREPLACE : 0) &&
        (errno != EINVAL || !rename(0)))
        fail();
    draft_to_remove = nullptr;
    draft_.clear();
}

void OutputFile::fail() const {
    throw InvalidInput("cannot write {}: {}", path_, std::strerror(errno));
}

void make_folder_for(const std::string& path) {
    const mode_t mask = umask(S_IWGRP | S_IWOTH);
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    umask(mask);
}

} // namespace gestured::ctl
