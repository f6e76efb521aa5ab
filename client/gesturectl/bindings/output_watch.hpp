#pragma once

#include "client/gesturectl/outputs/screen_output.hpp"
#include "protocol/base/loop.hpp"
#include "protocol/model/device.hpp"

#include <span>
#include <vector>

namespace gestured::ctl {

/// The output that shows a panel's picture: the one that udev names, else one of the panel's
/// size, else a built-in one, else the first. Null if there are none.
const ScreenOutput* output_of(const Device& panel, std::string_view udev_name,
                              std::span<const ScreenOutput> outputs);

/// The panel's WL_OUTPUT property, or nothing.
std::string udev_output_name(const Device& panel);

/// Knows the desktop's outputs, by running gestured-outputs, and again whenever that ends.
class OutputWatch {
public:
    OutputWatch(sd_event* loop, std::function<void()> before_start, std::function<void()> changed);
    ~OutputWatch() { stop(); }

    /// The last that were told, even if their desktop has gone.
    std::span<const ScreenOutput> outputs() const { return outputs_; }

    /// While the user is away from the screen, no desktop is looked for.
    void set_looking(bool looking);

private:
    void start();
    void stop();
    void read();
    void take_line(const std::string& line);
    void try_later();

    sd_event* loop_;
    std::function<void()> before_start_;
    std::function<void()> changed_;
    std::vector<ScreenOutput> outputs_;

    pid_t child_ = 0;
    Fd pipe_;
    std::optional<IoWatch> readable_;
    std::string unread_;
    std::string complaints_; ///< Since it last worked; each is passed on once

    bool looking_ = true;
    Duration pause_{};
    Timer retry_{loop_, [this] { start(); }};
};

} // namespace gestured::ctl
