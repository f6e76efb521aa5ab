#include "client/gesturectl/bindings/file_watch.hpp"

#include "client/gesturectl/terminal/output.hpp"

#include <fmt/format.h>

#include <deque>

namespace gestured::ctl {
namespace {

namespace fs = std::filesystem;

/// Saving takes an editor several steps, between which the file is missing or empty.
constexpr Duration time_to_save = std::chrono::milliseconds(50);
/// The kernel's own limit.
constexpr int most_links = 40;

} // namespace

FileWatch::FileWatch(sd_event* loop, std::vector<std::string> paths, std::function<void()> changed)
    : loop_(loop), paths_(std::move(paths)), settled_(loop, [this, changed = std::move(changed)] {
          watch_paths();
          changed();
      }) {
    watch_paths();
}

void FileWatch::watch_paths() {
    entries_.clear(); // First: sd-event 252 spins on an event that only a former source asked for
    for (const std::string& path : paths_)
        watch_way_to(path);
}

/// Watches each entry that the kernel looks up, up to the first that is missing. An entry is
/// watched before it is looked at, so that no change falls in between.
void FileWatch::watch_way_to(const fs::path& path) {
    std::error_code unreachable; // Reading the file reports it
    const fs::path whole = fs::absolute(path, unreachable);
    std::deque<fs::path> rest(whole.begin(), whole.end());
    fs::path folder;
    for (int links = 0; !rest.empty() && links <= most_links;) {
        const fs::path name = std::move(rest.front());
        rest.pop_front();
        const fs::path entry = folder / name;
        if (name.is_relative())
            // Only the file's own folder needs to tell of writes.
            watch_entry(entry, rest.empty() ? IN_CLOSE_WRITE | IN_ATTRIB : 0);
        if (fs::is_symlink(entry, unreachable)) {
            const fs::path target = fs::read_symlink(entry, unreachable);
            rest.insert(rest.begin(), target.begin(), target.end());
            ++links;
        } else if (fs::exists(entry, unreachable)) {
            folder = entry;
        } else {
            return;
        }
    }
}

void FileWatch::watch_entry(const fs::path& entry, std::uint32_t events) {
    sd_event_source* folder = nullptr;
    const int result =
        sd_event_add_inotify(loop_, &folder, entry.parent_path().c_str(),
                             IN_CREATE | IN_DELETE | IN_MOVE | events, on_change, this);
    if (result >= 0)
        entries_.try_emplace(folder, folder, entry.filename());
    else if (events != 0 && (result == -EMFILE || result == -ENOSPC))
        note(fmt::format("cannot watch {} for changes; see 'sysctl fs.inotify'", entry.string()));
}

int FileWatch::on_change(sd_event_source* folder, const inotify_event* change, void* self) {
    auto& watch = *static_cast<FileWatch*>(self);
    return run_callback(watch.loop_, [&] {
        // With no name, the folder itself has changed, or the queue has overflowed.
        if (change->len == 0 || change->name == watch.entries_.at(folder).second)
            watch.settled_.set(monotonic_now() + time_to_save);
    });
}

} // namespace gestured::ctl
