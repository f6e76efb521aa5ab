#pragma once

#include "daemon/devices/pen.hpp"
#include "daemon/devices/plugged_device.hpp"

namespace gestured {

/// The pens that udev knows of. One is open while its device group has a touchscreen in use.
class Pens {
public:
    using Callback = std::function<void(const std::string& group, Time time)>;

    /// Calls back when a pen of a group comes or goes.
    Pens(HardwareContext& context, Callback on_change)
        : context_(context), on_change_(std::move(on_change)), report_(context.observer) {}

    // Call `update` after any of these.
    void add(ListedPen entry);
    bool remove(std::string_view syspath);
    void rescan();

    void update(std::span<const std::string> groups_in_use);
    bool is_near(std::string_view group) const;
    void inspect(Inspection& inspection) const;

private:
    struct Known {
        ListedPen entry;
        std::optional<Pen> pen;
        Time changed{};
    };

    void open(Known& known);

    HardwareContext& context_;
    Callback on_change_;
    Reports report_;
    std::map<std::string, Known, std::less<>> pens_; ///< By syspath
};

} // namespace gestured
