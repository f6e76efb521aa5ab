#pragma once

#include "daemon/engine/evdev/description.hpp"
#include "protocol/base/handle.hpp"

#include <span>
#include <system_error>
#include <vector>

struct libevdev;

namespace gestured {

/// Read-only, since writing injects events; and grabbed only by the filter.
/// Returns the descriptor or a negative errno.
int open_event_node(const char* path);

inline Time time_of(const input_event& event) {
    return std::chrono::seconds(event.input_event_sec) + Time(event.input_event_usec);
}

/// A failure of a device, and not of whoever was given its events.
class DeviceError : public std::system_error {
public:
    DeviceError(int error, const std::string& what)
        : std::system_error(error, std::generic_category(), what) {}
};

/// Like `check`, for a DeviceError.
int check_device(int result, const std::string& what);

/// An open /dev/input/event* node, with times on CLOCK_MONOTONIC. Failures are DeviceError.
///
/// libevdev fetches the description and the state. Events are read directly, because libevdev
/// hides a contact that replaces another in its slot, and reads ahead where epoll cannot see.
class EvdevNode {
public:
    explicit EvdevNode(const std::string& path);

    int fd() const { return fd_.get(); }

    /// Fills in what the kernel knows. It loses no event.
    void describe(Description& description) const;

    /// One read(2), which never blocks. The result lasts until the next.
    std::span<const RawEvent> read();
    /// Whether that read may have left events behind.
    bool may_have_more() const { return filled_; }

    /// Throws away what is waiting, and tells how the device stands in a frame that begins with
    /// SYN_DROPPED.
    std::vector<RawEvent> current_state();

    /// The kernel's latest values, whether or not their events reached us.
    struct Snapshot {
        std::vector<std::int32_t> coordinates;
        std::vector<std::int32_t> tracking_ids;

        friend bool operator==(const Snapshot&, const Snapshot&) = default;
    };
    /// It loses no event. What cannot be read is zero.
    Snapshot snapshot() const;

private:
    std::string path_;
    Fd fd_;
    std::shared_ptr<libevdev> as_opened_;
    std::array<RawEvent, 128> events_;
    bool filled_ = false;
};

} // namespace gestured
