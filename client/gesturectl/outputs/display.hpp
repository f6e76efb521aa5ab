#pragma once

#include "client/gesturectl/outputs/screen_output.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace gestured::ctl {

/// A connection to the desktop's display server.
class Display {
public:
    virtual ~Display() = default;

    /// Readable when the outputs may have changed.
    virtual int fd() const = 0;
    /// Takes in all that the server has sent. None once it has gone.
    virtual std::optional<std::vector<ScreenOutput>> read_outputs() = 0;
};

/// Null if the environment leads to no such server.
std::unique_ptr<Display> connect_to_wayland();
std::unique_ptr<Display> connect_to_x11();

} // namespace gestured::ctl
