#pragma once

#include "protocol/base/loop.hpp"

#include <map>
#include <string>

namespace gestured::ctl {

/// Calls back shortly after the file at a path may have changed: written in place, replaced as
/// editors do, or through a symbolic link or a folder on the way to it.
class FileWatch {
public:
    FileWatch(sd_event* loop, std::string path, std::function<void()> changed);

private:
    void watch_path();
    static int on_change(sd_event_source* folder, const inotify_event* change, void* self);

    sd_event* loop_;
    std::string path_;
    std::map<sd_event_source*, std::pair<SourceHandle, std::string>> entries_; ///< Folder, name
    Timer settled_;
};

} // namespace gestured::ctl
