#pragma once

#include "protocol/base/loop.hpp"

#include <set>
#include <string>

namespace gestured::ctl {

/// Calls back shortly after the file at a path may have changed: written in place, replaced as
/// editors do, or through a symbolic link or a folder on the way to it.
class FileWatch {
public:
    FileWatch(sd_event* loop, std::string path, std::function<void()> changed);

private:
    void watch_path();
    void read_changes();

    std::string path_;
    Fd inotify_;
    std::set<std::pair<int, std::string>> entries_; ///< A watched folder and a name in it
    IoWatch readable_;
    Timer settled_;
};

} // namespace gestured::ctl
