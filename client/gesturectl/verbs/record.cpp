#include "client/gesturectl/files/output_file.hpp"
#include "client/gesturectl/panels/device_entry.hpp"
#include "client/gesturectl/panels/live_device.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "daemon/engine/recordings/formats.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/loop.hpp"
#include "protocol/base/text.hpp"

#include <csignal>

namespace gestured::ctl {
namespace {

/// Writes whole frames as they come, so that the file is complete whenever it is stopped.
class Recorder {
public:
    Recorder(LiveDevice& device, OutputFile& file) : node_(*device.node), file_(file) {
        // The kernel names a slot only when it changes. Its old positions are left out, since
        // they tell where the screen was last touched.
        for (const RawEvent& event : node_.current_state())
            if (event.is(EV_ABS, ABS_MT_SLOT))
                first_slot_ = event;
        std::string header;
        append_evemu(header, device.description);
        file_.write(header);
        file_.commit();
    }

    /// Returns false if the device is gone.
    bool copy_waiting_events() {
        do {
            std::span<const RawEvent> events;
            try {
                events = node_.read();
            } catch (const std::system_error& error) {
                note(error.what());
                return false;
            }
            for (const RawEvent& event : events)
                add(event);
        } while (node_.may_have_more());
        return true;
    }

    std::size_t frames() const { return frames_; }

private:
    void add(RawEvent event) {
        if (!origin_) {
            // evemu-play takes a time of zero for no time at all.
            origin_ = event.time - Duration(1);
            if (first_slot_)
                append_evemu(frame_, {Time(1), EV_ABS, ABS_MT_SLOT, first_slot_->value});
        }
        event.time = std::max(event.time - *origin_, Time(1));
        append_evemu(frame_, event);
        if (event.is(EV_SYN, SYN_DROPPED))
            note("the kernel dropped events; the recording marks the place");
        if (event.is(EV_SYN, SYN_REPORT)) {
            file_.write(frame_);
            frame_.clear();
            ++frames_;
        }
    }

    SharedNode& node_;
    OutputFile& file_;
    std::optional<RawEvent> first_slot_;
    std::optional<Time> origin_;
    std::string frame_;
    std::size_t frames_ = 0;
};

class RecordVerb : public Verb {
public:
    Usage usage() override {
        return {"record",
                "Record a touchscreen in evemu's format, until Ctrl-C",
                {{"FILE", &path_, "A new file that only you can read; - is standard output"},
                 live_device_argument(device_)},
                "sudo gesturectl record swipe.evemu\n"
                "ssh root@kiosk gesturectl record - | gestured --session --replay -"};
    }

    int run(const Globals&) override {
        const LoopHandle loop = new_loop();
        bool stopping = false;
        const auto stop = [&] { stopping = true; };
        const SignalWatch interrupt(loop.get(), SIGINT, stop);
        const SignalWatch terminate(loop.get(), SIGTERM, stop);
        const SignalWatch hang_up(loop.get(), SIGHUP, stop);

        OutputFile file(path_, OutputFile::Replaces::nothing, OutputFile::Readers::owner);
        LiveDevice device(device_);
        Recorder recorder(device, file);
        note_lost_calibration(device.description);
        note(fmt::format("recording {}; type no password on it, and stop with Ctrl-C",
                         quote(device.description.identity.name)));

        // The copying is done out here, so that a failure to write reaches main.
        const IoWatch wake(loop.get(), device.node->fd(), EPOLLIN, [] {});
        while (recorder.copy_waiting_events() && !stopping)
            check(sd_event_run(loop.get(), UINT64_MAX), "cannot wait for events");
        note(fmt::format("recorded {} frames", recorder.frames()));
        return 0;
    }

private:
    std::string path_;
    std::optional<std::string> device_;
};

const Offered<RecordVerb> record_verb;

} // namespace
} // namespace gestured::ctl
