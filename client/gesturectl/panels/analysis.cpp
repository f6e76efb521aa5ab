#include "client/gesturectl/panels/analysis.hpp"

namespace gestured::ctl {

Analysis::Analysis(const Description& description, const Config& config, Options options,
                   Output& output)
    : output_(output), options_(std::move(options)), panel_(*this, description, config) {}

std::uint32_t Analysis::device_added(const Device& device) {
    device_ = device;
    device_->id = 1;
    recognizer_.emplace(output_, device_->id, device.size, device.settings, options_);
    return device_->id;
}

void Analysis::frame(std::uint32_t id, const Frame& frame) {
    if (!std::exchange(has_begun_, true)) {
        idle_.configure(options_, frame.time);
        idle_.add_device(id);
    }
    // A hold that began before the screen went idle is told first.
    if (idle_.deadline() && *idle_.deadline() <= frame.time)
        recognizer_->advance(*idle_.deadline());
    idle_.feed(id, frame);
    recognizer_->feed(frame);
}

void Analysis::interrupted(std::uint32_t id, Time time, Interruption /*why*/) {
    recognizer_->cancel(time);
    idle_.advance(time);
    idle_.interrupt(id, time);
}

} // namespace gestured::ctl
