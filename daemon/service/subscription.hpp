#pragma once

#include "daemon/engine/recognition/idle.hpp"
#include "daemon/engine/recognition/pad_recognizer.hpp"
#include "daemon/engine/recognition/recognizer.hpp"
#include "daemon/service/outbox.hpp"
#include "protocol/model/device.hpp"

#include <sys/types.h>

#include <map>
#include <utility>

namespace gestured {

/// One subscriber. It has a recogniser for each device that it may hear, and for no other: so it
/// never sees half a gesture, and withdrawing access is cancelling a recogniser.
class Subscription {
public:
    Subscription(uid_t user, Options options, std::unique_ptr<Channel> channel, Backlogs& backlogs);

    uid_t user() const { return user_; }
    const Options& options() const { return options_; }
    /// Takes effect with the next `listen` to each device.
    void set_options(Options options, Time now);
    bool wants(const Device& device) const;
    bool hears(std::uint32_t device) const { return heard_.contains(device); }

    /// Starts to hear new contacts on a device, or brings its settings up to date.
    void listen(const Device& device, const Activity& so_far, Time now);
    void stop_listening(std::uint32_t device, Time now);
    void set_suspension(Suspension reason, Time now);

    void feed(std::uint32_t device, const Frame& frame);
    void feed(std::uint32_t device, const PadGesture& gesture);
    void interrupt(std::uint32_t device, Time now);
    void exclude(std::uint64_t touch, Time now);
    void interrupt_all(Time now);

    std::optional<Time> deadline() const;
    void advance(Time now);

    std::size_t backlog() const { return outbox_.size(); }
    /// Cancels what is open and drops the backlog, for a subscriber that is too far behind.
    void give_up(Time now);

private:
    struct HeardDevice {
        std::variant<Recognizer, PadRecognizer> recognizer;
        Millimetres size;
        Time since; ///< What the kernel queued before this may be somebody else's
    };

    template <typename Kind, typename Input>
    void feed_to(std::uint32_t device, const Input& input);
    void cancel_all(Time now);
    void deliver(Time now);

    uid_t user_;
    Options options_;
    Output output_;
    IdleReporter idle_{output_};
    Outbox outbox_;
    std::map<std::uint32_t, HeardDevice> heard_;
    Suspension suspension_ = Suspension::none;
};

} // namespace gestured
