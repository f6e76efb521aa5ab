#include "client/gesturectl/bindings/file_watch.hpp"

#include "protocol/base/error.hpp"

#include <filesystem>

namespace gestured::ctl {
namespace {

/// Saving takes an editor several steps, between which the file is missing or empty.
constexpr Duration time_to_save = std::chrono::milliseconds(50);

} // namespace

FileWatch::FileWatch(sd_event* loop, std::string path, std::function<void()> changed)
    : loop_(loop), path_(std::move(path)), settled_(loop, [this, changed = std::move(changed)] {
          watch_path();
          changed();
      }) {
    watch_path();
}

void FileWatch::watch_path() {
    namespace fs = std::filesystem;
    entries_.clear(); // First: sd-event 252 spins on an event that only a former source asked for
    std::error_code unreachable; // Reading the file reports it
    for (fs::path path :
         {fs::absolute(path_, unreachable), fs::weakly_canonical(path_, unreachable)}) {
        // Only the file's own folder needs to tell of writes.
        for (std::uint32_t writes = IN_CLOSE_WRITE; path.has_relative_path(); writes = 0) {
            sd_event_source* folder = nullptr;
            const int result =
                sd_event_add_inotify(loop_, &folder, path.parent_path().c_str(),
                                     IN_CREATE | IN_DELETE | IN_MOVE | writes, on_change, this);
            check(result == -EMFILE ? result : 0, "cannot watch files (see 'sysctl fs.inotify')");
            entries_.try_emplace(folder, folder, path.filename());
            path = path.parent_path();
        }
    }
}

int FileWatch::on_change(sd_event_source* folder, const inotify_event* change, void* self) {
    auto& watch = *static_cast<FileWatch*>(self);
    return run_callback(watch.loop_, [&] {
        if (change->len == 0 || change->name == watch.entries_.at(folder).second)
            watch.settled_.set(monotonic_now() + time_to_save);
    });
}

} // namespace gestured::ctl
