#pragma once

#include "protocol/base/loop.hpp"

#include <filesystem>
#include <map>
#include <vector>

namespace gestured::ctl {

/// Calls back shortly after the file at one of some paths may have changed: written in place,
/// replaced as editors do, or through a symbolic link or a folder on the way to it. None of these
/// need exist.
class FileWatch {
public:
    FileWatch(sd_event* loop, std::vector<std::string> paths, std::function<void()> changed);

private:
    void watch_paths();
    void watch_way_to(const std::filesystem::path& path);
    void watch_entry(const std::filesystem::path& entry, std::uint32_t events);
    static int on_change(sd_event_source* folder, const inotify_event* change, void* self);

    sd_event* loop_;
    std::vector<std::string> paths_;
    std::map<sd_event_source*, std::pair<SourceHandle, std::string>> entries_; ///< Folder, name
    Timer settled_;
};

} // namespace gestured::ctl
