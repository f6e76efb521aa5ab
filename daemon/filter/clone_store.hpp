#pragma once

#include "daemon/engine/evdev/udev_list.hpp"

#include <map>

namespace gestured::filter {

/// Keeps the clones in systemd's descriptor store. A clone that dies with a finger down leaves some
/// desktops deaf, so it outlives a crash or a restart and is taken up again. A grab is never
/// stored.
class CloneStore {
public:
    /// Takes what systemd passed.
    CloneStore();

    /// Differs for any other panel, or another kind of clone.
    static std::string name_for(const ListedDevice& panel, const Description& clone);

    /// The clone that an earlier process left, if there is one.
    Fd take(const std::string& name);
    /// Destroys those that nobody took.
    void drop_rest();

    static void keep(const std::string& name, int fd);
    static void drop(const std::string& name);

private:
    std::map<std::string, Fd> inherited_;
};

} // namespace gestured::filter
