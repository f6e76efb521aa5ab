#pragma once

// The only devices that the filter makes. Failures are std::system_error.

#include "daemon/engine/evdev/description.hpp"
#include "protocol/base/handle.hpp"

#include <span>
#include <vector>

namespace gestured::filter {

/// From now on the kernel refuses this process any device that has a key, whatever it tries.
void forbid_keys();

/// The panel without its keys and fuzz, and with what `config` needs.
Description clone_of(const Description& panel, const FilterConfig& config);
/// A pointer with two buttons. It has the panel's name and axes, so desktops map it alike.
Description pointer_for(const Description& panel);
/// Whether it has keys, which a clone cannot have.
bool has_keys(const Description& panel);

class VirtualDevice {
public:
    /// `uinput` is the path of that node.
    VirtualDevice(const std::string& uinput, const Description& description,
                  const std::string& phys);
    /// One that an earlier process made.
    explicit VirtualDevice(Fd device);

    int fd() const { return fd_.get(); }
    /// "input12"
    std::string sysname() const;

    /// In one write(2), unless it is longer than any real frame.
    void write(std::span<const RawEvent> events);

private:
    Fd fd_;
    std::array<input_event, 1024> buffer_;
};

} // namespace gestured::filter
