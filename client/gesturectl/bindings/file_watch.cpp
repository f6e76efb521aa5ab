#include "client/gesturectl/bindings/file_watch.hpp"

#include "protocol/base/error.hpp"

#include <sys/inotify.h>

#include <array>
#include <filesystem>

namespace gestured::ctl {
namespace {

/// Saving takes an editor several steps, between which the file is missing or empty.
constexpr Duration time_to_save = std::chrono::milliseconds(50);

Fd new_inotify() {
    const int fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return Fd(check(fd < 0 ? -errno : fd, "cannot watch files (fs.inotify.max_user_instances)"));
}

} // namespace

FileWatch::FileWatch(sd_event* loop, std::string path, std::function<void()> changed)
    : path_(std::move(path)), inotify_(new_inotify()),
      readable_(loop, inotify_.get(), EPOLLIN, [this] { read_changes(); }),
      settled_(loop, [this, changed = std::move(changed)] {
          watch_path();
          changed();
      }) {
    watch_path();
}

void FileWatch::watch_path() {
    namespace fs = std::filesystem;
    entries_.clear();
    std::error_code unreachable; // Reading the file reports it
    for (fs::path path :
         {fs::absolute(path_, unreachable), fs::weakly_canonical(path_, unreachable)}) {
        // Only the file's own folder needs to tell of writes.
        for (std::uint32_t writes = IN_CLOSE_WRITE; path.has_relative_path(); writes = 0) {
            const int folder =
                inotify_add_watch(inotify_.get(), path.parent_path().c_str(),
                                  IN_MASK_ADD | IN_CREATE | IN_DELETE | IN_MOVE | writes);
            entries_.emplace(folder, path.filename());
            path = path.parent_path();
        }
    }
}

void FileWatch::read_changes() {
    alignas(inotify_event) std::array<char, 4096> buffer;
    const ssize_t size = read(inotify_.get(), buffer.data(), buffer.size());
    for (ssize_t offset = 0; offset < size;) {
        const auto& change = *reinterpret_cast<const inotify_event*>(buffer.data() + offset);
        if ((change.mask & IN_Q_OVERFLOW) ||
            (change.len > 0 && entries_.contains({change.wd, change.name})))
            settled_.set(monotonic_now() + time_to_save);
        offset += static_cast<ssize_t>(sizeof change + change.len);
    }
}

} // namespace gestured::ctl
